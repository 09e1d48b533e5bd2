//! Statements. Every jump is under an `if`, so javac finds all of them reachable.

use super::types::{BOOLEAN, Base, INT, OBJECT, STRING, Type};
use super::{Generator, Variable};

const CAUGHT: &str = "RuntimeException RuntimeException Throwable Oops ArithmeticException NullPointerException \
    IndexOutOfBoundsException ClassCastException LinkageError ArrayStoreException|NegativeArraySizeException";

impl Generator {
    /// Statements nested at most `depth` deep, whose variables stay in scope.
    fn statements(&mut self, count: usize, depth: u32) -> String {
        (0..count).map(|_| self.statement(depth)).collect()
    }

    /// A statement that, with this chance, lets no exception out.
    pub(super) fn shielded_statement(&mut self, depth: u32, percent: u32) -> String {
        if !self.chance(percent) {
            return self.statement(depth);
        }
        let (body, name) = (self.nested(|generator| generator.statement(depth)), self.name("e"));
        let handler = if self.scope.confined_to.is_none() { format!("see({name});\n") } else { String::new() };
        format!("try {{\n{body}}} catch (Throwable {name}) {{\n{handler}}}\n")
    }

    pub(super) fn block(&mut self, depth: u32) -> String {
        self.nested(|generator| {
            let (count, outer) = (generator.rng.usize(1..4), generator.scope.locals.len());
            generator.statements(count, depth) + &generator.observe_locals(outer)
        })
    }

    pub(super) fn locals(&mut self, count: usize, depth: u32) -> String {
        let mut declare = |_| {
            let (ty, is_final) = (self.any_type(), self.chance(20));
            let value = self.expression(ty, depth);
            let name = self.declare(ty, is_final);
            self.expose_parts(&name, ty);
            format!("{ty} {name} = {value};\n")
        };
        (0..count).map(&mut declare).collect()
    }

    /// Lets a variable's fields, or one of its elements, pass for locals, so that they are used as often.
    fn expose_parts(&mut self, name: &str, ty: Type) {
        let mut parts = match (ty.element(), ty.base) {
            (Some(ty), _) => vec![Variable { name: format!("{name}[1]"), ty, is_final: false }],
            (None, Base::Class(class)) => {
                let fields = self.classes[class].fields.iter();
                fields.map(|field| Variable { name: format!("{name}.{}", field.name), ..*field }).collect()
            }
            _ => Vec::new(),
        };
        parts.retain(|part| part.ty.is_primitive() && !part.is_final);
        self.scope.locals.extend(parts);
    }

    /// Shows the values of the locals from `first` on. Most references are left alone, so that they need not escape.
    pub(super) fn observe_locals(&mut self, first: usize) -> String {
        let locals = self.scope.locals[first..].to_vec();
        let seen = locals.iter().filter(|local| local.ty.is_primitive() || self.rng.u32(..4) == 0);
        let text = seen.map(|local| format!("see({});\n", local.name)).collect();
        if self.scope.confined_to.is_some() { String::new() } else { text }
    }

    fn statement(&mut self, depth: u32) -> String {
        self.scope.cost += self.scope.repeats;
        let Some(inner) = depth.checked_sub(1).filter(|_| self.chance(50)) else { return self.simple_statement() };
        match self.rng.u32(..23) {
            20.. if self.scope.confined_to.is_none() => self.carried_object(inner),
            0..3 => format!("if ({}) {{\n{}}}\n", self.condition(1), self.block(inner)),
            3..5 => {
                format!("if ({}) {{\n{}}} else {{\n{}}}\n", self.condition(2), self.block(inner), self.block(inner))
            }
            5..12 => self.any_loop(inner),
            12..17 => self.try_statement(inner),
            17 | 18 => self.switch_statement(inner),
            _ => format!("synchronized ({}) {{\n{}}}\n", self.expression(OBJECT, 1), self.block(inner)),
        }
    }

    fn simple_statement(&mut self) -> String {
        let ty = self.likely_type();
        let written = match self.rng.u32(..20) {
            0..3 => None,
            3..6 if self.scope.confined_to.is_none() => Some(format!("see({})", self.expression(ty, 3))),
            6..8 => self.call(None, 1),
            8..10 => self.jump().map(|jump| format!("if ({}) {jump}", self.condition(1))),
            10 => Some(self.bulk_operation()),
            11 if self.scope.confined_to.is_none() => self.support_call(),
            _ => self.assignment(ty, 2),
        };
        written.map_or_else(|| self.locals(1, 2), |statement| statement + ";\n")
    }

    /// The type of something that is at hand.
    fn likely_type(&mut self) -> Type {
        match self.local(|_, _| true) {
            Some(local) if self.chance(60) => local.ty.element().filter(|_| self.chance(70)).unwrap_or(local.ty),
            _ => {
                let fields = self.classes.iter().flat_map(|class| &class.fields).chain(&self.statics);
                self.pick(&fields.map(|field| field.ty).collect::<Vec<_>>())
            }
        }
    }

    fn jump(&mut self) -> Option<String> {
        match self.pick_any(self.scope.loops.clone()) {
            Some(label) if self.chance(75) => Some(format!("{} {label}", self.word("break continue"))),
            _ if self.is_reckless() || self.chance(8) => Some(self.throw()),
            _ => self.scope.result.map(|ty| format!("return {}", self.expression(ty, 1))),
        }
    }

    fn throw(&mut self) -> String {
        format!("throw new Oops({})", self.expression(INT, 1))
    }

    fn bulk_operation(&mut self) -> String {
        let (array, ty) = self.some_array(1);
        if self.chance(30) {
            return format!("java.util.Arrays.fill({array}, {})", self.expression(ty.element().unwrap_or(INT), 1));
        }
        let other = if self.is_reckless() { self.array_type() } else { ty };
        let target = self.expression(other, 1);
        let [from, to, count] = [(); 3].map(|()| self.index("two elements", 0));
        format!("System.arraycopy({array}, {from}, {target}, {to}, {count})")
    }

    /// The body changes what the handlers see, before and after something that may throw.
    fn try_statement(&mut self, depth: u32) -> String {
        let calm = self.recklessness;
        self.recklessness = calm + 15;
        let mut text = format!("try {{\n{}", self.block(depth));
        self.recklessness = calm;
        if self.chance(40) {
            text += &format!("if ({}) {};\n{}", self.expression(BOOLEAN, 1), self.throw(), self.block(0));
        }
        let has_finally = self.chance(30);
        if !has_finally || self.chance(70) {
            let (class, name) = (self.word(CAUGHT), self.name("e"));
            text += &format!("}} catch ({class} {name}) {{\n");
            if self.scope.confined_to.is_none() {
                text += &format!("see({name}{});\n", if class == "Oops" { ".code" } else { "" });
            }
            text += &self.block(0);
            if class != "Throwable" && class != "RuntimeException" && self.chance(70) {
                text += &format!("}} catch (RuntimeException {name}) {{\n");
            }
        }
        if has_finally {
            text += &format!("}} finally {{\n{}", self.block(depth.min(1)));
        }
        text + "}\n"
    }

    fn switch_statement(&mut self, depth: u32) -> String {
        let (selector, labels) = match self.rng.u32(..5) {
            0 => (self.expression(STRING, 1), r#""a" "b" "Aa" "BB" "\u20ac""#),
            1 => (self.expression(INT, 1), "0x80000000 -1 0 2 255 65536 0x7fffffff"),
            2 => (self.expression(INT, 1) + " % 4", "-3 -2 -1 0 1 2 3"),
            _ => (self.expression(INT, 1) + " & 7", "0 1 2 3 4 5 7 8"),
        };
        let mut labels: Vec<String> = labels.split(' ').map(|label| format!("case {label}")).collect();
        labels.push("default".to_owned());
        self.rng.shuffle(&mut labels);
        labels.truncate(self.rng.usize(2..6));
        let cases = labels.iter().map(|label| match self.rng.u32(..4) {
            0 => format!("{label}:\n"),
            1 => format!("{label}: {{\n{}}}\n", self.block(0)),
            _ => format!("{label}: {{\n{}break;\n}}\n", self.block(depth.min(1))),
        });
        format!("switch ({selector}) {{\n{}}}\n", cases.collect::<String>())
    }
}
