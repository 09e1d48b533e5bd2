//! Decides what to attempt at build time, within budgets, and remembers the outcomes.

use cortado_front::Front;
use cortado_ir::{ClassId, Constant, FieldId, MethodId};
use cortado_universe::Error;
use rustc_hash::FxHashMap;

use crate::environment::Environment;
use crate::interpreter::Interpreter;
use crate::ledger::{Ledger, State};
use crate::stop::Stop;

/// The budget of one transaction, in IR instructions. Allocating and copying count too, by size.
const JAVA_BASE_STEPS: u64 = 20_000_000;
const APPLICATION_STEPS: u64 = 2_000_000;
/// The budget of all transactions outside `java.base` together.
const TOTAL_APPLICATION_STEPS: u64 = 30_000_000;

pub struct Evaluator {
    ledger: Ledger,
    environment: Environment,
    folds: FxHashMap<(MethodId, Vec<Constant>), Option<Constant>>,
    /// The steps that initialisers outside `java.base` have taken so far.
    application_steps: u64,
    /// Whether to say on stderr why code is left for run time.
    is_verbose: bool,
}

impl Evaluator {
    /// `properties` are the system properties that the user has set. `guesses` is false for `--no-guess`.
    pub fn new(properties: Vec<(String, String)>, guesses: bool, is_verbose: bool) -> Self {
        Evaluator {
            ledger: Ledger::default(),
            environment: Environment::new(properties, guesses),
            folds: FxHashMap::default(),
            application_steps: 0,
            is_verbose,
        }
    }

    /// Initialises `class` now if the program could not tell the difference. Returns whether it is initialised.
    pub fn initialize(&mut self, front: &mut Front<'_>, class: ClassId) -> Result<bool, Error> {
        if self.ledger.state(class) == State::Untried {
            let is_java_base = front.universe.is_in_java_base(class);
            let left = TOTAL_APPLICATION_STEPS.saturating_sub(self.application_steps);
            let max_steps = if is_java_base { JAVA_BASE_STEPS } else { APPLICATION_STEPS.min(left) };
            let (outcome, steps) = self.attempt(front, max_steps, |interpreter| interpreter.initialize(class))?;
            self.application_steps += if is_java_base { 0 } else { steps };
            if outcome.is_none() {
                self.ledger.set_state(class, State::RunTime);
            }
        }
        Ok(self.is_initialized(class))
    }

    pub fn is_initialized(&self, class: ClassId) -> bool {
        self.ledger.state(class) == State::Initialized
    }

    /// Whether `class` is initialised, or has been left for run time.
    pub fn is_tried(&self, class: ClassId) -> bool {
        self.ledger.state(class) != State::Untried
    }

    /// The final fields of the class path whose values initialisers have relied on.
    pub fn trusted_finals(&self) -> impl Iterator<Item = FieldId> {
        self.ledger.trusted_finals.iter().copied()
    }

    /// Keeps initialisers from relying on the final fields of these names.
    pub fn distrust_finals(&mut self, names: &[String]) {
        self.ledger.changed_finals.extend(names.iter().cloned());
    }

    /// The result of calling a static method with these arguments, if the call can run at build time and returns.
    pub fn fold(
        &mut self,
        front: &mut Front<'_>,
        method: MethodId,
        args: &[Constant],
    ) -> Result<Option<Constant>, Error> {
        let key = (method, args.to_vec());
        if let Some(&result) = self.folds.get(&key) {
            return Ok(result);
        }
        let result = self.call(front, method, args)?;
        self.folds.insert(key, result);
        Ok(result)
    }

    /// Like [`Evaluator::fold`], for a call that is made only once.
    pub fn call(
        &mut self,
        front: &mut Front<'_>,
        method: MethodId,
        args: &[Constant],
    ) -> Result<Option<Constant>, Error> {
        let class = front.universe.program[method].class;
        let (result, _) = self.attempt(front, JAVA_BASE_STEPS, |interpreter| {
            interpreter.initialize(class)?;
            interpreter.call(method, args)
        })?;
        Ok(result)
    }

    /// Runs one transaction. Returns its result, if it was committed, and the steps that it took.
    fn attempt<T>(
        &mut self,
        front: &mut Front<'_>,
        max_steps: u64,
        run: impl FnOnce(&mut Interpreter<'_, '_>) -> Result<T, Stop>,
    ) -> Result<(Option<T>, u64), Error> {
        let mut interpreter = Interpreter::begin(front, &mut self.ledger, &mut self.environment, max_steps);
        let outcome = run(&mut interpreter);
        let steps = interpreter.steps();
        match outcome {
            Ok(result) => {
                interpreter.commit();
                Ok((Some(result), steps))
            }
            Err(Stop::Fatal(error)) => Err(*error),
            Err(stop) => {
                if self.is_verbose {
                    eprintln!("left for run time, since {}", interpreter.explain(&stop));
                }
                interpreter.roll_back();
                Ok((None, steps))
            }
        }
    }
}
