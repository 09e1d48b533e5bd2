//! The classes and interfaces of functions and resources, which programs call or implement.

use heck::ToLowerCamelCase;
use wit_parser::{Function, FunctionKind, TypeId};

use super::Source;
use super::code::{Code, list};
use super::file::File;
use super::glue::Members;
use crate::plan::names::Namespace;
use crate::plan::{Side, Unit};

/// Writes the class of a unit's imported functions, or the interface of its exported ones.
pub fn functions(file: File<'_>, unit: &Unit) -> Source {
    let (name, mut code) = (&file.class.name, Code::default());
    let origin = match unit.side {
        Side::Import => format!("The functions of `{}`.", unit.title),
        Side::Export => {
            format!("The functions of `{}`. Implement them in a class that is marked Exported.", unit.title)
        }
    };
    let docs = unit.docs.contents.as_ref().map_or(origin.clone(), |docs| format!("{docs}\n\n{origin}"));
    code.javadoc(Some(&docs), &[]);
    if unit.side == Side::Import {
        code.line(format!("public final class {name} {{"));
        code.line(format!("private {name}() {{}}"));
    } else {
        code.line(format!("public interface {name} {{"));
    }
    methods(&file, &mut code, unit, None);
    code.line("}");
    file.finish(&code)
}

pub fn resource(file: File<'_>, unit: &Unit, id: TypeId) -> Source {
    let (name, mut code) = (&file.class.name, Code::default());
    code.javadoc(file.plan.resolve.types[id].docs.contents.as_deref(), &[]);
    if unit.side == Side::Import {
        code.line(format!("public final class {name} extends {} {{", file.support("ImportedResource")));
        code.javadoc(Some("Wraps a handle, for generated code."), &[]);
        code.line(format!("public {name}({} handle) {{", file.support("Handle")));
        code.line("super(handle);");
        code.line("}");
        methods(&file, &mut code, unit, Some(id));
        code.gap();
        code.line(format!("@{}", file.library("java.lang.Override")));
        code.line("protected void dropHandle(int index) {");
        code.line(format!("{}.{}(index);", unit.glue.name, Members::new(file.plan, unit).drops[&id]));
        code.line("}");
    } else {
        code.line(format!("public interface {name} extends {} {{", file.support("ExportedResource")));
        methods(&file, &mut code, unit, Some(id));
    }
    code.line("}");
    file.finish(&code)
}

pub fn parameter_names(function: &Function, variables: &mut Namespace) -> Vec<String> {
    function.params.iter().map(|param| variables.claim(param.name.to_lower_camel_case())).collect()
}

pub fn parameters(file: &File<'_>, function: &Function, names: &[String]) -> Vec<String> {
    function.params.iter().zip(names).map(|(param, name)| format!("{} {name}", file.ty(param.ty))).collect()
}

fn methods(file: &File<'_>, code: &mut Code, unit: &Unit, resource: Option<TypeId>) {
    let members = Members::new(file.plan, unit);
    for (operation, target) in unit.operations.iter().zip(&members.operations).filter(|it| it.0.resource == resource) {
        let function = &operation.function;
        let mut names = parameter_names(function, &mut file.plan.variables());
        let has_receiver = matches!(function.kind, FunctionKind::Method(_));
        let params = list(parameters(file, function, &names).into_iter().skip(usize::from(has_receiver)));
        let (returned, throws) = (file.returned(function), file.throws(function));
        let head = format!("{returned} {}({params}){throws}", operation.method);
        code.gap();
        code.javadoc(function.docs.contents.as_deref(), &[]);
        if unit.side == Side::Export {
            code.line(format!("{head};"));
            continue;
        }
        if has_receiver {
            "this".clone_into(&mut names[0]);
        }
        let call = format!("{}.{target}({})", unit.glue.name, list(names));
        if matches!(function.kind, FunctionKind::Constructor(_)) {
            code.line(format!("public {}({params}){throws} {{", file.class.name));
            code.line(format!("super({}.of({call}));", file.support("Handle")));
        } else {
            code.line(format!("public {}{head} {{", if has_receiver { "" } else { "static " }));
            code.line(format!("{}{call};", if returned == "void" { "" } else { "return " }));
        }
        code.line("}");
    }
}
