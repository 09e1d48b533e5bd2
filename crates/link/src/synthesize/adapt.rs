//! Converts a value from one type to another, as lambdas and handles do with their arguments and results.

use cortado_classfile::{FieldType, MethodDescriptor};
use cortado_ir::{ClassId, Exit, Kind, MethodId, Value};

use crate::emitter::Emitter;
use crate::error::{Error, Fallible, optional};
use crate::world::World;

/// The types of a method descriptor.
#[derive(Clone, PartialEq)]
pub struct MethodType {
    pub params: Vec<ClassId>,
    pub result: ClassId,
}

pub fn box_name(kind: Kind) -> String {
    let simple =
        ["Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double", "Object"][kind as usize];
    format!("java/lang/{simple}")
}

/// Whether Java converts `from` to `to` without a cast (JLS 5.1.2).
pub fn widens(from: Kind, to: Kind) -> bool {
    from == to || from != Kind::Boolean && from < to && (to >= Kind::Int || (from, to) == (Kind::Byte, Kind::Short))
}

impl World<'_> {
    /// A missing class counts as `Object`: no value can be an instance of it.
    pub fn method_type(&mut self, descriptor: &str) -> Fallible<MethodType> {
        let descriptor = MethodDescriptor::parse(descriptor)?;
        let mut resolve = |ty: FieldType<'_>| Ok::<_, Error>(optional(self.type_of(ty))?.unwrap_or(ClassId::OBJECT));
        let params = descriptor.parameters().map(&mut resolve).collect::<Result<_, _>>()?;
        Ok(MethodType { params, result: descriptor.result().map_or(Ok(ClassId::VOID), resolve)? })
    }

    pub fn type_of_method(&mut self, method: MethodId) -> Fallible<MethodType> {
        self.method_type(&self.program[method].descriptor.clone())
    }

    /// Whether `MethodHandle.asType` lets a handle of the type `own` be called with another.
    pub fn is_adaptable(&mut self, called: &MethodType, own: &MethodType) -> Fallible<bool> {
        for (&from, &to) in called.params.iter().zip(&own.params).chain([(&own.result, &called.result)]) {
            if !self.is_convertible(from, to)? {
                return Ok(false);
            }
        }
        Ok(called.params.len() == own.params.len())
    }

    fn is_convertible(&mut self, from: ClassId, to: ClassId) -> Fallible<bool> {
        Ok(match (self.program[from].kind(), self.program[to].kind()) {
            (None, _) | (_, None) | (Some(Kind::Reference), Some(Kind::Reference)) => true,
            (Some(Kind::Reference), Some(kind)) => match self.unboxed(from) {
                Some(own) => widens(own, kind),
                None => self.boxes_to(kind, from)?,
            },
            (Some(kind), Some(Kind::Reference)) => self.boxes_to(kind, to)?,
            (Some(from), Some(to)) => widens(from, to),
        })
    }

    fn boxes_to(&mut self, kind: Kind, class: ClassId) -> Fallible<bool> {
        let boxed = self.class(&box_name(kind))?;
        Ok(self.program.is_subtype(boxed, class))
    }

    /// The primitive kind that `class` is the box of.
    pub fn unboxed(&self, class: ClassId) -> Option<Kind> {
        Kind::PRIMITIVES.into_iter().find(|&kind| *self.program[class].name == box_name(kind))
    }
}

impl Emitter<'_, '_> {
    /// Converts by widening, boxing, unboxing or casting. Void becomes zero, and nothing is done for a void target.
    pub fn adapt(&mut self, value: Value, from: ClassId, to: ClassId) -> Fallible<Value> {
        let program = &self.world.program;
        Ok(match (program[from].kind(), program[to].kind()) {
            _ if program.is_subtype(from, to) => value,
            (_, None) => value,
            (None, Some(kind)) => self.function.zero(kind.ty()),
            (Some(Kind::Reference), Some(Kind::Reference)) => self.cast(value, to)?,
            (Some(Kind::Reference), Some(kind)) => self.unbox(value, from, kind)?,
            (Some(kind), Some(Kind::Reference)) => {
                let name = box_name(kind);
                let boxed = self.call_known(&name, ("valueOf", &format!("({})L{name};", kind.letter())), &[value])?;
                let class = self.world.class(&name)?;
                self.adapt(boxed, class, to)?
            }
            (Some(_), Some(kind)) => self.convert(value, kind),
        })
    }

    fn unbox(&mut self, value: Value, from: ClassId, to: Kind) -> Fallible<Value> {
        let (name, kind) = match self.world.unboxed(from) {
            Some(kind) => (box_name(kind), kind),
            None if matches!(to, Kind::Boolean | Kind::Char) => (box_name(to), to),
            None => ("java/lang/Number".to_owned(), to),
        };
        let class = self.world.class(&name)?;
        let boxed = self.adapt(value, from, class)?;
        let unboxed =
            self.call_known(&name, (&format!("{}Value", kind.name()), &format!("(){}", kind.letter())), &[boxed])?;
        Ok(if kind == to { unboxed } else { self.convert(unboxed, to) })
    }

    /// Returns `value`, of type `from`, as the type `to`.
    pub fn return_as(&mut self, value: Value, from: ClassId, to: ClassId) -> Fallible<()> {
        let value = self.adapt(value, from, to)?;
        self.exit(Exit::ret((to != ClassId::VOID).then_some(value)));
        Ok(())
    }
}
