//! The classes of value types, and the exceptions that carry them.

use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToUpperCamelCase};
use itertools::Itertools;
use wit_parser::{Docs, Record, Type, TypeId, TypeOwner, Variant};

use super::Source;
use super::code::{Code, list};
use super::file::File;
use crate::plan::names::{Class, Namespace};
use crate::shape::Shape;

/// Writes a record, a variant, an enum or flags.
pub fn definition(mut file: File<'_>, id: TypeId) -> Source {
    let (plan, mut code) = (file.plan, Code::default());
    let docs = plan.resolve.types[id].docs.contents.as_deref();
    match plan.shape(Type::Id(id)) {
        Shape::Record(_, fields) => record(&file, &mut code, docs, fields),
        Shape::Variant(_, cases) => {
            file.nested = case_names(file.class, cases);
            variant(&file, &mut code, docs, cases);
        }
        Shape::Enum(_, it) => constants(&file, &mut code, docs, it.cases.iter().map(|it| (&it.name, &it.docs))),
        Shape::Flags(_, it) => constants(&file, &mut code, docs, it.flags.iter().map(|it| (&it.name, &it.docs))),
        _ => unreachable!("no other value has a class of its own"),
    }
    file.finish(&code)
}

pub fn component_names(record: &Record) -> Vec<String> {
    let mut names = Namespace::of_methods();
    record.fields.iter().map(|field| names.claim(field.name.to_lower_camel_case())).collect()
}

/// A class may not have the name of the one around it.
pub fn case_names(class: &Class, variant: &Variant) -> Vec<String> {
    let mut names = Namespace::of_files().with([&class.name]);
    variant.cases.iter().map(|case| names.claim(case.name.to_upper_camel_case())).collect()
}

fn record(file: &File<'_>, code: &mut Code, docs: Option<&str>, record: &Record) {
    let names = component_names(record);
    let fields = || record.fields.iter().zip(&names);
    let documented = fields().filter_map(|(field, name)| Some((name.as_str(), field.docs.contents.as_deref()?)));
    code.javadoc(docs, &documented.collect_vec());
    let components = list(fields().map(|(field, name)| format!("{} {name}", file.ty(field.ty))));
    code.line(format!("public record {}({components}) {{}}", file.class.name));
}

fn variant(file: &File<'_>, code: &mut Code, docs: Option<&str>, variant: &Variant) {
    code.javadoc(docs, &[]);
    code.line(format!("public sealed interface {} {{", file.class.name));
    for (case, name) in variant.cases.iter().zip(&file.nested) {
        code.gap();
        code.javadoc(case.docs.contents.as_deref(), &[]);
        let component = case.ty.map(|ty| format!("{} value", file.ty(ty))).unwrap_or_default();
        code.line(format!("record {name}({component}) implements {} {{}}", file.class.name));
    }
    code.line("}");
}

fn constants<'c>(
    file: &File<'_>,
    code: &mut Code,
    docs: Option<&str>,
    constants: impl Iterator<Item = (&'c String, &'c Docs)>,
) {
    code.javadoc(docs, &[]);
    code.line(format!("public enum {} {{", file.class.name));
    let mut names = Namespace::default();
    for (name, docs) in constants {
        code.javadoc(docs.contents.as_deref(), &[]);
        code.line(format!("{},", names.claim(name.to_shouty_snake_case())));
    }
    code.line("}");
}

pub fn tuple(file: File<'_>, count: usize) -> Source {
    let mut code = Code::default();
    code.javadoc(Some(&format!("A WIT tuple of length {count}.")), &[]);
    let variables = (0..count).map(|index| format!("T{index}")).join(", ");
    let components = list((0..count).map(|index| format!("T{index} f{index}")));
    code.line(format!("public record {}<{variables}>({components}) {{}}", file.class.name));
    file.finish(&code)
}

pub fn exception(file: File<'_>, error: Type) -> Source {
    let (name, ty, string) = (&file.class.name, file.ty(error), file.library("java.lang.String"));
    let mut code = Code::default();
    let wit = file.plan.signatures(TypeOwner::None).ty(error);
    code.javadoc(Some(&format!("The failure of a function whose result has the error type `{wit}`.")), &[]);
    code.line(format!("public final class {name} extends {} {{", file.support("ResultException")));
    code.line("private static final long serialVersionUID = 1;");
    code.gap();
    code.line(format!("private final transient {ty} error;"));
    code.gap();
    code.line(format!("public {name}({ty} error) {{"));
    code.line("this.error = error;");
    code.line("}");
    code.gap();
    code.line(format!("public {ty} error() {{"));
    code.line("return error;");
    code.line("}");
    code.gap();
    code.line(format!("@{}", file.library("java.lang.Override")));
    code.line(format!("public {string} getMessage() {{"));
    code.line(format!("return {string}.valueOf(error);"));
    code.line("}");
    code.line("}");
    file.finish(&code)
}
