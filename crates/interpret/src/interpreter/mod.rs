//! One transaction: runs IR on the build-time heap, and can be rolled back.

mod execute;
mod jdk_services;
mod permissions;
mod services;

use cortado_front::Front;
use cortado_image::{Write, objects};
use cortado_ir::{ClassId, MethodId};

use crate::environment::Environment;
use crate::ledger::{Ledger, State, Undo};
use crate::stop::Stop;

const MAX_CALL_DEPTH: u32 = 1000;
/// An application class that leaves more data than this is better computed at start-up than shipped.
const MAX_RETAINED_BYTES: usize = 192 * 1024;

pub struct Interpreter<'i, 'a> {
    front: &'i mut Front<'a>,
    ledger: &'i mut Ledger,
    environment: &'i mut Environment,
    /// The class outside `java.base` whose permissions apply. `None` while trusted code runs.
    actor: Option<ClassId>,
    /// The innermost class being initialised.
    initializing: Option<ClassId>,
    undo: Vec<Undo>,
    /// The initialisers that have run. After a commit they never run again, and their code is often large.
    finished: Vec<MethodId>,
    /// This transaction's number. Only changes to objects of earlier ones need an undo entry.
    transaction: u32,
    steps: u64,
    max_steps: u64,
    /// The call stack. After a stop, it shows where that happened.
    calls: Vec<MethodId>,
}

impl<'i, 'a> Interpreter<'i, 'a> {
    pub fn begin(
        front: &'i mut Front<'a>,
        ledger: &'i mut Ledger,
        environment: &'i mut Environment,
        max_steps: u64,
    ) -> Self {
        Interpreter {
            front,
            transaction: ledger.begin(),
            ledger,
            environment,
            actor: None,
            initializing: None,
            undo: Vec::new(),
            finished: Vec::new(),
            steps: 0,
            max_steps,
            calls: Vec::new(),
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Keeps the transaction's changes, and logs them for the analysis.
    pub fn commit(self) {
        for initializer in self.finished {
            self.front.release_body(initializer);
            self.ledger.code[initializer] = None;
        }
        for undo in self.undo {
            match undo {
                Undo::State(_) => {}
                Undo::Trust(field) => _ = self.ledger.trusted_finals.insert(field),
                Undo::Static(field, _) => self.front.image.log(Write::Static(field)),
                Undo::Field(object, field, _) => self.front.image.log(Write::Field(object, field)),
                Undo::Data(array, ..) => self.front.image.log(Write::Elements(array)),
            }
        }
    }

    pub fn roll_back(self) {
        let universe = &mut self.front.universe;
        for undo in self.undo.into_iter().rev() {
            match undo {
                Undo::State(class) if self.ledger.state(class) == State::RunTime => {}
                Undo::State(class) => self.ledger.set_state(class, State::Untried),
                Undo::Trust(_) => {}
                Undo::Static(field, old) => universe.program.fields[field].value = old,
                Undo::Field(object, field, old) => objects::write_field(universe, object, field, old),
                Undo::Data(array, start, old) => {
                    universe.program.heap[array].data[start..][..old.len()].copy_from_slice(&old)
                }
            }
        }
    }

    /// Why the transaction has stopped, and in which calls.
    pub fn explain(&self, stop: &Stop) -> String {
        let program = &self.front.universe.program;
        let reason = match stop {
            Stop::Refused(reason) => reason.to_string(),
            Stop::Exhausted => "it takes too long".to_owned(),
            Stop::Throw(exception) => format!("it throws {}", program[program.heap[*exception].class].java_name()),
            Stop::Fatal(error) => error.to_string(),
        };
        let calls: Vec<String> = self.calls.iter().map(|&method| program.method_name(method)).collect();
        format!("{reason}: {}", calls.join("\n    calls "))
    }

    pub fn initialize(&mut self, class: ClassId) -> Result<(), Stop> {
        let is_java_base = self.front.universe.is_in_java_base(class);
        match self.ledger.state(class) {
            State::Initialized => return Ok(()),
            State::RunTime => return Err(Stop::Refused("it needs a class that is initialised at run time")),
            // In a cycle, the outcome depends on which class the program happens to start with.
            State::Initializing if is_java_base || self.initializing == Some(class) => return Ok(()),
            State::Initializing => return Err(Stop::Refused("its initialiser is part of a cycle")),
            State::Untried => {}
        }
        // A class with no initialiser of its own has no state to be in, and so is part of no cycle.
        let own = self.front.universe.class_initializer(class)?;
        let outer = (self.actor, self.initializing);
        if own.is_some() {
            self.undo.push(Undo::State(class));
            self.ledger.set_state(class, State::Initializing);
            (self.actor, self.initializing) = ((!is_java_base).then_some(class), Some(class));
        }
        let before = self.front.universe.initialized_before(class);
        let outcome = before.iter().try_for_each(|&above| self.initialize(above)).and_then(|()| match own {
            Some(own) => self.call(own, &[]).and_then(|_| self.finish(class)),
            None => Ok(()),
        });
        (self.actor, self.initializing) = outer;
        match outcome {
            Ok(()) if own.is_some() || before.iter().all(|&above| self.ledger.state(above) == State::Initialized) => {
                self.undo.push(Undo::State(class));
                self.ledger.set_state(class, State::Initialized);
                self.finished.extend(own);
                Ok(())
            }
            // At run time the class would stay in the erroneous state (JVMS 5.5), so no handler may catch the exception
            // here.
            Err(stop @ (Stop::Throw(_) | Stop::Refused(_))) if own.is_some() => {
                self.ledger.set_state(class, State::RunTime);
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

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps as u64;
        if self.steps > self.max_steps || self.calls.len() as u32 > MAX_CALL_DEPTH {
            Err(Stop::Exhausted)
        } else {
            Ok(())
        }
    }
}
