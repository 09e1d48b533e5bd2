//! Finds the annotations of `cortado.annotation`, and JWebAssembly's of the same names, in all classes of the inputs.

use cortado_abi::{self as abi, Signature};
use cortado_classfile::attribute::{Annotation, ElementValue};
use cortado_classfile::{Attributes, ClassFile, ConstantPool, Loadable, MethodFlags};
use cortado_classpath::ClassPath;
use cranelift_entity::{PrimaryMap, entity_impl};
use rayon::prelude::*;

use crate::error::Error;
use crate::jwebassembly::is_jdk_8_patch;

const PACKAGES: [&str; 2] = ["Lcortado/annotation/", "Lde/inetsoftware/jwebassembly/api/annotation/"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeclarationId(u32);
entity_impl!(DeclarationId);

pub type Declarations = PrimaryMap<DeclarationId, Declaration>;

/// One annotation, with the class or method that has it.
#[derive(Clone)]
pub struct Declaration {
    pub class: String,
    pub method: Option<Annotated>,
    pub directive: Directive,
}

#[derive(Clone)]
pub struct Annotated {
    pub name: String,
    pub descriptor: String,
    pub is_static: bool,
}

#[derive(Clone)]
pub enum Directive {
    /// Has the export's name, unless that is the default.
    Export(Option<String>),
    Import {
        module: String,
        name: String,
        js: Option<String>,
        is_async: bool,
    },
    /// The exported method, or each method of the exported class, returns a promise.
    Async,
    /// A method that JWebAssembly's `Import` lists among its `callbacks`.
    Callback(String),
    Replace(String),
    Partial(String),
    /// The method's body, as WebAssembly text.
    Text(String),
    /// The class extends `JsValue`, which needs no annotation.
    View,
}

impl Declaration {
    /// Such as `a.B.m(I)V`, or `a.B`.
    pub fn subject(&self) -> String {
        subject(&self.class, self.method.as_ref())
    }

    pub fn error(&self, problem: impl ToString) -> Error {
        Error::Class { origin: self.subject(), problem: problem.to_string() }
    }
}

fn subject(class: &str, method: Option<&Annotated>) -> String {
    let member = method.map(|method| format!(".{}{}", method.name, method.descriptor));
    class.replace('/', ".") + &member.unwrap_or_default()
}

/// Collects the declarations of all input classes. An unreadable class is skipped, since it is an error only if the
/// program needs it.
pub(crate) fn scan(class_path: &ClassPath) -> Result<Declarations, Error> {
    let of_class = |name: &String| {
        let file = ClassFile::parse(class_path.find_class(name).ok()??.bytes).ok()?;
        (file.name == **name).then(|| declarations(&file))
    };
    let found: Vec<_> =
        class_path.input_classes()?.par_iter().filter(|name| !is_jdk_8_patch(name)).filter_map(of_class).collect();
    Ok(found.into_iter().collect::<Result<Vec<_>, _>>()?.concat().into())
}

fn declarations(file: &ClassFile<'_>) -> Result<Vec<Declaration>, Error> {
    let mut found = Vec::new();
    if file.super_name.as_deref() == Some(abi::js_value::CLASS) {
        found.push(Declaration { class: file.name.to_string(), method: None, directive: Directive::View });
    }
    // javac copies a method's annotations to its bridges.
    let methods = file.methods.iter().filter(|method| !method.flags.contains(MethodFlags::BRIDGE));
    for (member, attributes) in [(None, &file.attributes)].into_iter().chain(methods.map(|m| (Some(m), &m.attributes)))
    {
        let refused = |error| Error::Class { origin: subject(&file.name, None), problem: format!("{error}") };
        for (kind, annotation) in our_annotations(attributes, &file.pool).map_err(refused)? {
            let method = member.map(|member| Annotated {
                name: member.name.to_string(),
                descriptor: member.descriptor.to_string(),
                is_static: member.flags.contains(MethodFlags::STATIC),
            });
            let directives = directives(file, method.as_ref(), &kind, &annotation).map_err(|problem| Error::Class {
                origin: subject(&file.name, method.as_ref()),
                problem: format!("@{kind} {problem}"),
            })?;
            let declare = |directive| Declaration { class: file.name.to_string(), method: method.clone(), directive };
            found.extend(directives.into_iter().map(declare));
        }
    }
    Ok(found)
}

/// The annotations of [`PACKAGES`], each with its simple name. As on a JVM, a malformed attribute is ignored.
fn our_annotations(
    attributes: &Attributes<'_>,
    pool: &ConstantPool<'_>,
) -> cortado_classfile::Result<Vec<(String, Annotation)>> {
    let named = |annotation: Annotation| {
        let descriptor = pool.utf8(annotation.descriptor).ok()?;
        let name = PACKAGES.iter().find_map(|package| descriptor.strip_prefix(package))?.strip_suffix(';')?;
        Some((name.to_owned(), annotation))
    };
    match attributes.annotations(pool) {
        Err(error) if error.is_past_limit() => Err(error),
        annotations => Ok(annotations.unwrap_or_default().into_iter().filter_map(named).collect()),
    }
}

fn directives(
    file: &ClassFile<'_>,
    method: Option<&Annotated>,
    kind: &str,
    annotation: &Annotation,
) -> Result<Vec<Directive>, String> {
    let string = |value: &ElementValue| match value {
        ElementValue::String(index) => file.pool.utf8(*index).ok().filter(|text| !text.is_empty()).map(String::from),
        _ => None,
    };
    let element = |name| annotation.element(&file.pool, name).and_then(string);
    let value = || element("value").ok_or("needs a value");
    let static_method = || method.filter(|method| method.is_static).ok_or("needs a static method");
    let is_async = matches!(annotation.element(&file.pool, "async"),
        Some(&ElementValue::Primitive(_, index)) if matches!(file.pool.loadable(index), Ok(Loadable::Int(1))));
    Ok(match kind {
        "Export" if is_async && method.is_some_and(|method| !method.is_static) => vec![Directive::Async],
        "Export" if is_async => vec![Directive::Export(element("name")), Directive::Async],
        "Export" if method.is_some_and(|method| !method.is_static) => {
            return Err("needs a static method; for constructors and instance methods, export the class".to_owned());
        }
        "Export" => vec![Directive::Export(element("name"))],
        "Import" => {
            let module = element("module").unwrap_or_else(|| file.name.rsplit('/').take(1).collect());
            let name = element("name").unwrap_or(static_method()?.name.clone());
            let callbacks = match annotation.element(&file.pool, "callbacks") {
                Some(ElementValue::Array(values)) => &values[..],
                _ => &[],
            };
            let callbacks = callbacks.iter().filter_map(string).map(Directive::Callback);
            callbacks.chain([Directive::Import { module, name, js: element("js"), is_async }]).collect()
        }
        "Replace" => vec![Directive::Replace(value()?)],
        "Partial" if method.is_some() => return Err("needs a class".to_owned()),
        "Partial" => vec![Directive::Partial(value()?)],
        "WasmTextCode" if element("signature").is_some() => {
            return Err("cannot have a signature of its own: a body takes and gives what its method does".to_owned());
        }
        "WasmTextCode" => static_method().map(|_| vec![Directive::Text(element("value").unwrap_or_default())])?,
        _ => Vec::new(),
    })
}

/// The parts of `a/B.m(I)V`.
pub fn split_method(target: &str) -> Option<(String, Signature<'_>)> {
    let (path, descriptor) = target.split_at(target.find('(')?);
    let (class, name) = path.rsplit_once('.')?;
    Some((class.replace('.', "/"), (name, descriptor)))
}
