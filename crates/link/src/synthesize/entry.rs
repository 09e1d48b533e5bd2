//! Finds `main` as the `java` launcher does (JLS 12.1.4), and writes the code that calls it.

use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, Exit, MethodId, Op, Role, Type};

use crate::emitter::{Emitter, Invocation};
use crate::error::{Error, Failure, Fallible, optional};
use crate::names::PLAIN_CONSTRUCTOR;
use crate::world::World;

const LAUNCHER: &str = "cortado/runtime/Launcher";
/// The first JDK whose launcher takes a `main` that is not public, not static, or has no parameter.
const FLEXIBLE_MAIN_SINCE: u16 = 25;

struct Launch {
    class: ClassId,
    /// Set if `main` is an instance method.
    constructor: Option<MethodId>,
    main: MethodId,
    /// Arguments that nobody looks at need not be fetched and decoded.
    reads_arguments: bool,
}

impl World<'_> {
    /// The method that the module exports as `_start`.
    pub fn entry_point(&mut self, main_class: &str) -> Result<MethodId, Error> {
        let (launch, launcher) = (self.plan_launch(main_class)?, self.class(LAUNCHER)?);
        let entry = self.synthesize(launcher, ("start", "()V"), move |emitter| launch.write(emitter))?;
        self.program.methods[entry].role = Role::Cold;
        Ok(entry)
    }

    fn plan_launch(&mut self, main_class: &str) -> Result<Launch, Error> {
        let name = main_class.replace('/', ".");
        let class = self.class(main_class).map_err(|failure| match failure {
            Failure::Linkage(linkage) => {
                let (label, message) = (linkage.kind.label(), linkage.message);
                Error::MainClass(format!("the main class {name} cannot be loaded: {label} {message}; check the inputs"))
            }
            failure => failure.into(),
        })?;
        let refuse = |problem: &str| Error::MainClass(format!("{name} {problem}"));
        let main = self.find_main(class)?;
        let main =
            main.ok_or_else(|| refuse("has no main method; declare `public static void main(String[] args)`"))?;
        let mut constructor = None;
        if !self.is_static(main) {
            constructor = optional(self.find_method(class, PLAIN_CONSTRUCTOR))?;
            if constructor.is_none_or(|constructor| self.methods[constructor].flags.contains(MethodFlags::PRIVATE)) {
                return Err(refuse("has an instance main, and so needs a constructor without parameters"));
            }
        }
        let function = self.function(main)?;
        let reads_arguments =
            function.is_some_and(|code| code.uses().any(|value| code.params().last() == Some(&value)));
        Ok(Launch { class, constructor, main, reads_arguments })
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

impl Launch {
    fn write(&self, emitter: &mut Emitter<'_, '_>) -> Fallible<()> {
        emitter.begin_main()?;
        let (body, landing) = emitter.attempt();
        emitter.block = landing;
        let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
        emitter.call_known(LAUNCHER, ("uncaught", "(Ljava/lang/Throwable;)V"), &[exception])?;
        emitter.exit(Exit::ret(None));

        emitter.block = body;
        emitter.initialize(self.class);
        let mut args = Vec::new();
        if let Some(constructor) = self.constructor {
            args.push(emitter.invoke(constructor, Invocation::New(self.class), &[])?);
        }
        if args.len() < emitter.world.program[self.main].params.len() {
            let fetch = ("arguments", "()[Ljava/lang/String;");
            args.push(if self.reads_arguments { emitter.call_known(LAUNCHER, fetch, &[])? } else { emitter.null() });
        }
        emitter.invoke(self.main, Invocation::Virtual(self.class), &args)?;
        emitter.call_known(LAUNCHER, ("finish", "()V"), &[])?;
        emitter.exit(Exit::ret(None));
        Ok(())
    }
}
