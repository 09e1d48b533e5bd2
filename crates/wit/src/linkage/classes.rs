//! What the class files of a program say about bindings.

use cortado_classfile::attribute::{Annotation, ElementValue};
use cortado_classfile::{Attributes, ClassFile, ConstantPool, Loadable};
use cortado_classpath::ClassPath;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use crate::error::Error;

const BINDINGS: &str = "Lcortado/wit/Bindings;";
const CORE_EXPORT: &str = "Lcortado/wit/Bindings$Export;";
const EXPORTED: &str = "Lcortado/wit/Exported;";

/// All names are internal ones. A class that cannot be read counts as absent: the linker reports it if it is needed.
pub struct Classes<'a> {
    class_path: &'a ClassPath,
    /// The classes of the inputs.
    pub inputs: IndexMap<String, ClassFile<'a>>,
}

/// The annotation `Bindings`.
pub struct Stamp {
    pub revision: i32,
    pub of: String,
    pub items: Vec<String>,
}

impl<'a> Classes<'a> {
    pub fn scan(class_path: &'a ClassPath) -> Result<Self, Error> {
        let read = |name: String| Some((name.clone(), parse(class_path, &name)?));
        let inputs: Vec<_> = class_path.input_classes()?.into_par_iter().filter_map(read).collect();
        Ok(Classes { class_path, inputs: inputs.into_iter().collect() })
    }

    /// The classes with the annotation `Exported`.
    pub fn marked(&self) -> impl Iterator<Item = &ClassFile<'a>> {
        self.inputs.values().filter(|file| annotation(&file.attributes, &file.pool, EXPORTED).is_some())
    }

    pub fn stamp(&self, class: &str) -> Option<Stamp> {
        let ClassFile { attributes, pool, .. } = self.inputs.get(class)?;
        let stamp = annotation(attributes, pool, BINDINGS)?;
        let &ElementValue::Primitive(_, revision) = stamp.element(pool, "revision")? else { return None };
        let Loadable::Int(revision) = pool.loadable(revision).ok()? else { return None };
        let ElementValue::Array(pieces) = stamp.element(pool, "items")? else { return None };
        let lines: String = pieces.iter().filter_map(|piece| Some(string(piece, pool)? + "\n")).collect();
        let items = lines.replace("\\\n", "").lines().map(str::to_owned).collect();
        Some(Stamp { revision, of: string(stamp.element(pool, "of")?, pool)?, items })
    }

    /// The names and the methods of a glue class's core exports.
    pub fn core_exports(&self, class: &str) -> Option<impl Iterator<Item = (String, String)>> {
        let ClassFile { name, pool, methods, .. } = self.inputs.get(class)?;
        Some(methods.iter().filter_map(move |method| {
            let symbol = string(annotation(&method.attributes, pool, CORE_EXPORT)?.element(pool, "value")?, pool)?;
            Some((symbol, format!("{name}.{}{}", method.name, method.descriptor)))
        }))
    }

    /// A class, and all of its supertypes that are among the inputs.
    pub fn hierarchy(&self, class: &str) -> Vec<&ClassFile<'a>> {
        let (mut names, mut files, mut done) = (IndexSet::from([class]), Vec::new(), 0);
        while let Some(&name) = names.get_index(done) {
            if let Some(file) = self.inputs.get(name) {
                names.extend(file.super_name.iter().chain(&file.interfaces).map(|name| &**name));
                files.push(file);
            }
            done += 1;
        }
        files
    }

    pub fn is_subtype(&self, class: &str, interface: &str) -> bool {
        self.hierarchy(class).iter().any(|file| file.interfaces.iter().any(|name| name == interface))
    }

    /// The superclasses that are not among the inputs, and so are the JDK's.
    pub fn library_superclasses(&self, class: &str) -> Vec<ClassFile<'a>> {
        let names = self.hierarchy(class).into_iter().filter_map(|file| file.super_name.as_deref());
        let first = names.filter(|&name| !self.inputs.contains_key(name)).map(|name| parse(self.class_path, name));
        let next = |file: &ClassFile<'a>| parse(self.class_path, file.super_name.as_deref()?);
        first.flat_map(|file| std::iter::successors(file, next)).collect()
    }
}

/// A class's name in Java.
pub fn java_name(internal: &str) -> String {
    internal.replace('/', ".")
}

fn parse<'a>(class_path: &'a ClassPath, name: &str) -> Option<ClassFile<'a>> {
    ClassFile::parse(class_path.find_class(name).ok()??.bytes).ok().filter(|file| file.name == name)
}

fn annotation(attributes: &Attributes<'_>, pool: &ConstantPool<'_>, descriptor: &str) -> Option<Annotation> {
    attributes.annotations(pool).ok()?.into_iter().find(|it| pool.utf8(it.descriptor).is_ok_and(|it| it == descriptor))
}

fn string(value: &ElementValue, pool: &ConstantPool<'_>) -> Option<String> {
    if let &ElementValue::String(index) = value { pool.utf8(index).ok().map(String::from) } else { None }
}
