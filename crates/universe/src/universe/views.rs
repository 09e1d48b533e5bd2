//! Views: the subclasses of `JsValue`, whose native methods stand for the members of JavaScript objects.

use cortado_abi as abi;
use cortado_classfile::attribute::ElementValue;
use cortado_classfile::{Attributes, ClassFlags, MethodFlags};
use cortado_ir::{ClassId, MethodId};

use super::Universe;
use crate::error::Fallible;
use crate::info::{Foreign, Member, Source};
use crate::unit::Unit;

impl<'a> Universe<'a> {
    /// The loaded views, each after its superclass. The first is `JsValue` itself.
    pub fn views(&self) -> &[ClassId] {
        &self.views
    }

    pub fn is_view(&self, class: ClassId) -> bool {
        self.views.first().is_some_and(|&root| self.program.is_subtype(class, root))
    }

    /// Lists a newly loaded class if it is a view.
    pub(super) fn note_view(&mut self, class: ClassId, unit: &Unit<'a>) -> Fallible<()> {
        if &*self.program[class].name != abi::js_value::CLASS && !self.is_view(class) {
            return Ok(());
        }
        // An object may get a new instance of its view each time that it crosses.
        if let Some(&field) = self.program[class].fields.first() {
            let name = &self.program[field].name;
            return Err(unit.error(format!("a view of a JavaScript object cannot have the field {name}")).into());
        }
        if unit.file.flags.contains(ClassFlags::ABSTRACT) {
            return Err(unit.error("a view of a JavaScript object cannot be abstract").into());
        }
        self.views.push(class);
        Ok(())
    }

    /// The path in the `@JsClass` of a view.
    pub fn javascript_class(&self, view: ClassId) -> Option<String> {
        let unit = self.classes[view].unit.as_ref()?;
        annotation_value(unit, unit.file.attributes, abi::js_class::CLASS)
    }

    /// The value of an annotation, if the method has it. It is empty if the annotation gives none.
    pub fn view_annotation(&self, method: MethodId, annotation: &str) -> Option<String> {
        let unit = self.classes[self.program[method].class].unit.as_ref()?;
        annotation_value(unit, self.declaration(Member::Method(method)).1, annotation)
    }

    /// The static method that stands for `new` with this constructor, if that has `@JsConstructor`.
    pub(super) fn view_factory(&mut self, constructor: MethodId) -> Fallible<Option<MethodId>> {
        let class = self.program[constructor].class;
        if !self.is_view(class) || self.view_annotation(constructor, abi::js_constructor::CLASS).is_none() {
            return Ok(None);
        }
        if !self.view_factories.contains_key(&constructor) {
            let result = format!("){}", self.descriptor_of(class));
            let descriptor = self.program[constructor].descriptor.replace(")V", &result);
            let source = Source::Foreign(Foreign::ViewMember(constructor));
            let factory = self.define_unlisted(class, ("new", &descriptor), MethodFlags::STATIC, source)?;
            self.view_factories.insert(constructor, factory);
        }
        Ok(self.view_factories.get(&constructor).copied())
    }
}

fn annotation_value<'a>(unit: &Unit<'a>, attributes: Attributes<'a>, class: &str) -> Option<String> {
    let (pool, descriptor) = (&unit.file.pool, format!("L{class};"));
    let annotations = attributes.annotations(pool).ok()?;
    let annotation = annotations.iter().find(|it| pool.utf8(it.descriptor).is_ok_and(|name| name == descriptor))?;
    match annotation.element(pool, "value") {
        Some(&ElementValue::String(index)) => pool.utf8(index).ok().map(String::from),
        _ => Some(String::new()),
    }
}
