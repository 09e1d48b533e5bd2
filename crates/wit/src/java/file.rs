//! One source file: how it spells classes and WIT's types, and what it imports for that.

use std::cell::RefCell;
use std::collections::BTreeMap;

use itertools::Itertools;
use wit_parser::{Function, Type, TypeId};

use super::code::Code;
use super::{HEADER, Source};
use crate::plan::Plan;
use crate::plan::names::Class;
use crate::shape::Shape;

pub struct File<'p> {
    pub plan: &'p Plan,
    pub class: &'p Class,
    /// The classes inside this one, which hide all others of their names.
    pub nested: Vec<String>,
    /// By their simple names.
    imports: RefCell<BTreeMap<String, Class>>,
}

impl<'p> File<'p> {
    pub fn new(plan: &'p Plan, class: &'p Class) -> Self {
        File { plan, class, nested: Vec::new(), imports: RefCell::default() }
    }

    /// The simple name of a class if that is free, and else the qualified one.
    pub fn name(&self, class: &Class) -> String {
        let is_simple = !self.nested.contains(&class.name)
            && (class.package == self.class.package
                || !self.plan.packages.has_class(&self.class.package, &class.name)
                    && self.imports.borrow_mut().entry(class.name.clone()).or_insert_with(|| class.clone()) == class);
        if is_simple { class.name.clone() } else { class.to_string() }
    }

    /// The same for a class that is not generated, such as `java.util.List`.
    pub fn library(&self, qualified: &str) -> String {
        let (package, name) = qualified.rsplit_once('.').expect("it has a package");
        self.name(&Class { package: package.to_owned(), name: name.to_owned() })
    }

    /// The same for a class of `cortado.wit`.
    pub fn support(&self, name: &str) -> String {
        self.library(&format!("cortado.wit.{name}"))
    }

    pub fn class_of(&self, id: TypeId) -> String {
        self.name(&self.plan.classes[&id])
    }

    pub fn ty(&self, ty: Type) -> String {
        let shape = self.plan.shape(ty);
        let generic = |name| format!("{name}<{}>", shape.parts().into_iter().map(|it| self.boxed(Some(it))).join(", "));
        match shape {
            Shape::Primitive(primitive) => primitive.java.to_owned(),
            Shape::String => self.library("java.lang.String"),
            Shape::List(element) => match self.plan.shape(element) {
                Shape::Primitive(primitive) => format!("{}[]", primitive.java),
                _ => generic(self.library("java.util.List")),
            },
            Shape::Map(..) => generic(self.library("java.util.Map")),
            Shape::Option(_) => generic(self.library("java.util.Optional")),
            Shape::Tuple(types) => generic(self.name(&self.plan.tuples[&types.len()])),
            Shape::Result(ok, error) => {
                format!("{}<{}, {}>", self.support("Result"), self.boxed(ok), self.boxed(error))
            }
            Shape::Flags(id, _) => format!("{}<{}>", self.library("java.util.EnumSet"), self.class_of(id)),
            Shape::Record(id, _) | Shape::Variant(id, _) | Shape::Enum(id, _) => self.class_of(id),
            Shape::Own(id) | Shape::Borrow(id) => self.class_of(id),
        }
    }

    /// A type as a type argument.
    pub fn boxed(&self, ty: Option<Type>) -> String {
        match ty.map(|ty| (ty, self.plan.shape(ty))) {
            None => self.library("java.lang.Void"),
            Some((_, Shape::Primitive(primitive))) => self.library(&format!("java.lang.{}", primitive.boxed)),
            Some((ty, _)) => self.ty(ty),
        }
    }

    /// The return type of a function's method.
    pub fn returned(&self, function: &Function) -> String {
        let ty = self.plan.outcomes(function).map_or(function.result, |(ok, _)| ok);
        ty.map_or("void".to_owned(), |ty| self.ty(ty))
    }

    /// The `throws` clause of a function's method, with a space before it.
    pub fn throws(&self, function: &Function) -> String {
        self.plan.outcomes(function).map(|(_, error)| format!(" throws {}", self.exception(error))).unwrap_or_default()
    }

    pub fn exception(&self, error: Option<Type>) -> String {
        match error {
            Some(error) => self.name(&self.plan.exceptions[&self.plan.key(error)].0),
            None => self.support("ResultException"),
        }
    }

    pub fn finish(&self, code: &Code) -> Source {
        let imports = self.imports.borrow();
        let imports = imports.values().filter(|class| class.package != "java.lang").map(|it| format!("import {it};\n"));
        let imports: String = imports.sorted().collect();
        let (path, package) = (format!("{}.java", self.class.internal_name()), &self.class.package);
        let gap = if imports.is_empty() { "" } else { "\n" };
        Source { text: format!("{HEADER}{path}\npackage {package};\n\n{imports}{gap}{}", code.text()), path }
    }
}
