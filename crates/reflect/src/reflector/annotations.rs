//! Annotations stay the bytes of their attributes, which the JDK parses at run time. It then needs the constants that
//! they refer to, the classes that they name, and for each annotation type its methods and a proxy class.
//!
//! Each class numbers its constants from zero, so that most annotations of the same type have the same bytes.

use cortado_abi::{self as abi, MemberKind};
use cortado_classfile::attribute::{
    Annotation, AnnotationDefault, ElementValue, RuntimeVisibleAnnotations, RuntimeVisibleParameterAnnotations,
    RuntimeVisibleTypeAnnotations, Standard,
};
use cortado_classfile::{Attribute, Attributes, ClassFlags, ConstantPool, Loadable};
use cortado_image::objects;
use cortado_ir::{ClassId, Constant};
use cortado_universe::{Error, class_names};
use itertools::Itertools;

use super::Reflector;
use crate::reflection::Asker;

/// The kind of constant that an index in an annotation refers to.
#[derive(Clone, Copy, PartialEq)]
enum Reference {
    AnnotationType,
    EnumType,
    ClassValue,
    Text,
    Number,
}

impl<'a> Reflector<'_, 'a> {
    pub(super) fn annotation_types(&mut self, class: ClassId, attributes: Attributes<'a>) -> Vec<ClassId> {
        let Some(unit) = self.universe.classes[class].unit.clone() else { return Vec::new() };
        let found = attributes.get::<RuntimeVisibleAnnotations>(&unit.file.pool).ok().flatten().unwrap_or_default();
        found
            .annotations
            .iter()
            .filter_map(|annotation| self.class_at(&unit.file.pool, annotation.descriptor))
            .collect()
    }

    /// The attribute of this name as a `byte[]`, or null.
    pub(super) fn annotation_bytes(
        &mut self,
        class: ClassId,
        attributes: Attributes<'a>,
        name: &str,
    ) -> Result<Constant, Error> {
        let Some(unit) = self.universe.classes[class].unit.clone() else { return Ok(Constant::Null) };
        let Some(attribute) = attributes.find(&unit.file.pool, name) else { return Ok(Constant::Null) };
        let mut kept = self.reflection.pools.remove(&class).unwrap_or_default();
        let (old_count, mut references) = (kept.len(), Vec::new());
        let bytes = renumber(attribute, name, &mut |index, reference| {
            references.push((*index, reference));
            let entry = kept.entry(*index);
            *index = entry.index() as u16;
            entry.or_insert(Constant::Null);
        });
        let bytes = bytes.map_err(|error| unit.error(error))?;
        for &(index, reference) in &references {
            if kept[&index] == Constant::Null {
                kept[&index] = self.annotation_constant(class, &unit.file.pool, index, reference)?;
            }
        }
        if kept.len() > old_count {
            let array =
                objects::reference_array(self.universe, ClassId::OBJECT, &kept.values().copied().collect_vec())?;
            let array = self.share(Constant::Object(array));
            self.update_mirror(class, abi::class::ANNOTATION_CONSTANTS, array)?;
        }
        self.reflection.pools.insert(class, kept);
        for (index, reference) in references {
            let is_class = !matches!(reference, Reference::Text | Reference::Number);
            let Some(named) = is_class.then(|| self.class_at(&unit.file.pool, index)).flatten() else { continue };
            self.reflection.mention(named);
            match reference {
                Reference::AnnotationType => self.prepare_annotation_type(named)?,
                Reference::ClassValue => self.reflection.annotation_literals.push((class, named)),
                _ => {}
            }
        }
        let bytes = objects::byte_array(self.universe, bytes);
        Ok(self.share(bytes))
    }

    fn class_at(&mut self, pool: &ConstantPool<'_>, descriptor: u16) -> Option<ClassId> {
        self.universe.described_class(class_names(&pool.utf8(descriptor).ok()?).first()?)
    }

    /// Lets the program have annotations of this type. Does nothing for any other class.
    pub fn prepare_annotation_type(&mut self, class: ClassId) -> Result<(), Error> {
        let is_annotation = self.universe.classes[class].flags.contains(ClassFlags::ANNOTATION | ClassFlags::INTERFACE);
        if is_annotation && self.reflection.annotation_types.insert(class) {
            self.expose(class, MemberKind::Method, None, false, Asker::Code)?;
            self.define_proxy(&[class])?;
        }
        Ok(())
    }

    /// An element of `annotationConstants`: a text as a string, and a number as an `int[]` of its low and high bits.
    fn annotation_constant(
        &mut self,
        class: ClassId,
        pool: &ConstantPool<'_>,
        index: u16,
        reference: Reference,
    ) -> Result<Constant, Error> {
        Ok(match reference {
            Reference::Number => bits(pool, index).map_or(Constant::Null, |bits| {
                let halves = objects::int_array(self.universe, [bits as i32, (bits >> 32) as i32]);
                self.share(halves)
            }),
            // A string in an annotation is a literal, since it may name a class, a member or a resource.
            Reference::Text => {
                let text = pool.utf16(index).ok().map(|units| self.image.literal(self.universe, &units)).transpose()?;
                if let Some(text) = text.filter(|_| self.universe.program[class].is_on_class_path) {
                    self.image.note_application_constant(text);
                }
                text.into()
            }
            _ => pool.utf8(index).ok().map(|text| self.image.symbol(self.universe, &text)).transpose()?.into(),
        })
    }
}

fn bits(pool: &ConstantPool<'_>, index: u16) -> Option<i64> {
    match pool.loadable(index).ok()? {
        Loadable::Int(value) => Some(value.into()),
        Loadable::Long(value) => Some(value),
        Loadable::Float(value) => Some(value.to_bits().into()),
        Loadable::Double(value) => Some(value.to_bits().cast_signed()),
        _ => None,
    }
}

/// Changes an index into the constant pool.
type Renumbering<'r> = dyn FnMut(&mut u16, Reference) + 'r;

/// The bytes of an attribute, with each index changed.
fn renumber(attribute: Attribute<'_>, name: &str, change: &mut Renumbering<'_>) -> cortado_classfile::Result<Vec<u8>> {
    match name {
        AnnotationDefault::NAME => {
            let mut decoded: AnnotationDefault = attribute.decode()?;
            renumber_value(&mut decoded.value, change);
            decoded.encode()
        }
        RuntimeVisibleParameterAnnotations::NAME => {
            let mut decoded: RuntimeVisibleParameterAnnotations = attribute.decode()?;
            decoded.parameters.0.iter_mut().flatten().for_each(|annotation| renumber_annotation(annotation, change));
            decoded.encode()
        }
        RuntimeVisibleTypeAnnotations::NAME => {
            let mut decoded: RuntimeVisibleTypeAnnotations = attribute.decode()?;
            decoded.annotations.iter_mut().for_each(|used| renumber_annotation(&mut used.annotation, change));
            decoded.encode()
        }
        _ => {
            let mut decoded: RuntimeVisibleAnnotations = attribute.decode()?;
            decoded.annotations.iter_mut().for_each(|annotation| renumber_annotation(annotation, change));
            decoded.encode()
        }
    }
}

fn renumber_annotation(annotation: &mut Annotation, change: &mut Renumbering<'_>) {
    change(&mut annotation.descriptor, Reference::AnnotationType);
    for (name, value) in &mut annotation.elements {
        change(name, Reference::Text);
        renumber_value(value, change);
    }
}

/// The reader of class files limits how deep values nest.
fn renumber_value(value: &mut ElementValue, change: &mut Renumbering<'_>) {
    match value {
        ElementValue::Primitive(_, index) => change(index, Reference::Number),
        ElementValue::String(index) => change(index, Reference::Text),
        ElementValue::Class(index) => change(index, Reference::ClassValue),
        ElementValue::Enum { descriptor, name } => {
            change(descriptor, Reference::EnumType);
            change(name, Reference::Text);
        }
        ElementValue::Array(values) => values.iter_mut().for_each(|value| renumber_value(value, change)),
        ElementValue::Annotation(annotation) => renumber_annotation(annotation, change),
    }
}
