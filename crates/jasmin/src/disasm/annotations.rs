//! Prints annotations: on declarations, on parameters and on types.

use cortado_classfile::attribute::{
    Annotation, AnnotationDefault, ElementValue, ParameterAnnotations, RuntimeInvisibleAnnotations,
    RuntimeInvisibleParameterAnnotations, RuntimeInvisibleTypeAnnotations, RuntimeVisibleAnnotations,
    RuntimeVisibleParameterAnnotations, RuntimeVisibleTypeAnnotations, TypeAnnotation, TypeTarget,
};
use cortado_classfile::{Method, MethodDescriptor};

use super::Printer;
use super::attributes::Table;
use super::labels::Labels;
use crate::syntax::{ARGUMENT_STEP, Expected, FIRST_CODE_TARGET, PATH_STEPS, TYPE_TARGETS};

impl<'a> Printer<'a> {
    pub(super) fn annotations(&mut self, table: &mut Table<'a>) {
        let visible = self.take_if(table, |all: &RuntimeVisibleAnnotations| are_regular(&all.annotations));
        let invisible = self.take_if(table, |all: &RuntimeInvisibleAnnotations| are_regular(&all.annotations));
        for annotation in visible.iter().flat_map(|all| &all.annotations) {
            self.line(".annotation visible").annotation(annotation);
        }
        for annotation in invisible.iter().flat_map(|all| &all.annotations) {
            self.line(".annotation invisible").annotation(annotation);
        }
        let on_types = self.take_type_annotations(table, false);
        self.type_annotations(&on_types, &Labels::default());
    }

    pub(super) fn method_annotations(&mut self, method: &Method<'a>, table: &mut Table<'a>) {
        let accept = |parameters: &ParameterAnnotations| parameters.0.iter().all(|each| are_regular(each));
        if let Some(all) = self.take_if(table, |all: &RuntimeVisibleParameterAnnotations| accept(&all.parameters)) {
            self.parameter_annotations(method, ".annotation visibleparam", &all.parameters.0);
        }
        if let Some(all) = self.take_if(table, |all: &RuntimeInvisibleParameterAnnotations| accept(&all.parameters)) {
            self.parameter_annotations(method, ".annotation invisibleparam", &all.parameters.0);
        }
        if let Some(default) = self.take_if(table, |default: &AnnotationDefault| is_regular(&default.value)) {
            self.out.line(".annotation default").indent().continued_line();
            self.element_value(&default.value);
            self.out.outdent().line(".end annotation");
        }
    }

    fn parameter_annotations(&mut self, method: &Method<'a>, directive: &str, parameters: &[Vec<Annotation>]) {
        let declared = MethodDescriptor::parse(&method.descriptor).map(|descriptor| descriptor.parameters().count());
        let is_spelled_out = self.text_at(method.name_index).and(self.text_at(method.descriptor_index)).is_some();
        if !is_spelled_out || declared != Ok(parameters.len()) || parameters.iter().all(Vec::is_empty) {
            self.out.line(directive).glue("s").number(parameters.len());
        }
        for (position, annotations) in parameters.iter().enumerate() {
            for annotation in annotations {
                self.out.line(directive).number(position + 1);
                self.annotation(annotation);
            }
        }
    }

    /// Each type annotation with its directive. One whose target is on the wrong side of `Code` has no directive.
    pub(super) fn take_type_annotations(
        &self,
        table: &mut Table<'a>,
        in_code: bool,
    ) -> Vec<(&'static str, TypeAnnotation)> {
        let accept = |all: &[TypeAnnotation]| {
            all.iter().all(|each| {
                (each.target_type >= FIRST_CODE_TARGET) == in_code
                    && each
                        .path
                        .iter()
                        .all(|step| step.kind == ARGUMENT_STEP || (step.kind < ARGUMENT_STEP && step.argument == 0))
                    && has_regular_values(&each.annotation)
            })
        };
        let visible = self.take_if(table, |all: &RuntimeVisibleTypeAnnotations| accept(&all.annotations));
        let invisible = self.take_if(table, |all: &RuntimeInvisibleTypeAnnotations| accept(&all.annotations));
        let visible = visible.into_iter().flat_map(|all| all.annotations).map(|each| (".annotation visibletype", each));
        let invisible = invisible.into_iter().flat_map(|all| all.annotations);
        visible.chain(invisible.map(|each| (".annotation invisibletype", each))).collect()
    }

    pub(super) fn type_annotations(&mut self, annotations: &[(&str, TypeAnnotation)], labels: &Labels) {
        for (directive, TypeAnnotation { target_type, target, path, annotation }) in annotations {
            let keyword = TYPE_TARGETS.iter().find(|(_, number)| number == target_type).map_or("", |(word, _)| word);
            self.out.line(directive).word(keyword);
            self.type_target(target, labels);
            if !path.is_empty() {
                self.out.word("path");
            }
            for step in path {
                self.out.word(PATH_STEPS[usize::from(step.kind)]);
                if step.kind == ARGUMENT_STEP {
                    self.out.number(step.argument);
                }
            }
            self.annotation(annotation);
        }
    }

    fn type_target(&mut self, target: &TypeTarget, labels: &Labels) {
        match *target {
            TypeTarget::Empty => {}
            TypeTarget::Parameter(position) => _ = self.out.number(position),
            TypeTarget::Bound(parameter, bound) => _ = self.out.number(parameter).number(bound),
            TypeTarget::Index(index) => _ = self.out.number(index),
            TypeTarget::Offset(offset) => _ = self.place(labels, offset.into()),
            TypeTarget::Argument(offset, position) => _ = self.place(labels, offset.into()).out.number(position),
            TypeTarget::Variable(ref ranges) => {
                for range in ranges {
                    self.out.number(range.slot);
                    self.range(labels, range.start, range.length);
                }
            }
        }
    }

    fn annotation(&mut self, annotation: &Annotation) {
        self.annotation_type(annotation.descriptor).elements(annotation);
    }

    /// The assembler takes a bare word without the final `;` for a class name.
    fn annotation_type(&mut self, index: u16) -> &mut Self {
        match self.text_at(index) {
            Some(text) if !text.ends_with(b";") => _ = self.out.quoted(text),
            _ => _ = self.descriptor(index),
        }
        self
    }

    fn elements(&mut self, annotation: &Annotation) {
        let interface = self.text_at(annotation.descriptor).unwrap_or_default();
        self.out.indent();
        for &(name, ref value) in &annotation.elements {
            self.out.continued_line();
            self.spell(name, self.text_at(name), |this, name| {
                this.out.name(&this.names.member_of_type(interface, name, b"()"));
            });
            self.element_value(value);
        }
        self.out.outdent().line(".end annotation");
    }

    /// `TAG [TYPE] = VALUE...`
    fn element_value(&mut self, value: &ElementValue) {
        let (prefix, items) = match value {
            ElementValue::Array(items) => ("[", items.as_slice()),
            single => ("", std::slice::from_ref(single)),
        };
        self.out.word(prefix);
        if let Some((tag, descriptor)) = items.first().and_then(item_type) {
            self.out.glue(char::from(tag).encode_utf8(&mut [0; 4]));
            if let Some(descriptor) = descriptor {
                self.annotation_type(descriptor);
            }
        }
        self.out.word("=");
        for (position, item) in items.iter().enumerate() {
            match *item {
                ElementValue::Primitive(primitive, index) => {
                    _ = self.loadable(index, Expected::Value(primitive.kind()))
                }
                ElementValue::String(index) | ElementValue::Enum { name: index, .. } => _ = self.string(index),
                ElementValue::Class(index) => _ = self.signature(index),
                ElementValue::Annotation(ref nested) => {
                    if position > 0 {
                        self.out.continued_line();
                    }
                    self.out.word(".annotation");
                    self.elements(nested);
                }
                ElementValue::Array(_) => unreachable!("a regular value holds no array of arrays"),
            }
        }
    }
}

/// The tag and type that all items of an array share.
fn item_type(value: &ElementValue) -> Option<(u8, Option<u16>)> {
    Some(match value {
        ElementValue::Primitive(primitive, _) => (primitive.letter(), None),
        ElementValue::String(_) => (b's', None),
        ElementValue::Class(_) => (b'c', None),
        ElementValue::Enum { descriptor, .. } => (b'e', Some(*descriptor)),
        ElementValue::Annotation(annotation) => (b'@', Some(annotation.descriptor)),
        ElementValue::Array(_) => return None,
    })
}

/// Jasmin, like Java, can say only arrays that have one dimension and one type of item.
fn is_regular(value: &ElementValue) -> bool {
    match value {
        ElementValue::Annotation(annotation) => has_regular_values(annotation),
        ElementValue::Array(items) => items
            .iter()
            .all(|item| item_type(item).is_some() && item_type(item) == item_type(&items[0]) && is_regular(item)),
        _ => true,
    }
}

fn has_regular_values(annotation: &Annotation) -> bool {
    annotation.elements.iter().all(|(_, value)| is_regular(value))
}

fn are_regular(annotations: &[Annotation]) -> bool {
    annotations.iter().all(has_regular_values)
}
