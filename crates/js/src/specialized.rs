//! Writes the functions that the loader has one of for each record and for each export on numbers.
//!
//! An engine optimises a function for the shapes and callees that it has seen. One that all records or exports shared
//! would see too many, and the loader may not make its own with `eval`.

use cortado_ir::Kind;
use cortado_ir::api::{Api, Callable, Copied, Form, Slot};
use serde_json::json;

use crate::description::literal;

/// What every object inherits, and a record's component may be named.
const INHERITED: [&str; 11] = [
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "valueOf",
];

/// Defines `api.records` and `api.direct`, if they are needed.
pub(crate) fn statements(api: &Api) -> String {
    let records = api.types.iter().enumerate().filter_map(|(index, ty)| match &ty.form {
        Form::Copied(Copied::Record { tag, components }) => {
            Some(format!("{index}:{}", record(tag.as_deref(), components)))
        }
        _ => None,
    });
    let direct = direct_callables(api).map(|it| format!("[{},{}]", literal(&json!(it.symbol)), direct_call(it)));
    let (records, direct) = (records.collect::<Vec<_>>().join(",\n"), direct.collect::<Vec<_>>().join(",\n"));
    let mut text = String::new();
    text.extend((!records.is_empty()).then(|| format!("api.records={{{records}}};\n")));
    text.extend((!direct.is_empty()).then(|| format!("api.direct=new Map([{direct}]);\n")));
    text
}

/// The static functions that take and give only primitives, and that are chosen whenever they are the first to fit.
pub(crate) fn direct_callables(api: &Api) -> impl Iterator<Item = &Callable> {
    let is_direct = |callable: &Callable| {
        let mut slots = callable.params.iter().chain([&callable.result]);
        !callable.is_async && slots.all(|slot| matches!(api.types[slot.ty].form, Form::Void | Form::Primitive(_)))
    };
    // For these types, `overloads.mjs` may find that a later overload takes a number better.
    let may_yield =
        |slot: &Slot| matches!(api.types[slot.ty].form, Form::Primitive(Kind::Long | Kind::Float | Kind::Char));
    let members = api.functions.iter().chain(api.classes.iter().flat_map(|class| &class.statics));
    members.flat_map(move |member| {
        member.overloads.iter().enumerate().filter_map(move |(index, overload)| {
            let is_rival = |it: &&Callable| it.params.len() == overload.params.len();
            let has_rivals = member.overloads.iter().filter(is_rival).count() > 1;
            let is_certain = |it: &Callable| is_direct(it) && !(has_rivals && it.params.iter().any(may_yield));
            member.overloads[..=index].iter().filter(is_rival).all(is_certain).then_some(overload)
        })
    })
}

/// The pair of functions that make a record's object and take it apart.
fn record(tag: Option<&str>, components: &[Slot]) -> String {
    let (mut properties, mut reads) = (Vec::from_iter(tag.map(|tag| format!("kind:{}", literal(&json!(tag))))), vec![]);
    for (index, name) in components.iter().map(|it| it.name.as_deref().unwrap_or_default()).enumerate() {
        let key = literal(&json!(name));
        if INHERITED.contains(&name) {
            // Only a computed key makes `__proto__` a property like any other.
            properties.push(format!("[{key}]:c[{index}]"));
            reads.push(format!("Object.hasOwn(r,{key})?r[{key}]:void 0"));
        } else {
            properties.push(format!("{key}:c[{index}]"));
            reads.push(format!("r[{key}]"));
        }
    }
    format!("[c=>({{{}}}),r=>[{}]]", properties.join(","), reads.join(","))
}

/// A `DirectCall` of `api.d.mts`.
fn direct_call(callable: &Callable) -> String {
    let count = callable.params.len();
    let each = |item: fn(usize) -> String, separator| (0..count).map(item).collect::<Vec<_>>().join(separator);
    let (converters, args) = (each(|index| format!(",p{index}"), ""), each(|index| format!("a{index}"), ","));
    let misfits = each(|index| format!("||!p{index}.accepts(a{index})"), "");
    let values = each(|index| format!("p{index}.toJava(a{index})"), ",");
    format!(
        "(call,guard,fail,other,result{converters})=>function({args}){{\
        if(arguments.length!=={count}||guard.hasFailed{misfits})return other(...arguments);\
        try{{return result.toJs(call({values}));}}catch(error){{fail(error);}}}}"
    )
}
