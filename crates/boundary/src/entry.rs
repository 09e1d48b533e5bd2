//! Finds `main` as the `java` launcher does (JLS 12.1.4), and writes the code that calls it.

use cortado_abi::{self as abi, NO_ARG_CONSTRUCTOR};
use cortado_classfile::MethodFlags;
use cortado_front::{Emitter, Front, Invocation};
use cortado_ir::{ClassId, Exit, MethodId, Op, Role, Type};
use cortado_universe::{Error, Failure, Fallible, optional};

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

/// The method that the module exports as `_start`.
pub fn entry_point(front: &mut Front<'_>, main_class: &str) -> Result<MethodId, Error> {
    let (launch, launcher) = (plan_launch(front, main_class)?, front.universe.class(abi::launcher::CLASS)?);
    let entry = front
        .recipes
        .synthesize(&mut front.universe, launcher, ("start", "()V"), move |emitter| launch.write(emitter))?;
    front.universe.program.methods[entry].role = Role::Cold;
    Ok(entry)
}

/// Gives the runtime's `Launcher.runMain` its code.
pub fn define_run_main(front: &mut Front<'_>, main_class: &str) -> Result<(), Error> {
    let (launch, method) = (plan_launch(front, main_class)?, front.universe.known_method(abi::launcher::RUN_MAIN)?);
    front.universe.methods[method].source = front.recipes.source(move |emitter| {
        launch.call_main(emitter)?;
        emitter.exit(Exit::ret(None));
        Ok(())
    });
    Ok(())
}

fn plan_launch(front: &mut Front<'_>, main_class: &str) -> Result<Launch, Error> {
    let name = main_class.replace('/', ".");
    let class = front.universe.class(main_class).map_err(|failure| match failure {
        Failure::Linkage(linkage) => {
            let (label, message) = (linkage.kind.label(), linkage.message);
            Error::MainClass(format!("the main class {name} cannot be loaded: {label} {message}; check the inputs"))
        }
        failure => failure.into(),
    })?;
    let refuse = |problem: &str| Error::MainClass(format!("{name} {problem}"));
    let main = find_main(front, class)?;
    let main = main.ok_or_else(|| refuse("has no main method; declare `public static void main(String[] args)`"))?;
    let mut constructor = None;
    if !front.universe.is_static(main) {
        constructor = optional(front.universe.find_method(class, NO_ARG_CONSTRUCTOR))?;
        if constructor
            .is_none_or(|constructor| front.universe.methods[constructor].flags.contains(MethodFlags::PRIVATE))
        {
            return Err(refuse("has an instance main, and so needs a constructor without parameters"));
        }
    }
    let function = front.body(main)?;
    let reads_arguments = function.is_some_and(|code| code.uses().any(|value| code.params().last() == Some(&value)));
    Ok(Launch { class, constructor, main, reads_arguments })
}

fn find_main(front: &mut Front<'_>, class: ClassId) -> Result<Option<MethodId>, Error> {
    let is_flexible = front.universe.class_path.jdk().feature_version() >= FLEXIBLE_MAIN_SINCE;
    for descriptor in ["([Ljava/lang/String;)V", "()V"] {
        if let Some(main) = optional(front.universe.find_method(class, ("main", descriptor)))? {
            let flags = front.universe.methods[main].flags;
            let is_classic = descriptor != "()V" && flags.contains(MethodFlags::PUBLIC | MethodFlags::STATIC);
            if is_classic || is_flexible && !flags.contains(MethodFlags::PRIVATE) {
                return Ok(Some(main));
            }
        }
    }
    Ok(None)
}

impl Launch {
    fn write(&self, emitter: &mut Emitter<'_, '_>) -> Fallible<()> {
        if emitter.universe.has_threads {
            // The rest runs on the main thread.
            emitter.call_known(abi::life_cycle::BEGIN_MAIN, &[])?;
        }
        let (body, landing) = emitter.attempt();
        emitter.block = landing;
        let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
        emitter.call_known(abi::launcher::UNCAUGHT, &[exception])?;
        emitter.exit(Exit::ret(None));

        emitter.block = body;
        self.call_main(emitter)?;
        emitter.call_known(abi::launcher::FINISH, &[])?;
        emitter.exit(Exit::ret(None));
        Ok(())
    }

    fn call_main(&self, emitter: &mut Emitter<'_, '_>) -> Fallible<()> {
        emitter.initialize(self.class);
        let mut args = Vec::new();
        if let Some(constructor) = self.constructor {
            args.push(emitter.invoke(constructor, Invocation::New(self.class), &[])?);
        }
        if args.len() < emitter.universe.program[self.main].params.len() {
            args.push(if self.reads_arguments {
                emitter.call_known(abi::launcher::ARGUMENTS, &[])?
            } else {
                emitter.null()
            });
        }
        emitter.invoke(self.main, Invocation::Virtual(self.class), &args)?;
        Ok(())
    }
}
