//! The types of methods, and the conversions between them that `MethodHandle.asType` allows.

use cortado_abi::BoxNames;
use cortado_classfile::{FieldType, MethodDescriptor};
use cortado_ir::{ClassId, Kind, MethodId};

use super::Universe;
use crate::error::{Error, Fallible, optional};
use crate::types::{MethodType, widens};

impl Universe<'_> {
    /// Resolves a descriptor. A missing class counts as `Object`, which is safe since no value can be an instance of
    /// it.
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
        let boxed = self.class(BoxNames::of(kind).class)?;
        Ok(self.program.is_subtype(boxed, class))
    }

    /// The primitive kind that `class` is the box of.
    pub fn unboxed(&self, class: ClassId) -> Option<Kind> {
        Kind::PRIMITIVES.into_iter().find(|&kind| &*self.program[class].name == BoxNames::of(kind).class)
    }

    /// The declared type of a parameter, counting the receiver, or of the result.
    pub fn declared_type(&self, method: MethodId, param: Option<usize>) -> Option<ClassId> {
        let descriptor = MethodDescriptor::parse(&self.program[method].descriptor).ok()?;
        let ty = match param.map(|index| index.checked_sub(usize::from(!self.is_static(method)))) {
            None => descriptor.result()?,
            Some(None) => return Some(self.program[method].class),
            Some(Some(index)) => descriptor.parameters().nth(index)?,
        };
        self.loaded_type(ty)
    }
}
