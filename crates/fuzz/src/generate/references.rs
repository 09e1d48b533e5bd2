//! Expressions that make, test and go through references.

use super::expressions::convert;
use super::types::{Base, INT, OBJECT, ROOT, STRING, Type};
use super::{Generator, Scope, Variable};

/// What a lambda's body is taken to cost. It has no loop, and calls nothing.
pub const LAMBDA_COST: usize = 5;

impl Generator {
    pub(super) fn reference(&mut self, ty: Type, depth: u32) -> String {
        match self.rng.u32(..10) {
            _ if self.is_reckless() => {
                let from = if ty.dimensions > 0 { self.array_type() } else { self.class_type() };
                format!("(({ty}) (Object) {})", self.expression(from, depth))
            }
            0..2 if ty.dimensions > 0 => format!("{}.clone()", self.expression(ty, depth)),
            2 => format!("(({ty}) (Object) {})", self.expression(ty, depth)),
            3..5 if ty != STRING => {
                let (from, name) = (if ty.dimensions > 0 { self.array_type() } else { ROOT }, self.name("p"));
                let (tested, otherwise) = (self.expression(from, depth), self.expression(ty, depth));
                if ty == OBJECT {
                    return convert(tested, from, ty);
                }
                format!("((Object) {tested} instanceof {ty} {name} ? {name} : {otherwise})")
            }
            _ => self.fresh(ty, depth),
        }
    }

    /// A new object, or null where none may be made.
    pub(super) fn fresh(&mut self, ty: Type, depth: u32) -> String {
        match (ty.element(), ty.base) {
            (Some(element), _) => self.new_array(element, depth),
            (_, Base::String) => self.string(depth),
            (_, Base::Function) => self.lambda(depth),
            (_, Base::Object) if self.chance(50) => {
                let other = if self.chance(30) { STRING } else { self.array_type() };
                convert(self.fresh(other, 0), other, ty)
            }
            _ if self.scope.may_construct => {
                self.scope.cost += self.construction_cost * self.scope.repeats;
                let class = self.subclass(ty);
                let argument = self.expression(self.classes[class].parameter, depth);
                convert(format!("(new K{class}({argument}))"), Type::of(Base::Class(class)), ty)
            }
            _ => format!("(({ty}) null)"),
        }
    }

    fn subclass(&mut self, ty: Type) -> usize {
        let classes = (0..self.classes.len()).filter(|&class| self.is_subtype(Type::of(Base::Class(class)), ty));
        self.pick(&classes.collect::<Vec<_>>())
    }

    fn new_array(&mut self, element: Type, depth: u32) -> String {
        let is_covariant = element.dimensions == 0 && !element.is_primitive() && self.chance(20);
        let actual = if is_covariant { Type::of(Base::Class(self.subclass(element))) } else { element };
        let array = if self.chance(if actual.is_primitive() { 40 } else { 85 }) {
            let count = if actual.is_primitive() { self.rng.usize(3..7) } else { self.rng.usize(2..4) };
            let elements: Vec<String> = (0..count).map(|_| self.array_element(actual)).collect();
            format!("(new {actual}[] {{{}}})", elements.join(", "))
        } else {
            let lengths: String = (0..=actual.dimensions).map(|_| format!("[{}]", self.length(depth))).collect();
            format!("(new {}{lengths})", Type::of(actual.base))
        };
        convert(array, actual.array(), element.array())
    }

    /// Arrays of objects hold no new arrays, so that the text stays short.
    fn array_element(&mut self, ty: Type) -> String {
        self.expression(if ty == OBJECT { ROOT } else { ty }, 0)
    }

    fn length(&mut self, depth: u32) -> String {
        match self.rng.u32(..3) {
            _ if self.is_reckless() => format!("{} % 7", self.expression(INT, depth)),
            0 => format!("({} & 3) + 3", self.expression(INT, depth)),
            _ => self.rng.u32(3..7).to_string(),
        }
    }

    /// At most one operand is a string, so that none doubles in a loop.
    fn string(&mut self, depth: u32) -> String {
        let literal = format!("\"{}\"", self.word(r"a b Aa BB \u00e9 \u20ac \1\2"));
        if depth == 0 {
            return literal;
        }
        let ty = self.primitive_type();
        let ty = if matches!(ty.base, Base::Float | Base::Double) { INT } else { ty };
        format!("({} + {} + {literal})", self.expression(STRING, depth - 1), self.expression(ty, depth - 1))
    }

    fn lambda(&mut self, depth: u32) -> String {
        if self.chance(20) {
            return format!("((Fn) {})", self.word("Math::abs Integer::signum Integer::valueOf Long::bitCount"));
        }
        self.nested(|generator| {
            let mut locals = std::mem::take(&mut generator.scope.locals);
            locals.retain(|local| local.is_final && !local.name.contains("this"));
            let scope = generator.scope.clone();
            // With so many repeats, the body can afford no call.
            generator.scope = Scope { locals, is_leaf: true, may_construct: false, repeats: usize::MAX >> 32, ..scope };
            format!("((Fn) {} -> {})", generator.declare(INT, false), generator.expression(INT, depth + 1))
        })
    }

    pub(super) fn reference_test(&mut self, depth: u32) -> String {
        let ty = self.local(|_, local| !local.ty.is_primitive()).map_or(ROOT, |local| local.ty);
        let subject = self.expression(ty, depth);
        // The specifications leave open which strings and lambdas are the same object.
        let has_identity = ty.dimensions > 0 || matches!(ty.base, Base::Class(_) | Base::Interface);
        match self.rng.u32(..5) {
            0 => format!("({subject} {} null)", self.word("== !=")),
            1 if has_identity => format!("({subject} {} {})", self.word("== !="), self.expression(ty, depth)),
            2 if has_identity => format!("((Object) {subject}.getClass() == {}.class)", self.reference_type()),
            _ => format!("((Object) {subject} instanceof {})", self.reference_type()),
        }
    }

    /// A call of a method whose result has the type, or of any.
    pub(super) fn call(&mut self, ty: Option<Type>, depth: u32) -> Option<String> {
        let suitable = self.methods.iter().filter(|method| {
            let converts =
                |ty: Type| self.is_subtype(method.result, ty) || method.result.is_numeric() && ty.is_numeric();
            ty.is_none_or(converts) && method.receiver.is_none_or(|receiver| self.can_have(receiver))
        });
        let method = self.pick_any(suitable.cloned().collect())?;
        if self.scope.confined_to.is_some() && self.chance(85) || !self.spend(method.cost) {
            return None;
        }
        let receiver = method.receiver.map(|ty| self.expression(ty, depth) + ".").unwrap_or_default();
        let arguments: Vec<String> = method.parameters.iter().map(|&ty| self.expression(ty, depth.min(1))).collect();
        let call = format!("{receiver}{}({})", method.name, arguments.join(", "));
        Some(convert(call, method.result, ty.unwrap_or(method.result)))
    }

    /// Whether an object of this type is likely to be at hand.
    fn can_have(&self, ty: Type) -> bool {
        self.scope.may_construct || self.scope.locals.iter().any(|local| self.is_subtype(local.ty, ty))
    }

    /// A static field, instance field or array element of this type.
    pub(super) fn place(&mut self, ty: Type, depth: u32, is_written: bool) -> Option<String> {
        let first = self.rng.usize(..3);
        (first..first + 3).find_map(|kind| match kind % 3 {
            0 => self.static_field(ty, is_written),
            1 => self.instance_field(ty, depth, is_written),
            _ => self.element(ty, depth),
        })
    }

    pub(super) fn static_field(&mut self, ty: Type, is_written: bool) -> Option<String> {
        let is_allowed = |field: &Variable| match self.scope.confined_to.as_deref() {
            Some("") => false,
            Some(class) => field.is_final || field.name.starts_with(class),
            None => true,
        };
        let fields = self.statics.iter().filter(|field| field.ty == ty && !(is_written && field.is_final));
        self.pick_any(fields.filter(|field| is_allowed(field)).map(|field| field.name.clone()).collect())
    }

    fn instance_field(&mut self, ty: Type, depth: u32, is_written: bool) -> Option<String> {
        let fields = self.classes.iter().enumerate().flat_map(|(index, class)| {
            let suitable = class.fields.iter().filter(|field| field.ty == ty && !(is_written && field.is_final));
            suitable.map(move |field| (Type::of(Base::Class(index)), field.name.clone()))
        });
        let (class, name) = self.pick_any(fields.filter(|&(class, _)| self.can_have(class)).collect())?;
        Some(format!("{}.{name}", self.expression(class, depth)))
    }

    fn element(&mut self, ty: Type, depth: u32) -> Option<String> {
        let array = match self.local(|_, local| local.ty == ty.array()).filter(|_| self.chance(85)) {
            Some(local) => local.name,
            None => self.static_field(ty.array(), false).or_else(|| self.instance_field(ty.array(), 0, false))?,
        };
        Some(format!("{array}[{}]", self.index(&array, depth)))
    }

    /// An array that is at hand, or else a new one, and its type.
    pub(super) fn some_array(&mut self, depth: u32) -> (String, Type) {
        let ty = self.local(|_, local| local.ty.dimensions > 0).map_or(INT.array(), |local| local.ty);
        (self.expression(ty, depth), ty)
    }

    /// An index that is in bounds, or nearly so, in one of the ways that the optimiser tries to prove.
    pub(super) fn index(&mut self, array: &str, depth: u32) -> String {
        let any = self.expression(INT, depth);
        // Naming the array twice must not declare its pattern variables or lambda parameters twice.
        let length = if array.contains(' ') { "2".to_owned() } else { format!("{array}.length") };
        let choices: &[&str] = match self.is_reckless() || self.is_reckless() {
            true => &["#", "# % @", "@", "@ - #", "# & @", "# & 7", "(# & 3) - 1", "# >>> 29", "Math.abs(#) % @"],
            false => &["0", "1", "# & 1", "@ - 1", "(# & 0x7fffffff) % @", "# & (@ - 1)", "# >>> 31", "@ / 2"],
        };
        self.pick(choices).replace('@', &length).replace('#', &any)
    }
}
