//! The TypeScript types of the values that are copied.

use cortado_ir::api::{Copied, Form, Nullness, Slot};

use super::{Way, Writer, grouped, property};
use crate::description::literal;

impl Writer<'_> {
    /// Declares the record, enum or sealed type of this index under its name.
    pub(super) fn value_declaration(&self, index: usize, name: &str) -> Option<String> {
        let ty = &self.api.types[index];
        let way = if ty.goes_out { Way::Both } else { Way::In };
        let alias = |choices: Vec<String>| {
            let union = if choices.is_empty() { "never".to_owned() } else { choices.join(" | ") };
            format!("export type {name} = {union};\n")
        };
        let declaration = match &ty.form {
            Form::Copied(Copied::Record { tag, components }) => {
                let tag = tag.iter().map(|tag| format!("  readonly kind: {};\n", quoted(tag)));
                let components = components.iter().map(|component| {
                    let name = property(component.name.as_deref().unwrap_or_default());
                    format!("  readonly {name}: {};\n", self.slot(component, way))
                });
                format!("export interface {name} {{\n{}}}\n", tag.chain(components).collect::<String>())
            }
            Form::Copied(Copied::Enum(constants)) => alias(constants.iter().map(|name| quoted(name)).collect()),
            Form::Copied(Copied::Union(variants)) => alias(variants.iter().map(|it| self.variant(it)).collect()),
            _ => return None,
        };
        Some(format!("\n{}{declaration}", self.comment(ty.origin.as_ref(), "")))
    }

    pub(super) fn copied(&self, ty: usize, copied: &Copied, way: Way) -> Vec<String> {
        let (modifier, prefix) = if way == Way::Out { ("", "") } else { ("readonly ", "Readonly") };
        let pair = |[key, value]: &[Slot; 2]| format!("{}, {}", self.element(key, way), self.element(value, way));
        let array = |element: String| format!("{modifier}{}[]", grouped(element));
        match copied {
            Copied::Record { .. } | Copied::Enum(_) | Copied::Union(_) => vec![self.values[&ty].clone()],
            Copied::List(element) => vec![array(self.element(element, way))],
            Copied::Set(element) => vec![format!("{prefix}Set<{}>", self.element(element, way))],
            Copied::Map(entry) => vec![format!("{prefix}Map<{}>", pair(entry))],
            Copied::Entry(entry) => vec![format!("{modifier}[{}]", pair(entry))],
            Copied::Entries(entry) => {
                let map = (way == Way::In).then(|| format!("ReadonlyMap<{}>", pair(entry)));
                [array(format!("{modifier}[{}]", pair(entry)))].into_iter().chain(map).collect()
            }
            Copied::Optional(content) => {
                let absent = ["null"].into_iter().chain((way == Way::In).then_some("undefined"));
                self.choices(content.ty, way).into_iter().chain(absent.map(String::from)).collect()
            }
            Copied::Text => vec!["string".to_owned()],
            Copied::BigInteger => vec![super::integer(way).to_owned()],
        }
    }

    /// The compiler cannot tell which containers hold null, and few do, so only an annotation makes an element nullable.
    pub(super) fn element(&self, element: &Slot, way: Way) -> String {
        self.union(element.ty, way, element.nullness == Nullness::Nullable)
    }

    /// A record has its tag already.
    fn variant(&self, variant: &Slot) -> String {
        let (name, tag) = (&self.values[&variant.ty], quoted(variant.name.as_deref().unwrap_or_default()));
        match self.api.types[variant.ty].form {
            Form::Copied(Copied::Enum(_)) => format!("{{ readonly kind: {tag}; readonly value: {name} }}"),
            _ => name.clone(),
        }
    }
}

fn quoted(text: &str) -> String {
    literal(&text.into())
}
