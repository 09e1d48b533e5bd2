//! Reads a `.module` block.

use cortado_classfile::attribute::{Module, PackageAccess, Provides, Requires};

use super::{Parser, since};
use crate::error::Result;
use crate::syntax::{MODULE_FLAGS, PACKAGE_FLAGS, REQUIRES_FLAGS};

impl Parser<'_> {
    /// What follows `.module`.
    pub(super) fn module(&mut self) -> Result<Module> {
        self.require(since::MODULES);
        let flags = self.input.flags(&[MODULE_FLAGS], 1);
        let mut module =
            Module { flags, name: self.module_ref()?, version: self.module_version()?, ..Module::default() };
        while self.input.next_line_of("module")? {
            let start = self.input;
            self.input.advance();
            match start.word() {
                "requires" => {
                    let flags = self.input.flags(&[REQUIRES_FLAGS], 1);
                    module.requires.push(Requires {
                        flags,
                        module: self.module_ref()?,
                        version: self.module_version()?,
                    });
                }
                "exports" => module.exports.push(self.package_access()?),
                "opens" => module.opens.push(self.package_access()?),
                "uses" => module.uses.push(self.class_ref()?),
                "provides" => module
                    .provides
                    .push(Provides { service: self.class_ref()?, with: self.list_after("with", Self::class_ref)? }),
                _ => return Err(start.expected("`requires`, `exports`, `opens`, `uses`, `provides` or `.end module`")),
            }
        }
        Ok(module)
    }

    fn module_version(&mut self) -> Result<u16> {
        if self.input.eat("version") { self.utf8("a version in double quotes") } else { Ok(0) }
    }

    fn package_access(&mut self) -> Result<PackageAccess> {
        let flags = self.input.flags(&[PACKAGE_FLAGS], 1);
        Ok(PackageAccess { flags, package: self.package_ref()?, to: self.list_after("to", Self::module_ref)? })
    }

    /// The items between a keyword and the end of the line, if the keyword is there.
    fn list_after(&mut self, keyword: &str, item: fn(&mut Self) -> Result<u16>) -> Result<Vec<u16>> {
        let mut items = Vec::new();
        if self.input.eat(keyword) {
            while !self.input.is_at_line_end() {
                items.push(item(self)?);
            }
        }
        Ok(items)
    }
}
