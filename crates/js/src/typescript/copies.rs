//! The TypeScript types of the values that are copied.

use cortado_ir::api::{Copied, Form, Nullness, Slot};

use super::{Way, Writer, grouped, property};
use crate::description::literal;

impl Writer<'_> {
    /// Names a second type for each record and sealed type that crosses both ways, if Java takes more than it gives.
    pub(super) fn name_inputs(&mut self) {
        let two_way = self.values.keys().filter(|&&ty| self.api.types[ty].goes_out && self.api.types[ty].comes_in);
        let mut alike: Vec<usize> = two_way.copied().collect();
        // A type differs too once one of its parts does.
        while let Some(at) = alike.iter().position(|&ty| self.body(ty, Way::In) != self.body(ty, Way::Both)) {
            let ty = alike.remove(at);
            self.inputs.insert(ty, self.names.fresh(&format!("{}Input", self.values[&ty])));
        }
    }

    /// Declares the record, enum or sealed type of this index.
    pub(super) fn value_declarations(&self, index: usize) -> String {
        let ty = &self.api.types[index];
        let (name, comment) = (&self.values[&index], self.comment(ty.origin.as_ref(), ""));
        let is_record = matches!(ty.form, Form::Copied(Copied::Record { .. }));
        let declare = |name: &str, way: Way| match self.body(index, way) {
            body if is_record => format!("export interface {name} {{\n{body}}}\n"),
            body => format!("export type {name} = {body};\n"),
        };
        let mut text = format!("\n{comment}{}", declare(name, if ty.goes_out { Way::Both } else { Way::In }));
        if let Some(input) = self.inputs.get(&index) {
            text += &format!("\n/** What Java takes as a {{@link {name}}}. */\n{}", declare(input, Way::In));
        }
        text
    }

    /// The properties of a record, or the choices of an enum or a sealed type.
    fn body(&self, ty: usize, way: Way) -> String {
        let choices: Vec<String> = match &self.api.types[ty].form {
            Form::Copied(Copied::Record { tag, components }) => {
                let tag = tag.iter().map(|tag| format!("  readonly kind: {};\n", quoted(tag)));
                return tag.chain(components.iter().map(|component| self.component(component, way))).collect();
            }
            Form::Copied(Copied::Enum(constants)) => constants.iter().map(|name| quoted(name)).collect(),
            Form::Copied(Copied::Union(variants)) => variants.iter().map(|it| self.variant(it, way)).collect(),
            _ => Vec::new(),
        };
        if choices.is_empty() { "never".to_owned() } else { choices.join(" | ") }
    }

    fn component(&self, component: &Slot, way: Way) -> String {
        let is_optional = matches!(self.api.types[component.ty].form, Form::Copied(Copied::Optional(_)));
        let may_be_absent = way == Way::In && (is_optional || component.nullness == Nullness::Nullable);
        let (name, mark) =
            (property(component.name.as_deref().unwrap_or_default()), if may_be_absent { "?" } else { "" });
        format!("  readonly {name}{mark}: {};\n", self.slot(component, way))
    }

    fn value_name(&self, ty: usize, way: Way) -> &str {
        self.inputs.get(&ty).filter(|_| way == Way::In).unwrap_or(&self.values[&ty])
    }

    pub(super) fn copied(&self, ty: usize, copied: &Copied, way: Way) -> Vec<String> {
        let (modifier, prefix) = if way == Way::Out { ("", "") } else { ("readonly ", "Readonly") };
        let pair = |[key, value]: &[Slot; 2]| format!("{}, {}", self.element(key, way), self.element(value, way));
        let array = |element: String| format!("{modifier}{}[]", grouped(element));
        match copied {
            Copied::Record { .. } | Copied::Enum(_) | Copied::Union(_) => vec![self.value_name(ty, way).to_owned()],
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
    fn variant(&self, variant: &Slot, way: Way) -> String {
        let (name, tag) = (self.value_name(variant.ty, way), quoted(variant.name.as_deref().unwrap_or_default()));
        match self.api.types[variant.ty].form {
            Form::Copied(Copied::Enum(_)) => format!("{{ readonly kind: {tag}; readonly value: {name} }}"),
            _ => name.to_owned(),
        }
    }
}

fn quoted(text: &str) -> String {
    literal(&text.into())
}
