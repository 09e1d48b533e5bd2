//! Runs class initialisers, and calls of `@Fold` methods, at build time.
//!
//! Each attempt is a transaction on the build-time heap. It is undone as soon as it does something that the program
//! could tell from doing it later, and the code then runs at run time instead. `ledger` has the rules.

mod execute;
mod ledger;
mod services;

use cortado_ir::{ClassId, Constant, MethodId, ObjectId};

pub use self::ledger::{Ledger, Write};
use self::ledger::{State, Undo};
pub use self::services::Service;
use crate::error::{Error, Failure};
use crate::world::World;

/// The instructions that one attempt may run. Allocating and copying count too, by size.
const LIBRARY_STEPS: u64 = 20_000_000;
const APPLICATION_STEPS: u64 = 2_000_000;
/// What all attempts for the application's classes may run together.
const TOTAL_APPLICATION_STEPS: u64 = 30_000_000;
const MAX_CALL_DEPTH: u32 = 1000;
/// An application class that leaves more data than this is better computed at start-up than shipped.
const MAX_RETAINED_BYTES: usize = 192 * 1024;

/// Why the interpreter does not go on to the next instruction.
enum Stop {
    Throw(ObjectId),
    /// The code cannot run at build time, for this reason.
    Refused(&'static str),
    /// The attempt ran out of steps or stack, which says nothing of the classes that it had started on.
    Exhausted,
    /// Boxed, since every instruction gives a result that has room for it.
    Fatal(Box<Error>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Fatal(Box::new(error))
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        if let Failure::Linkage(_) = failure {
            Stop::Refused("it meets a linkage error")
        } else {
            Error::from(failure).into()
        }
    }
}

struct Interpreter<'w, 'a> {
    world: &'w mut World<'a>,
    /// The application class being initialised, whose rules apply. `None` while the library is trusted.
    actor: Option<ClassId>,
    /// The innermost class being initialised.
    initializing: Option<ClassId>,
    undo: Vec<Undo>,
    /// Objects of other transactions must have their changes recorded.
    transaction: u32,
    steps: u64,
    max_steps: u64,
    /// The methods being run. After a stop, where it happened.
    calls: Vec<MethodId>,
}

impl<'a> World<'a> {
    /// Initialises `class` now if that cannot be observed, and says whether it is initialised.
    pub fn initialize_early(&mut self, class: ClassId) -> Result<bool, Error> {
        if self.ledger.state(class) == State::Untried {
            let is_library = self.classes[class].is_library;
            let left = TOTAL_APPLICATION_STEPS.saturating_sub(self.ledger.application_steps);
            let max_steps = if is_library { LIBRARY_STEPS } else { APPLICATION_STEPS.min(left) };
            let (outcome, steps) = self.attempt(max_steps, |interpreter| interpreter.initialize(class))?;
            self.ledger.application_steps += if is_library { 0 } else { steps };
            if outcome.is_none() {
                self.ledger.set_state(class, State::RunTime);
            }
        }
        Ok(self.is_initialized_early(class))
    }

    pub fn is_initialized_early(&self, class: ClassId) -> bool {
        self.ledger.state(class) == State::Initialized
    }

    /// The result of a call of a `@Fold` method, if it returns one at build time.
    pub fn fold(&mut self, method: MethodId, args: &[Constant]) -> Result<Option<Constant>, Error> {
        let key = (method, args.to_vec());
        if let Some(&result) = self.ledger.folds.get(&key) {
            return Ok(result);
        }
        let class = self.program[method].class;
        let (result, _) = self.attempt(LIBRARY_STEPS, |interpreter| {
            interpreter.initialize(class)?;
            interpreter.call(method, args)
        })?;
        self.ledger.folds.insert(key, result);
        Ok(result)
    }

    /// Runs one transaction, and gives its result, if it is kept, and the steps that it took.
    fn attempt<T>(
        &mut self,
        max_steps: u64,
        run: impl FnOnce(&mut Interpreter<'_, 'a>) -> Result<T, Stop>,
    ) -> Result<(Option<T>, u64), Error> {
        let transaction = self.ledger.begin();
        let mut interpreter = Interpreter {
            world: self,
            actor: None,
            initializing: None,
            undo: Vec::new(),
            transaction,
            steps: 0,
            max_steps,
            calls: Vec::new(),
        };
        let outcome = run(&mut interpreter);
        let Interpreter { undo, steps, calls, .. } = interpreter;
        let reason = match outcome {
            Ok(result) => {
                self.ledger.commit(undo);
                return Ok((Some(result), steps));
            }
            Err(Stop::Fatal(error)) => return Err(*error),
            Err(Stop::Refused(reason)) => reason.to_owned(),
            Err(Stop::Exhausted) => "it takes too long".to_owned(),
            Err(Stop::Throw(exception)) => {
                format!("it throws {}", self.program[self.program.heap[exception].class].java_name())
            }
        };
        if self.options.trace {
            let calls: Vec<String> = calls.iter().map(|&method| self.program.method_name(method)).collect();
            eprintln!("left for run time, since {reason}: {}", calls.join("\n    calls "));
        }
        self.roll_back(undo);
        Ok((None, steps))
    }
}

impl Interpreter<'_, '_> {
    fn initialize(&mut self, class: ClassId) -> Result<(), Stop> {
        let is_library = self.world.classes[class].is_library;
        match self.world.ledger.state(class) {
            State::Initialized => return Ok(()),
            State::RunTime => return Err(Stop::Refused("it needs a class that is initialised at run time")),
            // In a cycle, the outcome depends on which class the program happens to start with.
            State::Initializing if is_library || self.initializing == Some(class) => return Ok(()),
            State::Initializing => return Err(Stop::Refused("its initialiser is part of a cycle")),
            State::Untried => {}
        }
        // A class with no initialiser of its own has no state to be in, and so is part of no cycle.
        let own = self.world.class_initializer(class)?;
        let outer = (self.actor, self.initializing);
        if own.is_some() {
            self.undo.push(Undo::State(class));
            self.world.ledger.set_state(class, State::Initializing);
            (self.actor, self.initializing) = ((!is_library).then_some(class), Some(class));
        }
        let before = self.world.initialized_before(class);
        let outcome = before.iter().try_for_each(|&above| self.initialize(above)).and_then(|()| match own {
            Some(own) => self.call(own, &[]).and_then(|_| self.finish(class)),
            None => Ok(()),
        });
        (self.actor, self.initializing) = outer;
        match outcome {
            Ok(())
                if own.is_some()
                    || before.iter().all(|&above| self.world.ledger.state(above) == State::Initialized) =>
            {
                self.undo.push(Undo::State(class));
                self.world.ledger.set_state(class, State::Initialized);
                Ok(())
            }
            // At run time the class would stay erroneous, so nobody may catch this here.
            Err(stop @ (Stop::Throw(_) | Stop::Refused(_))) if own.is_some() => {
                self.world.ledger.set_state(class, State::RunTime);
                Err(if let Stop::Throw(_) = stop { Stop::Refused("an initialiser throws") } else { stop })
            }
            outcome => outcome,
        }
    }

    fn finish(&mut self, class: ClassId) -> Result<(), Stop> {
        if self.actor.is_some() && self.retained_bytes(class) > MAX_RETAINED_BYTES {
            return Err(Stop::Refused("it makes too much data"));
        }
        self.freeze_enum_values(class);
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps as u64;
        if self.steps > self.max_steps || self.calls.len() as u32 > MAX_CALL_DEPTH {
            Err(Stop::Exhausted)
        } else {
            Ok(())
        }
    }
}
