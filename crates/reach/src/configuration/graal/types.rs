//! Reads the entries for classes, lambdas and proxies.

use cortado_abi::{CONSTRUCTOR, MemberKind};
use serde_json::Value;

use super::json::{internal_name, items};
use crate::configuration::{MemberName, Subject, Uses};

const KINDS: [(MemberKind, &str); 3] =
    [(MemberKind::Field, "Fields"), (MemberKind::Method, "Methods"), (MemberKind::Constructor, "Constructors")];

pub fn reflected(item: &Value) -> Option<Subject> {
    subject(item, uses(item))
}

pub fn serialized(item: &Value) -> Option<Subject> {
    subject(item, Uses { is_serialized: true, ..uses(item) })
}

/// A class whose lambdas are serialized has a method that makes them again.
pub fn lambda_host(item: &Value) -> Option<Subject> {
    let method = MemberName { kind: MemberKind::Method, name: "$deserializeLambda$".into(), parameters: String::new() };
    subject(item, Uses { members: vec![method], ..Uses::default() })
}

pub fn serialized_lambdas(item: &Value) -> Option<Subject> {
    let uses = Uses { is_serialized: true, ..Uses::default() };
    Some(Subject::Lambdas { host: internal_name(&item["name"])?, interfaces: Vec::new(), uses })
}

fn subject(item: &Value, uses: Uses) -> Option<Subject> {
    let (names, lambda) = (|list| items(list).filter_map(internal_name).collect(), &item["type"]["lambda"]);
    if let Some(list) = [item, &item["interfaces"], &item["type"]["proxy"]].into_iter().find(|it| it.is_array()) {
        Some(Subject::Proxy(names(list)))
    } else if let Some(host) = internal_name(&lambda["declaringClass"]) {
        Some(Subject::Lambdas { host, interfaces: names(&lambda["interfaces"]), uses })
    } else {
        let name = internal_name(&item["type"]).or_else(|| internal_name(&item["name"]))?;
        Some(Subject::Class(element_name(&name).to_owned(), uses))
    }
}

/// An array type needs no more than its element type. Older files write `[La/B;` for `a/B[]`.
fn element_name(name: &str) -> &str {
    let in_descriptor = name.split_once("[L").and_then(|(_, rest)| rest.strip_suffix(';'));
    in_descriptor.unwrap_or(name.trim_end_matches("[]"))
}

fn uses(item: &Value) -> Uses {
    let kinds = |group: &str| {
        KINDS.into_iter().filter(|(_, plural)| item[format!("{group}{plural}")] == true).map(|(kind, _)| kind).collect()
    };
    let fields = items(&item["fields"]).filter_map(|field| member(field, MemberKind::Field));
    let methods = items(&item["methods"]).filter_map(|method| member(method, MemberKind::Method));
    Uses {
        members: fields.chain(methods).collect(),
        all_declared: kinds("allDeclared"),
        all_public: kinds("allPublic"),
        is_serialized: item["serializable"] == true,
        is_allocated: item["unsafeAllocated"] == true,
    }
}

fn member(item: &Value, kind: MemberKind) -> Option<MemberName> {
    let name = item["name"].as_str()?;
    let parameters = item["parameterTypes"].as_array().map(|types| {
        format!("({})", types.iter().filter_map(internal_name).map(|name| descriptor(&name)).collect::<String>())
    });
    let kind = if name == CONSTRUCTOR { MemberKind::Constructor } else { kind };
    Some(MemberName { kind, name: name.to_owned(), parameters: parameters.unwrap_or_default() })
}

fn descriptor(name: &str) -> String {
    let element = name.trim_end_matches("[]");
    let dimensions = "[".repeat((name.len() - element.len()) / 2);
    let letter = match element {
        "boolean" => 'Z',
        "byte" => 'B',
        "char" => 'C',
        "short" => 'S',
        "int" => 'I',
        "long" => 'J',
        "float" => 'F',
        "double" => 'D',
        _ if element.starts_with('[') => return dimensions + element,
        _ => return format!("{dimensions}L{element};"),
    };
    format!("{dimensions}{letter}")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_entry_has_just_the_uses_that_it_lists() {
        let item = json!({
            "type": "a.B[][]",
            "allPublicFields": true,
            "allDeclaredMethods": false,
            "allDeclaredConstructors": true,
            "unsafeAllocated": true,
            "fields": [{"name": "count"}],
            "methods": [{"name": "<init>", "parameterTypes": ["int[]", "a.B$C", "[La.D;"]}, {"name": "run"}],
        });
        let member =
            |kind, name: &str, parameters: &str| MemberName { kind, name: name.into(), parameters: parameters.into() };
        let expected = Uses {
            members: vec![
                member(MemberKind::Field, "count", ""),
                member(MemberKind::Constructor, "<init>", "([ILa/B$C;[La/D;)"),
                member(MemberKind::Method, "run", ""),
            ],
            all_declared: vec![MemberKind::Constructor],
            all_public: vec![MemberKind::Field],
            is_serialized: false,
            is_allocated: true,
        };
        assert_eq!(reflected(&item), Some(Subject::Class("a/B".into(), expected)));
    }
}
