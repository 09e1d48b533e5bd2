//! Access control (JVMS 5.4.4). The JDK and the runtime are trusted, and module boundaries are not enforced.

use cortado_classfile::attribute::{NestHost, NestMembers};
use cortado_classfile::{ClassFile, ClassFlags, MethodFlags};
use cortado_ir::ClassId;

use super::Universe;
use crate::error::LinkageKind::IllegalAccess;
use crate::error::{Error, Fallible};

impl Universe<'_> {
    /// Whether `a` may use package-private members of `b`. The runtime counts as part of every package, so that it can
    /// extend the JDK's classes.
    pub fn shares_package(&self, a: ClassId, b: ClassId) -> bool {
        let package = |class: ClassId| self.program[class].name.rsplit_once('/').map_or("", |(package, _)| package);
        package(a) == package(b) || self.classes[a].unit.as_ref().is_some_and(|unit| unit.is_runtime())
    }

    pub fn skips_access_checks(&self, class: ClassId) -> bool {
        self.classes[class].unit.as_ref().is_none_or(|unit| unit.module().is_some()) || self.has_moved_code(class)
    }

    fn has_moved_code(&self, class: ClassId) -> bool {
        self.overlay.moves_code_into(&self.program[class].name)
    }

    pub fn check_class_access(&self, from: ClassId, mut class: ClassId) -> Fallible<()> {
        while let Some(component) = self.program[class].component() {
            class = component;
        }
        if self.skips_access_checks(from)
            || self.classes[class].flags.contains(ClassFlags::PUBLIC)
            || self.shares_package(from, class)
            || self.has_moved_code(class)
        {
            return Ok(());
        }
        let [from, class] = [from, class].map(|class| self.program[class].java_name());
        Err(IllegalAccess.because(format!("failed to access class {class} from class {from}")))
    }

    /// Checks a member of `owner` with these access flags, whose bits are the same for fields and methods.
    pub fn check_member_access(
        &self,
        from: ClassId,
        owner: ClassId,
        flags: u16,
        name: impl Fn() -> String,
    ) -> Fallible<()> {
        let flags = MethodFlags::from_bits_retain(flags);
        let is_allowed = flags.contains(MethodFlags::PUBLIC)
            || from == owner
            || self.has_moved_code(owner)
            || self.skips_access_checks(from)
            || if flags.contains(MethodFlags::PRIVATE) {
                self.nest_host(from) == self.nest_host(owner)
            } else {
                self.shares_package(from, owner)
                    || flags.contains(MethodFlags::PROTECTED) && self.program.is_subtype(from, owner)
            };
        let from = &self.program[from];
        if is_allowed {
            Ok(())
        } else {
            Err(IllegalAccess.because(format!("class {} tried to access {}", from.java_name(), name())))
        }
    }

    /// The string constants in the class files of the nest that `member` belongs to. This loads no class.
    pub fn literals_of_nest(&self, member: ClassId) -> Result<Vec<String>, Error> {
        let host = self.lambda_host(member);
        let (mut names, mut literals) = (vec![self.nest_host(host.unwrap_or(member))], Vec::new());
        let mut is_host = true;
        while let Some(name) = names.pop() {
            let found = self.class_path.find_class(&name)?;
            let Some(file) = found.and_then(|found| ClassFile::parse(found.bytes).ok()) else { continue };
            let strings = (1..file.pool.count()).filter_map(|index| file.pool.string(index).ok());
            literals.extend(strings.map(|units| String::from_utf16_lossy(&units)));
            if std::mem::take(&mut is_host) {
                let members = file.attributes.get::<NestMembers>(&file.pool).ok().flatten();
                let members = members.into_iter().flat_map(|members| members.classes);
                names.extend(members.filter_map(|index| file.pool.class_name(index).ok()).map(String::from));
            }
        }
        Ok(literals)
    }

    fn nest_host(&self, class: ClassId) -> String {
        let declared = self.classes[class].unit.as_ref().and_then(|unit| {
            let host = unit.file.attributes.get::<NestHost>(&unit.file.pool).ok()??;
            unit.file.pool.class_name(host.class).ok()
        });
        declared.map_or_else(|| self.program[class].name.to_string(), String::from)
    }
}
