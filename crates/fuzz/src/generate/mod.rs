//! Writes a random program.
//!
//! Programs end because every loop has a bound and a method only calls those written before it. They end soon because
//! the generator adds up what each method may cost, and stops calling when that is spent.

mod carried;
mod declarations;
mod expressions;
mod kernels;
mod loops;
mod references;
mod statements;
mod types;

use fastrand::Rng;

use self::types::Type;

/// What each program prints last.
pub const LAST_LINE: &str = "-- end";
/// The statements that one call of a method may run, roughly.
const MAX_COST: usize = 4000;

/// The source of the class `P<seed>`.
pub fn generate(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let recklessness = [0, 0, 1, 3][rng.usize(..4)];
    let mut generator = Generator { rng, recklessness, ..Generator::default() };
    indent(&generator.program(seed))
}

#[derive(Default)]
struct Generator {
    rng: Rng,
    /// The percentage of operands that are chosen with no care for whether they make the operation throw.
    recklessness: u32,
    classes: Vec<Class>,
    statics: Vec<Variable>,
    /// The methods that are complete, and so may be called.
    methods: Vec<Method>,
    /// The cost of all constructors together, which bounds that of any chain of them.
    construction_cost: usize,
    names: usize,
    scope: Scope,
}

struct Class {
    parent: Option<usize>,
    is_shape: bool,
    fields: Vec<Variable>,
    /// The type of its constructor's parameter.
    parameter: Type,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    is_final: bool,
}

#[derive(Clone)]
struct Method {
    name: String,
    receiver: Option<Type>,
    parameters: Vec<Type>,
    result: Type,
    cost: usize,
}

/// What the code being written may use.
#[derive(Clone, Default)]
struct Scope {
    locals: Vec<Variable>,
    /// The labels of the loops around it.
    loops: Vec<String>,
    /// What a `return` gives, where there may be one.
    result: Option<Type>,
    /// Keeps it to this class's static fields and to final ones, so that it may run at build time.
    /// The empty name keeps it from all static fields.
    confined_to: Option<String>,
    /// Whether it is called from everywhere, and so may call nothing that could lead back to it.
    is_leaf: bool,
    may_construct: bool,
    /// How often it runs for one call of its method.
    repeats: usize,
    cost: usize,
}

impl Generator {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn is_reckless(&mut self) -> bool {
        self.chance(self.recklessness)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn pick_any<T: Clone>(&mut self, choices: Vec<T>) -> Option<T> {
        (!choices.is_empty()).then(|| self.pick(&choices))
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&words.split_whitespace().collect::<Vec<_>>())
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn declare(&mut self, ty: Type, is_final: bool) -> String {
        let name = self.name("v");
        self.scope.locals.push(Variable { name: name.clone(), ty, is_final });
        name
    }

    /// Says whether the method can still afford this, and if so charges it.
    fn spend(&mut self, cost: usize) -> bool {
        let total = self.scope.cost + cost * self.scope.repeats;
        if total <= MAX_COST {
            self.scope.cost = total;
        }
        total <= MAX_COST
    }

    /// Forgets afterwards what `write` declares.
    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let written = write(self);
        self.scope = Scope { cost: self.scope.cost, ..outer };
        written
    }
}

fn indent(text: &str) -> String {
    let mut depth = 0;
    let lines = text.lines().filter(|line| !line.is_empty()).map(|line| {
        depth -= usize::from(line.starts_with('}'));
        let indented = format!("{}{line}\n", "    ".repeat(depth));
        depth += usize::from(line.ends_with('{'));
        indented
    });
    lines.collect()
}

#[cfg(test)]
mod tests {
    use super::generate;

    #[test]
    fn the_seed_decides_the_program() {
        assert_eq!(generate(7), generate(7));
        assert_ne!(generate(7).replace("P7", "P8"), generate(8));
    }
}
