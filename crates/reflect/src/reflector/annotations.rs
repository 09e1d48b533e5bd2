//! Annotations stay the bytes of their attributes, which the JDK parses at run time. It then needs the constants that
//! they refer to, the classes that they name, and for each annotation type its methods and a proxy class.

use cortado_abi::{self as abi, MemberKind};
use cortado_classfile::attribute::{
    Annotation, AnnotationDefault, ElementValue, RuntimeVisibleAnnotations, RuntimeVisibleParameterAnnotations,
    RuntimeVisibleTypeAnnotations,
};
use cortado_classfile::{Attribute, Attributes, ClassFlags, ConstantPool, Loadable};
use cortado_image::objects;
use cortado_ir::{ClassId, Constant};
use cortado_universe::{Error, class_names};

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
        let references = references(attribute, name).map_err(|error| unit.error(error))?;
        self.keep_constants(class, &unit.file.pool, &references)?;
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
        Ok(objects::byte_array(self.universe, attribute.data.to_vec()))
    }

    fn class_at(&mut self, pool: &ConstantPool<'_>, descriptor: u16) -> Option<ClassId> {
        self.universe.described_class(class_names(&pool.utf8(descriptor).ok()?).first()?)
    }

    fn prepare_annotation_type(&mut self, class: ClassId) -> Result<(), Error> {
        let is_annotation = self.universe.classes[class].flags.contains(ClassFlags::ANNOTATION | ClassFlags::INTERFACE);
        if is_annotation && self.reflection.annotation_types.insert(class) {
            self.expose(class, MemberKind::Method, None, false, Asker::Code)?;
            self.define_proxy(&[class])?;
        }
        Ok(())
    }

    /// Adds constants to the class's `annotationConstants`: a text as a string, and a number as an `int[]` of its low
    /// and high bits.
    fn keep_constants(
        &mut self,
        class: ClassId,
        pool: &ConstantPool<'_>,
        used: &[(u16, Reference)],
    ) -> Result<(), Error> {
        let mut kept = self.reflection.pools.remove(&class).unwrap_or_default();
        let mut has_grown = false;
        for &(index, reference) in used {
            let slot = usize::from(index);
            kept.resize(kept.len().max(slot + 1), Constant::Null);
            if kept[slot] == Constant::Null {
                has_grown = true;
                kept[slot] = match reference {
                    Reference::Number => bits(pool, index).map_or(Constant::Null, |bits| {
                        objects::int_array(self.universe, [bits as i32, (bits >> 32) as i32])
                    }),
                    // A string in an annotation is a literal, since it may name a class, a member or a resource.
                    Reference::Text => {
                        let text = pool
                            .utf16(index)
                            .ok()
                            .map(|units| self.image.literal(self.universe, &units))
                            .transpose()?;
                        if let Some(text) = text.filter(|_| self.universe.program[class].is_on_class_path) {
                            self.image.note_application_constant(text);
                        }
                        text.into()
                    }
                    _ => pool.utf8(index).ok().map(|text| self.image.symbol(self.universe, &text)).transpose()?.into(),
                };
            }
        }
        if has_grown {
            let array = objects::reference_array(self.universe, ClassId::OBJECT, &kept)?;
            self.update_mirror(class, abi::class::ANNOTATION_CONSTANTS, Constant::Object(array))?;
        }
        self.reflection.pools.insert(class, kept);
        Ok(())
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

fn references(attribute: Attribute<'_>, name: &str) -> cortado_classfile::Result<Vec<(u16, Reference)>> {
    let nested = |annotations: Vec<Annotation>| annotations.into_iter().map(ElementValue::Annotation).collect();
    let mut work: Vec<ElementValue> = match name {
        "AnnotationDefault" => vec![attribute.decode::<AnnotationDefault>()?.value],
        "RuntimeVisibleParameterAnnotations" => {
            nested(attribute.decode::<RuntimeVisibleParameterAnnotations>()?.parameters.0.concat())
        }
        "RuntimeVisibleTypeAnnotations" => {
            let uses = attribute.decode::<RuntimeVisibleTypeAnnotations>()?.annotations;
            nested(uses.into_iter().map(|used| used.annotation).collect())
        }
        _ => nested(attribute.decode::<RuntimeVisibleAnnotations>()?.annotations),
    };
    let mut found = Vec::new();
    while let Some(value) = work.pop() {
        match value {
            ElementValue::Primitive(_, index) => found.push((index, Reference::Number)),
            ElementValue::String(index) => found.push((index, Reference::Text)),
            ElementValue::Class(index) => found.push((index, Reference::ClassValue)),
            ElementValue::Enum { descriptor, name } => {
                found.extend([(descriptor, Reference::EnumType), (name, Reference::Text)])
            }
            ElementValue::Array(values) => work.extend(values),
            ElementValue::Annotation(Annotation { descriptor, elements }) => {
                found.push((descriptor, Reference::AnnotationType));
                found.extend(elements.iter().map(|&(name, _)| (name, Reference::Text)));
                work.extend(elements.into_iter().map(|(_, value)| value));
            }
        }
    }
    Ok(found)
}
