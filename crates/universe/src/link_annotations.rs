//! Reads the annotations of `cortado.runtime.link`, by which the runtime tells the linker what to do.

use cortado_abi::LINK_ANNOTATION_PREFIX;
use cortado_classfile::attribute::{Annotation, ElementValue};
use cortado_classfile::{Attributes, ConstantPool, Loadable};

use crate::error::Fallible;
use crate::settings::Settings;

bitflags::bitflags! {
    /// The runtime's marker annotations. Each flag is an annotation's name in capitals.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Tags: u8 {
        const INLINE = 1;
        const FOLD = 1 << 1;
        const CACHE = 1 << 2;
        const RUNTIMEONLY = 1 << 3;
        const FROZEN = 1 << 4;
        const WITHCALLER = 1 << 5;
        const COLD = 1 << 6;
        const NOTESARGUMENTS = 1 << 7;
    }
}

/// The runtime's annotations on a class or member.
pub(crate) struct LinkAnnotations<'p, 'a> {
    pool: &'p ConstantPool<'a>,
    annotations: Vec<(String, Annotation)>,
}

impl<'p, 'a> LinkAnnotations<'p, 'a> {
    pub fn read(attributes: &Attributes<'a>, pool: &'p ConstantPool<'a>) -> Fallible<Self> {
        let ours = attributes.annotations(pool)?.into_iter().filter_map(|annotation| {
            let descriptor = pool.utf8(annotation.descriptor).ok()?;
            Some((descriptor.strip_prefix(LINK_ANNOTATION_PREFIX)?.strip_suffix(';')?.to_owned(), annotation))
        });
        Ok(LinkAnnotations { pool, annotations: ours.collect() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.annotations.iter().any(|(have, _)| have == name)
    }

    fn element(&self, name: &str, element: &str) -> Option<&ElementValue> {
        self.annotations.iter().find(|(have, _)| have == name)?.1.element(self.pool, element)
    }

    pub fn text(&self, name: &str, element: &str) -> Option<String> {
        self.string(self.element(name, element)?)
    }

    pub fn texts(&self, name: &str, element: &str) -> Vec<String> {
        let Some(ElementValue::Array(values)) = self.element(name, element) else { return Vec::new() };
        values.iter().filter_map(|value| self.string(value)).collect()
    }

    fn string(&self, value: &ElementValue) -> Option<String> {
        let ElementValue::String(index) = value else { return None };
        self.pool.utf8(*index).ok().map(String::from)
    }

    pub fn number(&self, name: &str, element: &str) -> Option<i32> {
        let ElementValue::Primitive(_, index) = self.element(name, element)? else { return None };
        let Ok(Loadable::Int(number)) = self.pool.loadable(*index) else { return None };
        Some(number)
    }

    pub fn applies_to(&self, jdk: u16) -> bool {
        (self.number("Jdk", "since").unwrap_or(0)..=self.number("Jdk", "until").unwrap_or(i32::MAX))
            .contains(&jdk.into())
    }

    pub fn suits(&self, settings: &Settings<'_>) -> bool {
        let conditions = [
            ("WithThreads", settings.has_threads),
            ("WithoutThreads", !settings.has_threads),
            ("ForSpeed", !settings.is_compact),
            ("ForComponents", settings.is_component),
            ("ForDefinedClasses", settings.defines_classes),
        ];
        conditions.into_iter().all(|(annotation, holds)| holds || !self.has(annotation))
    }

    pub fn tags(&self) -> Tags {
        self.annotations.iter().filter_map(|(name, _)| Tags::from_name(&name.to_uppercase())).collect()
    }
}
