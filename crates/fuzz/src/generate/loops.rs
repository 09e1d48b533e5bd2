//! Loops of all shapes. One whose own test may never fail also counts its rounds.

use super::Generator;
use super::types::{Base, INT, LONG, Type};

/// No loop goes round more often, and no array is longer.
const MAX_ROUNDS: usize = 7;

impl Generator {
    pub(super) fn any_loop(&mut self, depth: u32) -> String {
        if self.scope.repeats > MAX_ROUNDS * MAX_ROUNDS {
            return format!("{{\n{}}}\n", self.block(0));
        }
        self.nested(|generator| {
            let label = generator.name("loop");
            generator.scope.repeats *= MAX_ROUNDS;
            let text = match generator.rng.u32(..10) {
                0..3 => generator.array_loop(&label, depth),
                3..7 => generator.counted_loop(&label, depth),
                7 => generator.for_each(&label, depth),
                _ => generator.while_loop(&label, depth),
            };
            format!("{{\n{text}}}\n")
        })
    }

    fn body(&mut self, label: &str, depth: u32) -> String {
        self.scope.loops.push(label.to_owned());
        self.block(depth)
    }

    /// The name of a counter, and the declaration of the copy that the body uses and that lambdas can capture.
    fn counter(&mut self, ty: Type) -> (String, String) {
        let (counter, copy) = (self.name("i"), self.declare(ty, true));
        (counter.clone(), format!("{ty} {copy} = {counter};\n"))
    }

    /// Goes over an array's indices, or one too far.
    fn array_loop(&mut self, label: &str, depth: u32) -> String {
        let (value, ty) = self.some_array(1);
        let array = self.declare(ty, true);
        let (counter, copy) = self.counter(INT);
        let is_wild = self.chance(5 + 3 * self.recklessness);
        let header = self.pick(match is_wild {
            true => &["0; # <= @; #++", "@; # >= 0; #--", "-1; # < @; #++", "0; # < 5; #++", "@ - 1; # >= -1; #--"],
            false => &["0; # < @; #++", "@ - 1; # >= 0; #--", "0; # < @; # += 2", "0; # != @; #++", "0; @ > #; #++"],
        });
        let header = header.replace('#', &counter).replace('@', &format!("{array}.length"));
        let element = ty.element().unwrap_or(INT);
        let offset = if is_wild { self.pick(&["", " + 1", " - 1"]) } else { "" };
        let mut access = format!("{element} {} = {array}[{counter}{offset}];\n", self.declare(element, false));
        if self.chance(50) {
            access += &format!("{array}[{counter}] = {};\n", self.expression(element, 2));
        }
        let body = self.body(label, depth);
        format!("{ty} {array} = {value};\n{label}: for (int {counter} = {header}) {{\n{copy}{access}{body}}}\n")
    }

    /// Counts between bounds that may lie at the ends of the counter's type, so that it wraps around.
    fn counted_loop(&mut self, label: &str, depth: u32) -> String {
        let ty = self.pick(&[INT, INT, INT, INT, LONG, Type::of(Base::Byte), Type::of(Base::Char)]);
        let (start, end) = match self.rng.u32(..4) {
            0 => (self.word("0x7ffffffd 0x7fffffff 125").to_owned(), self.word("0x7fffffff 0x7ffffffe 127").to_owned()),
            1 => (self.word("0x80000002 0x80000000 2").to_owned(), self.word("0x80000000 0x80000001 0").to_owned()),
            2 => ("0".to_owned(), self.rng.u32(1..6).to_string()),
            _ => (self.expression(ty, 1), self.expression(ty, 1)),
        };
        let descends = start.starts_with("0x8") || start == "2" || start.starts_with('(') && self.chance(40);
        let test = self.word(if descends { "> >= !=" } else { "< < <= !=" });
        let step = self.word(if descends { "-- -- -=2" } else { "++ ++ +=3" });
        let (counter, copy) = self.counter(ty);
        let (fuel, guard) = self.fuel(label);
        let body = self.body(label, depth);
        let header = format!("{ty} {counter} = ({ty}) {start}; {counter} {test} {end}; {counter}{step}");
        format!("{fuel}{label}: for ({header}) {{\n{guard}{copy}{body}}}\n")
    }

    fn for_each(&mut self, label: &str, depth: u32) -> String {
        let (array, ty) = self.some_array(1);
        let element = ty.element().unwrap_or(INT);
        format!(
            "{label}: for ({element} {} : {array}) {{\n{}}}\n",
            self.declare(element, false),
            self.body(label, depth)
        )
    }

    fn while_loop(&mut self, label: &str, depth: u32) -> String {
        let (fuel, test) = (self.name("fuel"), self.condition(1));
        let (body, rounds) = (self.body(label, depth), self.rng.usize(2..MAX_ROUNDS));
        let text = match self.rng.u32(..3) {
            0 => format!("while ({test} && {fuel}-- > 0) {{\n{body}}}"),
            1 => format!("do {{\n{body}}} while ({fuel}-- > 0 && {test});"),
            _ => format!("while (true) {{\nif (--{fuel} < 0) break;\n{body}}}"),
        };
        format!("int {fuel} = {rounds};\n{label}: {text}\n")
    }

    /// The declaration of a count of rounds, and the statement that ends the loop when it is used up.
    fn fuel(&mut self, label: &str) -> (String, String) {
        let fuel = self.name("fuel");
        (format!("int {fuel} = {MAX_ROUNDS};\n"), format!("if (--{fuel} < 0) break {label};\n"))
    }
}
