//! Writes the description of a module's boundary that `bridge.mjs` reads. `api.d.mts` has its types.

use std::cmp::Reverse;

use cortado_ir::api::{
    Access, Accessor, Api, Callable, Copied, Crossing, ExportedClass, Form, HostFunction, Implemented, Member,
    Nullness, Slot, View,
};
use serde_json::{Value, json};

use crate::features::iterator_among;
use crate::specialized;

/// Defines `api`, if the module has a bridge. It may refer to the [`inline_functions`].
pub(crate) fn statements(api: &Api) -> String {
    if api.is_empty() {
        return String::new();
    }
    let mut classes: Vec<&ExportedClass> = api.classes.iter().collect();
    classes.sort_by_key(|class| Reverse(api.types[class.ty].supertypes.len()));
    let mut description = json!({
        "main": api.has_main,
        "types": api.types.iter().map(|ty| crossing(api, ty)).collect::<Value>(),
        "functions": members(api, &api.functions),
        "classes": classes.into_iter().map(|it| class(api, it)).collect::<Value>(),
        "imports": api.imports.iter().map(import).collect::<Value>(),
    });
    if !api.views.is_empty() {
        description["views"] = api.views.iter().map(view).collect();
        description["accessors"] = api.accessors.iter().map(accessor).collect();
        // JavaScript's own APIs leave out the optional arguments of their callbacks.
        for param in api.accessors.iter().flat_map(|it| &it.callable.params) {
            if matches!(&api.types[param.ty].form, Form::Object(handle) if handle.call.is_some()) {
                description["types"][param.ty]["padded"] = json!(true);
            }
        }
    }
    if !api.instantiations.is_empty() {
        let described =
            api.instantiations.iter().map(|it| json!({ "type": it.ty, "methods": members(api, &it.methods) }));
        description["instantiations"] = described.collect();
    }
    api.string_bytes.iter().for_each(|bytes| description["stringBytes"] = json!(bytes));
    let inline = expressions(api).map(|(index, _)| format!("api.imports[{index}].js=$inline{index};\n"));
    format!("const api={};\n{}{}", literal(&description), specialized::statements(api), inline.collect::<String>())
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

fn crossing(api: &Api, ty: &Crossing) -> Value {
    let mut value = match &ty.form {
        Form::Void => json!({ "form": "void" }),
        Form::Held => json!({ "form": "held" }),
        Form::Primitive(kind) => json!({ "form": "primitive", "kind": kind.name() }),
        Form::Boxed(kind) => json!({ "form": "boxed", "kind": kind.name() }),
        Form::TypedArray(kind) => json!({ "form": "typed", "kind": kind.name() }),
        Form::String(of) => json!({ "form": "string", "of": of }),
        Form::Bytes => json!({ "form": "typed", "kind": "byte", "unsigned": true }),
        Form::Array(element) => json!({ "form": "array", "of": element.ty }),
        Form::Copied(shape) => copied(api, shape),
        Form::Iterator { element, stepper, current } => {
            json!({ "form": "iterator", "of": element.ty, "stepper": stepper, "current": current })
        }
        Form::Iterable { element, opener } => json!({ "form": "iterable", "of": element.ty, "current": opener }),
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
            for (key, function) in [("callback", &handle.callback), ("call", &handle.call), ("text", &handle.text)] {
                function.iter().for_each(|function| value[key] = callable(function));
            }
            if !handle.copies.is_empty() {
                value["copies"] = json!(handle.copies);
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

fn copied(api: &Api, copied: &Copied) -> Value {
    let (shape, parts) = match copied {
        Copied::Record { components, .. } => ("record", &components[..]),
        Copied::Enum(constants) => return json!({ "form": "copied", "shape": "enum", "constants": constants }),
        Copied::Union(variants) => ("union", &variants[..]),
        Copied::List(element) => ("list", std::slice::from_ref(element)),
        Copied::Set(element) => ("set", std::slice::from_ref(element)),
        Copied::Map(pair) => ("map", &pair[..]),
        Copied::Entries(pair) => ("entries", &pair[..]),
        Copied::Entry(pair) => ("entry", &pair[..]),
        Copied::Optional(content) => ("optional", std::slice::from_ref(content)),
        Copied::Text => ("text", &[][..]),
        Copied::BigInteger => ("bigint", &[][..]),
    };
    let parts: Value = parts.iter().map(|slot| part(api, slot)).collect();
    let mut value = json!({ "form": "copied", "shape": shape, "parts": parts });
    if let Copied::Record { tag: Some(tag), .. } = copied {
        value["tag"] = json!(tag);
    }
    value
}

fn part(api: &Api, slot: &Slot) -> Value {
    let mut value = json!({ "type": slot.ty });
    slot.name.iter().for_each(|name| value["name"] = json!(name));
    let is_optional = matches!(api.types[slot.ty].form, Form::Copied(Copied::Optional(_)));
    if is_optional || slot.nullness != Nullness::Unstated {
        value["nullable"] = json!(is_optional || slot.nullness == Nullness::Nullable);
    }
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

/// A function that JavaScript calls by its name.
fn overload(api: &Api, overload: &Callable) -> Value {
    let mut value = callable(overload);
    if overload.is_variadic {
        value["varargs"] = json!(true);
    }
    let has_paths = |param: &Slot| {
        matches!(api.types[param.ty].form, Form::Copied(_) | Form::Iterator { .. } | Form::Iterable { .. })
    };
    let names: Option<Vec<&str>> = overload.params.iter().map(|param| param.name.as_deref()).collect();
    if let Some(names) = names.filter(|_| overload.params.iter().any(has_paths)) {
        value["names"] = json!(names);
    }
    value
}

fn members(api: &Api, members: &[Member]) -> Value {
    let overloads = |member: &Member| member.overloads.iter().map(|it| overload(api, it)).collect::<Value>();
    members.iter().map(|member| json!({ "name": member.name, "overloads": overloads(member) })).collect()
}

fn class(api: &Api, class: &ExportedClass) -> Value {
    let mut value = json!({
        "name": class.name,
        "type": class.ty,
        "constructors": class.constructors.iter().map(|it| overload(api, it)).collect::<Value>(),
        "statics": members(api, &class.statics),
        "methods": members(api, &class.methods),
    });
    if iterator_among(api, &class.methods).is_some() {
        value["iterable"] = json!(true);
    }
    if !class.constants.is_empty() {
        value["constants"] = members(api, &class.constants);
    }
    value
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
