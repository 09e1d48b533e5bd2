//! Prints the attributes of `module-info.class`.

use cortado_classfile::Constant;
use cortado_classfile::attribute::{Module, ModuleMainClass, ModulePackages, PackageAccess};

use super::Printer;
use super::attributes::Table;
use crate::syntax::{MODULE_FLAGS, PACKAGE_FLAGS, REQUIRES_FLAGS};

impl<'a> Printer<'a> {
    pub(super) fn module_attributes(&mut self, table: &mut Table<'a>) {
        if let Some(module) = self.take(table) {
            self.module(&module);
        }
        for package in self.take::<ModulePackages>(table).unwrap_or_default().packages {
            self.line(".package").package_ref(package);
        }
        self.class_list(".mainclass", self.take::<ModuleMainClass>(table).map(|main| main.class));
    }

    fn module(&mut self, module: &Module) {
        self.out.line(".module").flags(module.flags, MODULE_FLAGS).indent();
        self.module_ref(module.name).version(module.version);
        for requires in &module.requires {
            self.out.line("requires").flags(requires.flags, REQUIRES_FLAGS);
            self.module_ref(requires.module).version(requires.version);
        }
        module.exports.iter().for_each(|access| self.package_access("exports", access));
        module.opens.iter().for_each(|access| self.package_access("opens", access));
        self.class_list("uses", module.uses.iter().copied());
        for provides in &module.provides {
            self.line("provides").class_ref(provides.service).word("with");
            provides.with.iter().for_each(|&class| _ = self.class_ref(class));
        }
        self.out.outdent().line(".end module");
    }

    fn package_access(&mut self, keyword: &str, access: &PackageAccess) {
        self.out.line(keyword).flags(access.flags, PACKAGE_FLAGS);
        self.package_ref(access.package);
        if !access.to.is_empty() {
            self.word("to");
        }
        access.to.iter().for_each(|&module| _ = self.module_ref(module));
    }

    fn version(&mut self, index: u16) {
        if index != 0 {
            self.word("version").string(index);
        }
    }

    fn module_ref(&mut self, index: u16) -> &mut Self {
        let name = if let Some(Constant::Module(name)) = self.entry(index) { self.text_at(name) } else { None };
        self.spell(index, name, |this, name| _ = this.out.name(name))
    }

    fn package_ref(&mut self, index: u16) -> &mut Self {
        let name = if let Some(Constant::Package(name)) = self.entry(index) { self.text_at(name) } else { None };
        self.spell(index, name, |this, name| _ = this.out.type_name(name))
    }
}
