//! Which class initialisers run, and in which order (JVMS 5.5).

use cortado_abi::CLASS_INITIALIZER;
use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, MethodId};

use super::Universe;
use crate::error::Fallible;

impl Universe<'_> {
    pub fn class_initializer(&mut self, class: ClassId) -> Fallible<Option<MethodId>> {
        self.declared_method(class, CLASS_INITIALIZER)
    }

    /// The superclass and interfaces that must be initialised before `class`, in order.
    pub fn initialized_before(&self, class: ClassId) -> Vec<ClassId> {
        let mut before = Vec::new();
        if !self.is_interface(class) {
            before.extend(self.program[class].superclass);
            self.add_interfaces(class, &mut before);
            before.retain(|&above| {
                self.classes[above].has_initializers && (!self.is_interface(above) || self.has_defaults(above))
            });
        }
        before
    }

    fn add_interfaces(&self, class: ClassId, list: &mut Vec<ClassId>) {
        for &interface in &self.classes[class].interfaces {
            if !list.contains(&interface) {
                self.add_interfaces(interface, list);
                list.push(interface);
            }
        }
    }

    fn has_defaults(&self, interface: ClassId) -> bool {
        let mut methods = self.classes[interface].unit.iter().flat_map(|unit| &unit.file.methods);
        methods.any(|method| !method.flags.intersects(MethodFlags::ABSTRACT | MethodFlags::STATIC))
    }
}
