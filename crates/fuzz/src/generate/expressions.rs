//! Expressions of any type, and the operators of the primitive ones. Each is primary or in parentheses.

use super::types::{BOOLEAN, Base, INT, LONG, STRING, Type};
use super::{Generator, Variable};

impl Generator {
    /// An expression whose static type is `ty`, nested at most `depth` deep.
    pub(super) fn expression(&mut self, ty: Type, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.leaf(ty) };
        let written = match self.rng.u32(..100) {
            0..18 => None,
            18..34 => self.place(ty, inner, false),
            34..44 => self.call(Some(ty), inner),
            44..50 => Some(self.conditional(ty, inner)),
            50..54 => self.assignment(ty, inner).map(|assignment| format!("({assignment})")),
            54 => Some(self.switch_expression(ty, inner)),
            _ if ty == BOOLEAN => Some(self.condition(inner)),
            _ if ty.is_numeric() => Some(self.arithmetic(ty, inner)),
            _ => Some(self.reference(ty, inner)),
        };
        written.unwrap_or_else(|| self.leaf(ty))
    }

    fn leaf(&mut self, ty: Type) -> String {
        let local = self.local(|generator, local| generator.is_subtype(local.ty, ty));
        match local.filter(|_| self.chance(if ty.is_primitive() { 70 } else { 90 })) {
            Some(local) => convert(local.name, local.ty, ty),
            None if ty == INT && self.chance(15) => format!("in({})", self.literal(ty)),
            None if ty.is_primitive() => self.literal(ty),
            None if self.is_reckless() => format!("(({ty}) null)"),
            None => self.fresh(ty, 0),
        }
    }

    pub(super) fn local(&mut self, suits: impl Fn(&Self, &Variable) -> bool) -> Option<Variable> {
        self.pick_any(self.scope.locals.iter().filter(|local| suits(self, local)).cloned().collect())
    }

    fn conditional(&mut self, ty: Type, depth: u32) -> String {
        format!("({} ? {} : {})", self.condition(depth), self.expression(ty, depth), self.expression(ty, depth))
    }

    fn switch_expression(&mut self, ty: Type, depth: u32) -> String {
        let [first, second, third] = [(); 3].map(|()| self.expression(ty, depth));
        let selector = self.expression(INT, depth);
        format!("(({ty}) switch ({selector} & 7) {{ case 0, 3 -> {first}; case 1 -> {second}; default -> {third}; }})")
    }

    /// An assignment, compound assignment or increment, without parentheses.
    pub(super) fn assignment(&mut self, ty: Type, depth: u32) -> Option<String> {
        let local = self.local(|_, local| local.ty == ty && !local.is_final).filter(|_| self.chance(45));
        let target = local.map(|local| local.name).or_else(|| self.place(ty, depth, true))?;
        Some(match self.rng.u32(..10) {
            0 if ty.is_numeric() => format!("{target}{}", self.word("++ --")),
            1 if ty.is_numeric() => format!("{}{target}", self.word("++ --")),
            2..4 if ty.is_integral() => {
                format!("{target} {}= {}", self.word("+ ^ | & << >> >>>"), self.expression(INT, depth))
            }
            4..6 if ty.is_numeric() => {
                let operand = self.numeric_type();
                format!("{target} {}= {}", self.word("+ - *"), self.expression(operand, depth))
            }
            _ => format!("{target} = {}", self.expression(ty, depth)),
        })
    }

    pub(super) fn condition(&mut self, depth: u32) -> String {
        match self.rng.u32(..20) {
            0..3 if depth > 0 => {
                let (left, right) = (self.condition(depth - 1), self.expression(BOOLEAN, depth));
                format!("({left} {} {right})", self.word("&& || && || & | ^ =="))
            }
            3 if depth > 0 => format!("(!{})", self.condition(depth - 1)),
            4..8 => self.reference_test(depth),
            _ => {
                let ty = self.numeric_type();
                let (left, right) = (self.expression(ty, depth), self.expression(ty, depth.min(1)));
                format!("({left} {} {right})", self.word("< <= > >= == !="))
            }
        }
    }

    fn arithmetic(&mut self, ty: Type, depth: u32) -> String {
        if ty.base < Base::Int || self.chance(18) {
            let from = self.numeric_type();
            return format!("(({ty}) {})", self.expression(from, depth));
        }
        if ty == INT && self.chance(15) {
            return self.measure(depth);
        }
        let (left, right) = (self.expression(ty, depth), self.expression(ty, depth));
        match self.rng.u32(..20) {
            0 => format!("(-{left})"),
            1 => format!("Math.{}({left}, {right})", self.word("min max")),
            2 => format!("Math.abs({left})"),
            3 if !ty.is_integral() => format!("(({ty}) Math.{}({left}))", self.word("sqrt floor ceil rint")),
            _ if !ty.is_integral() => format!("({left} {} {right})", self.word("+ - * / + - * / %")),
            3 => self.bit_method(ty, &left),
            4..7 => format!("({left} {} {})", self.word("/ %"), self.divisor(right)),
            7..10 => format!("({left} {} {right})", self.word("<< >> >>>")),
            10 => format!("(~{left})"),
            _ => format!("({left} {} {right})", self.word("+ + - - * & & | ^")),
        }
    }

    fn divisor(&mut self, any: String) -> String {
        match self.rng.u32(..3) {
            _ if self.is_reckless() => any,
            0 => format!("({any} | 1)"),
            1 => format!("(({any} & 15) + 1)"),
            _ => self.word("1 2 3 4 7 8 10 256 (-1) (-2) (-8) 0x7fffffff 0x80000000").to_owned(),
        }
    }

    fn bit_method(&mut self, ty: Type, operand: &str) -> String {
        let class = if ty == LONG { "Long" } else { "Integer" };
        let other = self.expression(INT, 0);
        let call = match self.rng.u32(..3) {
            0 => format!("{}({operand})", self.word("bitCount numberOfLeadingZeros numberOfTrailingZeros signum")),
            1 => format!("{}({operand}, {other})", self.word("rotateLeft rotateRight compare compareUnsigned")),
            _ => format!("{}({operand}, {})", self.word("divideUnsigned remainderUnsigned"), self.divisor(other)),
        };
        format!("(({ty}) {class}.{call})")
    }

    /// An int that comes from a reference.
    fn measure(&mut self, depth: u32) -> String {
        match self.rng.u32(..7) {
            0 => format!("{}.{}()", self.expression(STRING, depth), self.word("length hashCode")),
            1 => format!("((int) (Integer) (Object) {})", self.expression(INT, depth)),
            2..4 if !self.scope.is_leaf && self.spend(super::references::LAMBDA_COST) => {
                format!("{}.apply({})", self.expression(Type::of(Base::Function), depth), self.expression(INT, depth))
            }
            _ => format!("{}.length", self.some_array(depth).0),
        }
    }
}

/// An expression of type `from` as one of its supertype `to`.
pub fn convert(expression: String, from: Type, to: Type) -> String {
    if from == to { expression } else { format!("(({to}) {expression})") }
}
