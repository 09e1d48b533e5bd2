//! Finds `main` as the `java` launcher does (JLS 12.1.4), and writes the code that calls it.

use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, Exit, MethodId, Op, Role, Type};

use crate::error::{Error, Failure, optional};
use crate::names::PLAIN_CONSTRUCTOR;
use crate::world::World;

const LAUNCHER: &str = "cortado/runtime/Launcher";
/// The first JDK whose launcher takes a `main` that is not public, not static, or has no parameter.
const FLEXIBLE_MAIN_SINCE: u16 = 25;

impl World<'_> {
    /// The method that the module exports as `_start`.
    pub fn entry_point(&mut self, main_class: &str) -> Result<MethodId, Error> {
        let name = main_class.replace('/', ".");
        let class = self.class(main_class).map_err(|failure| match failure {
            Failure::Linkage(linkage) => {
                let (label, message) = (linkage.kind.label(), linkage.message);
                Error::MainClass(format!("the main class {name} cannot be loaded: {label} {message}; check the inputs"))
            }
            failure => failure.into(),
        })?;
        let missing =
            || Error::MainClass(format!("{name} has no main method; declare `public static void main(String[] args)`"));
        let main = self.find_main(class)?.ok_or_else(missing)?;
        let constructor = match self.is_static(main) {
            true => None,
            false => optional(self.find_method(class, PLAIN_CONSTRUCTOR))?
                .filter(|&constructor| !self.methods[constructor].flags.contains(MethodFlags::PRIVATE))
                .map(Some)
                .ok_or_else(|| {
                    Error::MainClass(format!(
                        "{name} has an instance main, and so needs a constructor without parameters"
                    ))
                })?,
        };
        // Arguments that nobody looks at need not be fetched and decoded.
        let reads_arguments = self.function(main)?.is_some_and(|function| {
            let mut uses = function
                .insts()
                .flat_map(|inst| inst.args.iter().copied())
                .chain(function.blocks.values().flat_map(|block| block.exit.uses()));
            uses.any(|value| function.params().last() == Some(&value))
        });
        let takes_arguments = &*self.program[main].descriptor != "()V";

        let launcher = self.class(LAUNCHER)?;
        let entry = self.synthesize(launcher, ("start", "()V"), move |emitter| {
            emitter.begin_main()?;
            let (body, landing) = emitter.attempt();
            emitter.block = landing;
            let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
            emitter.call_known(LAUNCHER, ("uncaught", "(Ljava/lang/Throwable;)V"), &[exception])?;
            emitter.exit(Exit::ret(None));

            emitter.block = body;
            emitter.initialize(class);
            let mut args = Vec::new();
            if let Some(constructor) = constructor {
                args.push(emitter.new_object(class)?);
                emitter.call_direct(constructor, &args);
            }
            if takes_arguments {
                let fetch = ("arguments", "()[Ljava/lang/String;");
                args.push(if reads_arguments { emitter.call_known(LAUNCHER, fetch, &[])? } else { emitter.null() });
            }
            _ = if constructor.is_some() {
                emitter.call_virtual(class, main, &args)
            } else {
                emitter.call_static(main, &args)
            };
            emitter.call_known(LAUNCHER, ("finish", "()V"), &[])?;
            emitter.exit(Exit::ret(None));
            Ok(())
        })?;
        self.program.methods[entry].role = Role::Cold;
        Ok(entry)
    }

    fn find_main(&mut self, class: ClassId) -> Result<Option<MethodId>, Error> {
        let is_flexible = self.class_path.jdk().feature_version() >= FLEXIBLE_MAIN_SINCE;
        for descriptor in ["([Ljava/lang/String;)V", "()V"] {
            if let Some(main) = optional(self.find_method(class, ("main", descriptor)))? {
                let flags = self.methods[main].flags;
                let is_classic = descriptor != "()V" && flags.contains(MethodFlags::PUBLIC | MethodFlags::STATIC);
                if is_classic || is_flexible && !flags.contains(MethodFlags::PRIVATE) {
                    return Ok(Some(main));
                }
            }
        }
        Ok(None)
    }
}
