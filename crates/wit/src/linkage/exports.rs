//! Finds the classes that serve a world's exports, and checks their methods.
//!
//! javac has checked those too, but perhaps against earlier bindings.

use cortado_classfile::attribute::Signature;
use cortado_classfile::{Attributes, ClassFile, ClassFlags, Method, MethodFlags};
use itertools::Itertools;
use wit_parser::{TypeDefKind, TypeId};

use super::classes::{Classes, java_name};
use crate::error::Error;
use crate::plan::names::Class;
use crate::plan::{Plan, Side, Unit};

pub struct Servers<'c, 'a> {
    plan: &'c Plan,
    classes: &'c Classes<'a>,
    /// The classes with the annotation `Exported`.
    marked: Vec<&'c str>,
}

impl<'c, 'a> Servers<'c, 'a> {
    pub fn find(plan: &'c Plan, classes: &'c Classes<'a>) -> Result<Self, Error> {
        let apis = plan.units.iter().filter(|unit| unit.side == Side::Export).flat_map(|unit| &unit.api).collect_vec();
        for file in classes.marked() {
            let refuse = |problem: &str| {
                Err(Error::Mismatch(format!("{} is marked @Exported, but {problem}", java_name(&file.name))))
            };
            if !apis.iter().any(|api| classes.is_subtype(&file.name, &api.internal_name())) {
                let choices = if apis.is_empty() { "none".to_owned() } else { apis.iter().join(", ") };
                let world = &plan.world_name;
                return refuse(&format!("implements no interface of the exports of {world}, which has: {choices}"));
            }
            if file.flags.contains(ClassFlags::ABSTRACT) {
                return refuse("is abstract");
            }
            if file.method("<init>", "()V").is_none() {
                return refuse("has no constructor without parameters; a nested class must be static");
            }
        }
        Ok(Servers { plan, classes, marked: classes.marked().map(|file| &*file.name).collect() })
    }

    /// The class that implements the unit's interface.
    pub fn of(&self, unit: &Unit) -> Result<Option<&'c str>, Error> {
        let Some(api) = &unit.api else { return Ok(None) };
        let servers = self.marked.iter().filter(|class| self.classes.is_subtype(class, &api.internal_name()));
        let server = servers.copied().at_most_one().map_err(|all| {
            let (all, title) = (all.map(java_name).join(" and "), &unit.title);
            Error::Mismatch(format!("{all} each implement {api}, for `{title}`; mark only one of them @Exported"))
        })?;
        server.map(|class| self.check_methods(unit, None, api, class).map(|()| class)).transpose()
    }

    /// Any class may implement a resource.
    pub fn check_resources(&self, unit: &Unit) -> Result<(), Error> {
        for &id in unit.types.iter().filter(|&&id| self.plan.resolve.types[id].kind == TypeDefKind::Resource) {
            let interface = &self.plan.classes[&id];
            self.implementers(interface).try_for_each(|class| self.check_methods(unit, Some(id), interface, class))?;
        }
        Ok(())
    }

    pub fn describe_missing(&self, unit: &Unit) -> String {
        let api = unit.api.as_ref().expect("only an interface needs a class");
        let operations = unit.operations.iter().filter(|operation| operation.resource.is_none());
        let functions = operations.map(|operation| format!("`{}`", operation.function.name)).join(", ");
        let advice = match self.implementers(api).next() {
            Some(class) => format!("{} implements {api}: mark it @cortado.wit.Exported.", java_name(class)),
            None => {
                format!("Implement {api}, which `cortado bindgen` writes, in a class marked @cortado.wit.Exported.")
            }
        };
        format!("no class serves `{}`, with its functions {functions}\n  {advice}", unit.title)
    }

    fn implementers(&self, interface: &Class) -> impl Iterator<Item = &'c str> {
        let (classes, interface) = (self.classes, interface.internal_name());
        let concrete = classes.inputs.values().filter(|file| !file.flags.contains(ClassFlags::ABSTRACT));
        concrete.map(|file| &*file.name).filter(move |class| classes.is_subtype(class, &interface))
    }

    fn check_methods(
        &self,
        unit: &Unit,
        resource: Option<TypeId>,
        interface: &Class,
        class: &str,
    ) -> Result<(), Error> {
        let Some(declaring) = self.classes.inputs.get(&interface.internal_name()) else { return Ok(()) };
        let library = self.classes.library_superclasses(class);
        let hierarchy = self.classes.hierarchy(class).into_iter().chain(&library).collect_vec();
        for operation in unit.operations.iter().filter(|operation| operation.resource == resource) {
            let Some(wanted) = named(declaring, &operation.method).next() else { continue };
            let candidates = hierarchy.iter().flat_map(|&file| named(file, &operation.method)).filter(Member::has_code);
            let candidates = candidates.collect_vec();
            if !candidates.iter().any(|candidate| candidate.implements(&wanted)) {
                let function = self.plan.signatures(unit.scope).function(&operation.function);
                let found = candidates.first().map_or("no such method".to_owned(), Member::describe);
                return Err(Error::Mismatch(format!(
                    "{} does not fit `{}`:\n  the WIT has `{function}`\n  which is {}\n  but the class has {found}\n  \
                     Compile it against the current bindings.",
                    java_name(class),
                    unit.title,
                    wanted.describe(),
                )));
            }
        }
        Ok(())
    }
}

struct Member<'f, 'a> {
    file: &'f ClassFile<'a>,
    method: &'f Method<'a>,
}

fn named<'f, 'a>(file: &'f ClassFile<'a>, name: &'f str) -> impl Iterator<Item = Member<'f, 'a>> {
    file.methods.iter().filter(move |method| method.name == name).map(move |method| Member { file, method })
}

impl Member<'_, '_> {
    fn has_code(&self) -> bool {
        !self.method.flags.intersects(MethodFlags::ABSTRACT | MethodFlags::STATIC | MethodFlags::PRIVATE)
    }

    /// The type arguments must agree too, where they are plain to see: with no type variables or wildcards.
    fn implements(&self, wanted: &Self) -> bool {
        let is_generic = |text: &String| text.starts_with('<') || text.contains(['+', '-', '*']);
        let is_in_generic_class = self.signature(&self.file.attributes).is_some_and(|text| text.starts_with('<'));
        let own = self.signature(&self.method.attributes).filter(|text| !is_generic(text) && !is_in_generic_class);
        self.method.descriptor == wanted.method.descriptor
            && own.zip(wanted.signature(&wanted.method.attributes)).is_none_or(|(own, wanted)| own == wanted)
    }

    fn describe(&self) -> String {
        let types = self.signature(&self.method.attributes).unwrap_or(self.method.descriptor.to_string());
        format!("{}.{}{types}", java_name(&self.file.name), self.method.name)
    }

    /// A generic signature, without its exceptions (JVMS 4.7.9.1).
    fn signature(&self, attributes: &Attributes<'_>) -> Option<String> {
        let pool = &self.file.pool;
        let Signature { signature } = attributes.get(pool).ok()??;
        pool.utf8(signature).ok()?.split('^').next().map(str::to_owned)
    }
}
