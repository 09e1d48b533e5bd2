//! Answers questions about the classes that events name, from their class files. Names are binary names.

use std::collections::{BTreeSet, VecDeque};

use cortado_classfile::{BaseType, ClassFile, Constant, FieldType, Instruction, MethodDescriptor};
use cortado_classpath::ClassPath;
use cortado_frames::{ClassPathHierarchy, Hierarchy};

use super::event::Site;

pub struct Classes<'a> {
    class_path: &'a ClassPath,
    hierarchy: ClassPathHierarchy<'a>,
}

impl<'a> Classes<'a> {
    pub fn new(class_path: &'a ClassPath) -> Self {
        Self { class_path, hierarchy: ClassPathHierarchy::new(class_path) }
    }

    pub fn exists(&self, name: &str) -> bool {
        self.file(name).is_some()
    }

    pub fn is_jdk(&self, name: &str) -> bool {
        matches!(self.class_path.jdk().find_class(&name.replace('.', "/")), Ok(Some(_)))
    }

    /// The class in which a search finds a method. `parameters` is the part of its descriptor in parentheses.
    pub fn method_holder(&self, start: &str, name: &str, parameters: &str) -> Option<String> {
        let depth = if name == "<init>" { 1 } else { usize::MAX };
        let declares = |class: &&ClassFile<'_>| declares_method(class, name, parameters);
        self.with_supertypes(start).into_iter().take(depth).find(declares).map(binary_name)
    }

    pub fn field_holder(&self, start: &str, name: &str) -> Option<String> {
        self.with_supertypes(start).into_iter().find(|class| declares_field(class, name)).map(binary_name)
    }

    /// Whether the code at a site calls `loadClass` to get this class, and is not waiting for the JVM to resolve it.
    pub fn asks_loader(&self, site: &Site<'_>, name: &str) -> bool {
        let Some(class) = self.file(site.class) else { return false };
        let overloads = class.methods.iter().filter(|method| method.name == site.method);
        let bodies = overloads.filter_map(|method| method.code(&class.pool).ok()?);
        bodies.flat_map(|code| code.instructions().map_while(Result::ok)).any(|(offset, instruction)| {
            let Instruction::Invoke(_, index) = instruction else { return false };
            let is_call = |callee: cortado_classfile::MemberRef<'_>| {
                callee.name == "loadClass" && callee.class.replace('/', ".") != name
            };
            offset == site.offset && class.pool.method_ref(index).is_ok_and(is_call)
        })
    }

    /// The string literals of a class.
    pub fn literals(&self, name: &str) -> Vec<String> {
        let Some(class) = self.file(name) else { return Vec::new() };
        let literal = |(_, constant)| match constant {
            Constant::String(index) => class.pool.utf8(index).ok().map(String::from),
            _ => None,
        };
        class.pool.iter().filter_map(literal).collect()
    }

    /// The class and its superclasses, and then their interfaces, the nearest first.
    pub fn with_supertypes(&self, name: &str) -> Vec<&ClassFile<'_>> {
        let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
        let mut pending: VecDeque<&ClassFile<'_>> = self.file(name).into_iter().collect();
        while let Some(class) = pending.pop_front() {
            if seen.insert(&class.name) {
                found.push(class);
                if let Some(superclass) = class.super_name.as_ref().and_then(|name| self.hierarchy.class(name)) {
                    pending.push_front(superclass);
                }
                pending.extend(class.interfaces.iter().filter_map(|name| self.hierarchy.class(name)));
            }
        }
        found
    }

    pub fn file(&self, name: &str) -> Option<&ClassFile<'_>> {
        let internal_name = name.replace('.', "/");
        self.hierarchy.class(&internal_name).filter(|class| !name.contains('/') && class.name == internal_name)
    }
}

pub fn declares_method(class: &ClassFile<'_>, name: &str, parameters: &str) -> bool {
    class.methods.iter().any(|method| method.name == name && method.descriptor.starts_with(parameters))
}

pub fn declares_field(class: &ClassFile<'_>, name: &str) -> bool {
    class.fields.iter().any(|field| field.name == name)
}

pub fn binary_name(class: &ClassFile<'_>) -> String {
    class.name.replace('/', ".")
}

/// The names of the types in the part of a method's descriptor that is in parentheses.
pub fn parameter_names(parameters: &str) -> Option<Vec<String>> {
    let descriptor = format!("{parameters}V");
    Some(MethodDescriptor::parse(&descriptor).ok()?.parameters().map(type_name).collect())
}

/// As `Class.getTypeName` gives it.
pub fn type_name(field_type: FieldType<'_>) -> String {
    let element = match field_type.base {
        BaseType::Primitive(primitive) => primitive.name().to_owned(),
        BaseType::Class(name) => name.replace('/', "."),
    };
    element + &"[]".repeat(field_type.dimensions.into())
}
