//! Statements about what the optimiser takes apart or copies: boxes and immutable objects that go through merges,
//! methods that take a lambda, and recursion.

use super::Generator;
use super::references::LAMBDA_COST;
use super::types::{Base, INT, Type};

const TRIPS: usize = 3;
/// What a call of `descend` costs at the depths that are used.
const DESCENT_COST: usize = 10;

/// A type, a new value of it, and what can be read from one. `#` stands for an int and `@` for a variable.
const CARRIED: [(&str, &str, &str); 5] = [
    ("Integer", "Integer.valueOf(#)", "@.intValue()"),
    ("Long", "Long.valueOf(#)", "@.intValue()"),
    ("Character", "Character.valueOf((char) (#))", "@.charValue()"),
    ("Pair", "new Pair(#, 200)", "@.first + @.second"),
    ("int[]", "new int[] {#, 2}", "@[0] + @[1]++"),
];

impl Generator {
    /// Two variables that a loop reads, replaces and exchanges.
    pub(super) fn carried_object(&mut self, depth: u32) -> String {
        let (ty, new, read) = self.pick(&CARRIED);
        let (names, counter) = ([self.name("c"), self.name("c")], self.name("n"));
        let [first, second] = &names;
        self.nested(|generator| {
            let [a, b] = [(); 2].map(|()| new.replace('#', &generator.expression(INT, 1)));
            let mut text = format!("{ty} {first} = {a}, {second} = {b};\n");
            text += &format!("for (int {counter} = in({TRIPS}); {counter} > 0; {counter}--) {{\n");
            generator.scope.repeats *= TRIPS;
            for _ in 0..generator.rng.usize(1..4) {
                let (target, source) = (generator.pick(&names), generator.pick(&names));
                let value = match generator.rng.u32(..10) {
                    0 if generator.chance(30) => "null".to_owned(),
                    0..3 => source,
                    _ => {
                        new.replace('#', &format!("{} + {}", read.replace('@', &source), generator.expression(INT, 0)))
                    }
                };
                text += &match generator.rng.u32(..6) {
                    0..2 => format!("if ({}) {target} = {value};\n", generator.condition(1)),
                    2 => format!("{{\n{}}}\n{target} = {value};\n", generator.block(depth.min(1))),
                    _ => format!("{target} = {value};\n"),
                };
            }
            let identity = if generator.chance(25) { format!("see({first} == {second});\n") } else { String::new() };
            format!("{{\n{text}}}\n{identity}see({});\n}}\n", read.replace('@', first))
        })
    }

    /// Shows the result of `repeat` or of `descend`, which every program has.
    pub(super) fn support_call(&mut self) -> Option<String> {
        if self.chance(30) {
            let is_affordable = self.spend(DESCENT_COST);
            return is_affordable.then(|| format!("see(descend(in(3), {}))", self.expression(INT, 1)));
        }
        let step = self.spend(TRIPS * LAMBDA_COST).then(|| self.fresh(Type::of(Base::Function), 1))?;
        Some(format!("see(repeat({step}, {}))", self.expression(INT, 1)))
    }
}
