//! The procedure that initialises a class at run time (JVMS 5.5), for one thread.

use cortado_classfile::{FieldFlags, MethodFlags};
use cortado_ir::{ClassId, Exit, Initializer, MethodId, Op, Role, Type};

use crate::error::{Error, Fallible};
use crate::names::{CLASS_INITIALIZER, LINKAGE_ERRORS};
use crate::world::World;

impl World<'_> {
    pub fn class_initializer(&mut self, class: ClassId) -> Fallible<Option<MethodId>> {
        self.declared_method(class, CLASS_INITIALIZER)
    }

    /// What must be initialised before `class`, in order.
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

    pub fn run_time_initializer(&mut self, class: ClassId) -> Result<Initializer, Error> {
        if let Some(initializer) = self.program[class].initializer {
            return Ok(initializer);
        }
        let started = self.define_field(class, "initialization.started", "Z", FieldFlags::STATIC)?;
        let failed = self.define_field(class, "initialization.failed", "Z", FieldFlags::STATIC)?;
        let method = self.synthesize(class, ("initialize", "()V"), move |emitter| {
            let (no, yes) = (emitter.int(0), emitter.int(1));
            let has_failed = emitter.emit(Op::GetStatic(failed), &[], Type::Int);
            let (erroneous, fresh) = emitter.branch(has_failed);
            emitter.block = erroneous;
            let name = emitter.symbol(&emitter.world.program[class].java_name())?;
            emitter.call_known(LINKAGE_ERRORS, ("couldNotInitialize", "(Ljava/lang/String;)V"), &[name])?;

            emitter.block = fresh;
            emitter.effect(Op::SetStatic(started), &[yes]);
            let (body, landing) = emitter.attempt();
            emitter.block = body;
            emitter
                .world
                .initialized_before(class)
                .into_iter()
                .for_each(|above| emitter.effect(Op::Initialize(above), &[]));
            emitter.world.class_initializer(class)?.into_iter().for_each(|own| emitter.effect(Op::Call(own), &[]));
            emitter.exit(Exit::ret(None));

            emitter.block = landing;
            let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
            emitter.effect(Op::SetStatic(started), &[no]);
            emitter.effect(Op::SetStatic(failed), &[yes]);
            emitter.call_known(LINKAGE_ERRORS, ("initializerThrew", "(Ljava/lang/Throwable;)V"), &[exception])?;
            Ok(())
        })?;
        self.program.methods[method].role = Role::Cold;
        Ok(*self.program.classes[class].initializer.insert(Initializer { started, method }))
    }
}
