//! Writes the description of a module's boundary that `bridge.mjs` reads. `api.d.mts` has its types.

use std::cmp::Reverse;

use cortado_ir::api::{
    Access, Accessor, Api, Callable, Crossing, ExportedClass, Form, HostFunction, Implemented, Member, View,
};
use serde_json::{Value, json};

/// Defines `api`, if the module has a bridge. It may refer to the [`inline_functions`].
pub(crate) fn statements(api: &Api) -> String {
    if api.is_empty() {
        return String::new();
    }
    let mut classes: Vec<&ExportedClass> = api.classes.iter().collect();
    classes.sort_by_key(|class| Reverse(api.types[class.ty].supertypes.len()));
    let mut description = json!({
        "main": api.has_main,
        "types": api.types.iter().map(crossing).collect::<Value>(),
        "functions": members(&api.functions),
        "classes": classes.into_iter().map(class).collect::<Value>(),
        "imports": api.imports.iter().map(import).collect::<Value>(),
    });
    if !api.views.is_empty() {
        description["views"] = api.views.iter().map(view).collect();
        description["accessors"] = api.accessors.iter().map(accessor).collect();
    }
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
        Form::Promise(promise) => {
            let mut value = json!({ "form": "promise" });
            for (key, function) in [("settle", &promise.settle), ("outcome", &promise.outcome), ("open", &promise.open)]
            {
                function.iter().for_each(|function| value[key] = callable(function));
            }
            value
        }
        Form::Object(handle) => {
            let mut value = json!({ "form": "object", "takes": handle.takes, "gives": handle.gives });
            for (key, function) in [("callback", &handle.callback), ("call", &handle.call)] {
                function.iter().for_each(|function| value[key] = callable(function));
            }
            if !handle.methods.is_empty() {
                value["methods"] = handle.methods.iter().map(implemented).collect();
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

fn implemented(method: &Implemented) -> Value {
    let mut value = method.callable.as_ref().map_or_else(|| json!({}), callable);
    value["name"] = json!(method.name);
    if method.callable.is_some() && !method.is_optional {
        value["required"] = json!(true);
    }
    value
}

fn view(view: &View) -> Value {
    json!({ "type": view.ty, "parent": view.parent, "path": view.class })
}

fn accessor(accessor: &Accessor) -> Value {
    let mut value = callable(&accessor.callable);
    value["access"] = json!(match accessor.access {
        Access::Get => "get",
        Access::Set => "set",
        Access::Call => "call",
        Access::New => "new",
        Access::View => "view",
    });
    value["type"] = json!(accessor.view);
    accessor.name.iter().for_each(|name| value["name"] = json!(name));
    for (key, _) in [("static", !accessor.has_receiver), ("variadic", accessor.is_variadic)].iter().filter(|it| it.1) {
        value[key] = json!(true);
    }
    value
}

fn import(import: &HostFunction) -> Value {
    let mut value = callable(&import.callable);
    for (key, text) in [("module", &import.module), ("name", &import.name), ("method", &import.method)] {
        value[key] = json!(text);
    }
    value
}
