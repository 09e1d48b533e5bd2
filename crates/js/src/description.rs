//! Writes the description of a module's boundary that `bridge.mjs` reads. `api.d.mts` has its types.

use std::cmp::Reverse;

use cortado_ir::api::{Api, Callable, Crossing, ExportedClass, Form, HostFunction, Member};
use serde_json::{Value, json};

/// Defines `api`, if the module has a bridge. It may refer to the [`inline_functions`].
pub(crate) fn statements(api: &Api) -> String {
    if api.is_empty() {
        return String::new();
    }
    let mut classes: Vec<&ExportedClass> = api.classes.iter().collect();
    classes.sort_by_key(|class| Reverse(api.types[class.ty].supertypes.len()));
    let description = json!({
        "main": api.has_main,
        "types": api.types.iter().map(crossing).collect::<Value>(),
        "functions": members(&api.functions),
        "classes": classes.into_iter().map(class).collect::<Value>(),
        "imports": api.imports.iter().map(import).collect::<Value>(),
    });
    let inline = expressions(api).map(|(index, _)| format!("api.imports[{index}].js=$inline{index};\n"));
    format!("const api={};\n{}", literal(&description), inline.collect::<String>())
}

/// Defines a function for the `js` expression of each import that has one.
pub(crate) fn inline_functions(api: &Api) -> Option<String> {
    // The line break ends a comment that the expression may end in.
    let text: String = expressions(api).map(|(index, js)| format!("const $inline{index}=()=>({js}\n);\n")).collect();
    (!text.is_empty()).then_some(text)
}

fn expressions(api: &Api) -> impl Iterator<Item = (usize, &str)> {
    let imports = api.imports.iter().enumerate();
    imports.filter_map(|(index, import)| Some((index, import.js.as_ref()?.trim_end().trim_end_matches(';'))))
}

/// JSON that is also safe inside an HTML script and a TypeScript file.
pub(crate) fn literal(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c").replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}

fn crossing(ty: &Crossing) -> Value {
    let mut value = match &ty.form {
        Form::Void => json!({ "form": "void" }),
        Form::Held => json!({ "form": "held" }),
        Form::Primitive(kind) => json!({ "form": "primitive", "kind": kind.name() }),
        Form::Boxed(kind) => json!({ "form": "boxed", "kind": kind.name() }),
        Form::TypedArray(kind) => json!({ "form": "typed", "kind": kind.name() }),
        Form::String(of) => json!({ "form": "string", "of": of }),
        Form::Array(of) => json!({ "form": "array", "of": of }),
        Form::Object(handle) => {
            let mut value = json!({ "form": "object", "takes": handle.takes, "gives": handle.gives });
            for (key, function) in [("callback", &handle.callback), ("call", &handle.call)] {
                function.iter().for_each(|function| value[key] = callable(function));
            }
            value
        }
    };
    value["name"] = json!(ty.name);
    value
}

fn callable(callable: &Callable) -> Value {
    let params: Value = callable.params.iter().map(|param| param.ty).collect();
    let mut value = json!({ "symbol": callable.symbol, "params": params, "result": callable.result.ty });
    if callable.is_async {
        value["async"] = json!(true);
    }
    value
}

fn members(members: &[Member]) -> Value {
    let overloads = |member: &Member| member.overloads.iter().map(callable).collect::<Value>();
    members.iter().map(|member| json!({ "name": member.name, "overloads": overloads(member) })).collect()
}

fn class(class: &ExportedClass) -> Value {
    json!({
        "name": class.name,
        "type": class.ty,
        "constructors": class.constructors.iter().map(callable).collect::<Value>(),
        "statics": members(&class.statics),
        "methods": members(&class.methods),
    })
}

fn import(import: &HostFunction) -> Value {
    let mut value = callable(&import.callable);
    for (key, text) in [("module", &import.module), ("name", &import.name), ("method", &import.method)] {
        value[key] = json!(text);
    }
    value
}
