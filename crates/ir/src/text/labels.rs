//! How printed text refers to the classes, fields, methods and dispatches of a program.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::literals::{print_member_name, print_name, type_keyword};
use crate::{ClassId, DispatchId, FieldId, MethodId, Program, Shape, Type};

/// Makes labels unique by adding `#2`, `#3` and so on to the repeats.
#[derive(Default)]
pub struct Ordinals(FxHashMap<String, u32>);

impl Ordinals {
    pub fn unique(&mut self, label: String) -> String {
        let count = self.0.entry(label.clone()).or_default();
        *count += 1;
        if *count == 1 { label } else { format!("{label}#{count}") }
    }
}

#[derive(Default)]
pub struct Labels {
    pub classes: SecondaryMap<ClassId, String>,
    pub fields: SecondaryMap<FieldId, String>,
    pub methods: SecondaryMap<MethodId, String>,
    /// A dispatch has no name of its own, so it takes that of its first target.
    pub dispatches: SecondaryMap<DispatchId, String>,
}

impl Labels {
    pub fn new(program: &Program) -> Self {
        let mut labels = Labels::default();
        let [mut classes, mut fields, mut methods, mut dispatches] = <[Ordinals; 4]>::default();
        for (id, class) in program.classes.iter() {
            labels.classes[id] = match class.shape {
                Shape::Primitive(_) => class.name.to_string(),
                Shape::Array { component, .. } => format!("{}[]", labels.classes[component]),
                Shape::Instance | Shape::Interface => classes.unique(print_name(&class.name)),
            };
        }
        for (id, field) in program.fields.iter() {
            labels.fields[id] = fields.unique(labels.member(field.class, &field.name));
        }
        for (id, method) in program.methods.iter() {
            let (name, descriptor) = (labels.member(method.class, &method.name), &method.descriptor);
            labels.methods[id] =
                methods.unique(if descriptor.is_empty() { name } else { format!("{name} {descriptor:?}") });
        }
        for (id, dispatch) in program.dispatches.iter() {
            let name = dispatch.targets.first().map_or("empty", |&(_, target)| &program[target].name);
            labels.dispatches[id] = dispatches.unique(print_member_name(name));
        }
        labels
    }

    fn member(&self, class: ClassId, name: &str) -> String {
        format!("{}.{}", self.classes[class], print_member_name(name))
    }

    pub fn ty(&self, ty: Type) -> String {
        let Type::Ref(reference) = ty else { return type_keyword(ty).unwrap_or_default().to_owned() };
        let (exact, nullable) = (if reference.exact { "=" } else { "" }, if reference.nullable { "?" } else { "" });
        format!("{exact}{}{nullable}", self.classes[reference.class])
    }
}

pub fn comma_separated(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}
