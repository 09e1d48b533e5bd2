//! Reads the recorder's `@Before` annotations, which say which of the JDK's methods call each hook.

use cortado_classfile::attribute::ElementValue;
use cortado_classfile::{BaseType, ClassFile, FieldType, Kind, MemberRef, Method, MethodDescriptor, MethodFlags};

/// The class files compiled from `java/`.
pub const CLASSES: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));

const ANNOTATION: &str = "Lcortado/record/Before;";
const ANY_REFERENCE: FieldType<'_> = FieldType { dimensions: 0, base: BaseType::Class("java/lang/Object") };

pub struct Hook<'a> {
    pub callee: MemberRef<'a>,
    pub target_class: String,
    pub target_method: String,
}

/// One hook for each name that an annotation lists.
pub fn declared_in<'a>(class: &ClassFile<'a>) -> Vec<Hook<'a>> {
    let text = |value: &ElementValue| match value {
        ElementValue::String(index) => class.pool.utf8(*index).expect("javac wrote it").into_owned(),
        _ => unreachable!("the elements of the annotation are strings"),
    };
    let mut hooks = Vec::new();
    for method in &class.methods {
        let annotations = method.attributes.annotations(&class.pool).expect("javac wrote it");
        let mut ours = annotations.iter().filter(|it| class.pool.utf8(it.descriptor).is_ok_and(|it| it == ANNOTATION));
        let Some(annotation) = ours.next() else { continue };
        let [target, names] = ["type", "methods"].map(|name| annotation.element(&class.pool, name));
        let (Some(target), Some(ElementValue::Array(names))) = (target, names) else {
            unreachable!("the annotation has no defaults")
        };
        let (name, descriptor) = (method.name.clone(), method.descriptor.clone());
        let callee = MemberRef { class: class.name.clone(), name, descriptor, is_interface: false };
        let hook = |name| Hook { callee: callee.clone(), target_class: text(target), target_method: text(name) };
        hooks.extend(names.iter().map(hook));
    }
    hooks
}

impl Hook<'_> {
    pub fn parameters(&self) -> impl Iterator<Item = FieldType<'_>> {
        MethodDescriptor::parse(&self.callee.descriptor).expect("javac wrote it").parameters()
    }

    /// Whether a method of the target class has code, the right name, and first operands that the hook can take.
    pub fn applies_to(&self, class: &ClassFile<'_>, method: &Method<'_>) -> bool {
        let has_code = !method.flags.intersects(MethodFlags::NATIVE | MethodFlags::ABSTRACT);
        let Ok(descriptor) = MethodDescriptor::parse(&method.descriptor) else { return false };
        let receiver = FieldType { dimensions: 0, base: BaseType::Class(&class.name) };
        let mut operands = passes_receiver(method).then_some(receiver).into_iter().chain(descriptor.parameters());
        let fits = |parameter, operand: FieldType<'_>| {
            parameter == operand || parameter == ANY_REFERENCE && operand.kind() == Kind::Reference
        };
        has_code
            && method.name == self.target_method
            && self.parameters().all(|parameter| operands.next().is_some_and(|operand| fits(parameter, operand)))
    }
}

/// The local variable that holds a hook's first argument.
pub fn first_slot(method: &Method<'_>) -> u16 {
    u16::from(method.name == "<init>")
}

fn passes_receiver(method: &Method<'_>) -> bool {
    !method.flags.contains(MethodFlags::STATIC) && first_slot(method) == 0
}
