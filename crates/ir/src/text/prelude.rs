//! The classes that every program has, and that a text therefore need not declare.

use crate::{Class, ClassId, Kind, Program, Shape};

/// A program with only the classes of [`ClassId`]'s constants, in their order.
pub fn empty_program() -> Program {
    let mut program = Program::default();
    add_class(&mut program, "java/lang/Object", Shape::Instance, None, &[]);
    for kind in Kind::PRIMITIVES.map(Some).into_iter().chain([None]) {
        add_class(&mut program, kind.map_or("void", Kind::name), Shape::Primitive(kind), None, &[]);
    }
    for name in ["java/lang/Cloneable", "java/io/Serializable"] {
        add_class(&mut program, name, Shape::Interface, Some(ClassId::OBJECT), &[]);
    }
    for kind in Kind::PRIMITIVES.into_iter().chain([Kind::Reference]) {
        add_array(&mut program, ClassId::of(kind), kind);
    }
    program
}

pub fn is_predeclared(class: ClassId) -> bool {
    class <= ClassId::array_of(Kind::Reference)
}

pub fn add_class(
    program: &mut Program,
    name: &str,
    shape: Shape,
    superclass: Option<ClassId>,
    interfaces: &[ClassId],
) -> ClassId {
    let class = Class::new(program, name, shape, superclass, interfaces);
    program.classes.push(class)
}

/// `kind` is how the component is stored.
pub fn add_array(program: &mut Program, component: ClassId, kind: Kind) -> ClassId {
    let name = match program[component].shape {
        Shape::Primitive(_) => format!("[{}", kind.letter()),
        Shape::Array { .. } => format!("[{}", program[component].name),
        Shape::Instance | Shape::Interface => format!("[L{};", program[component].name),
    };
    let interfaces = [ClassId::CLONEABLE, ClassId::SERIALIZABLE];
    add_class(program, &name, Shape::Array { component, kind }, Some(ClassId::OBJECT), &interfaces)
}
