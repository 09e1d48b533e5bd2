//! Lists the methods of a class as JavaScript sees them.

use std::collections::VecDeque;

use cortado_classfile::attribute::MethodParameters;
use cortado_classfile::{ClassFlags, Method, MethodFlags};
use cortado_ir::{ClassId, MethodId};
use rustc_hash::FxHashSet;

use super::generics::{Bindings, Generic};
use crate::error::{Error, optional};
use crate::names::CONSTRUCTOR;
use crate::world::{Unit, World};

/// A method with the types and names of its source.
#[derive(Clone)]
pub struct Described {
    pub method: MethodId,
    pub params: Vec<Generic>,
    pub names: Vec<Option<String>>,
    pub result: Generic,
}

impl Described {
    pub fn param_classes(&self) -> Vec<ClassId> {
        self.params.iter().map(|ty| ty.class).collect()
    }
}

impl<'a> World<'a> {
    /// A method as the class that declares it sees it.
    pub(super) fn describe(&mut self, method: MethodId) -> Result<Described, Error> {
        let (name, descriptor) = self.signature_of(method);
        if let Some(unit) = self.classes[self.program[method].class].unit.clone()
            && let Some(member) = unit.file.method(&name, &descriptor)
        {
            return self.describe_member(method, &unit, member, &Bindings::new());
        }
        let erased = self.method_type(&descriptor)?;
        let params: Vec<Generic> = erased.params.into_iter().map(Generic::from).collect();
        Ok(Described { method, names: vec![None; params.len()], params, result: erased.result.into() })
    }

    fn describe_member(
        &mut self,
        method: MethodId,
        unit: &Unit<'a>,
        member: &Method<'a>,
        bindings: &Bindings,
    ) -> Result<Described, Error> {
        let mut params = self.generic_types(unit, member, bindings)?;
        let result = params.pop().unwrap_or(ClassId::VOID.into());
        let mut slot = u16::from(!member.flags.contains(MethodFlags::STATIC));
        let names = params.iter().enumerate().map(|(index, ty)| {
            let width = if matches!(&*self.descriptor_of(ty.class), "J" | "D") { 2 } else { 1 };
            slot += width;
            parameter_name(unit, member, index, slot - width)
        });
        Ok(Described { method, names: names.collect(), params, result })
    }

    /// The public constructors and methods of a type, declared or inherited, less those that only `Object` has.
    pub(super) fn public_methods(&mut self, ty: &Generic) -> Result<Vec<Described>, Error> {
        let mut found = Vec::new();
        let mut hidden = FxHashSet::default();
        let mut bridged = FxHashSet::default();
        let mut visited = FxHashSet::from_iter([ty.class, ClassId::OBJECT]);
        let mut work = VecDeque::from([ty.clone()]);
        while let Some(owner) = work.pop_front() {
            let (bindings, supertypes) = self.generic_supertypes(&owner)?;
            work.extend(supertypes.into_iter().filter(|above| visited.insert(above.class)));
            let Some(unit) = self.classes[owner.class].unit.clone() else { continue };
            for member in unit
                .file
                .methods
                .iter()
                .filter(|member| self.is_visible(member, owner.class, ty.class))
                .collect::<Vec<_>>()
            {
                let descriptor = unit.descriptor(member.descriptor.clone());
                let key = (member.name.to_string(), descriptor.split(')').take(1).collect::<String>());
                if member.flags.contains(MethodFlags::SYNTHETIC) {
                    bridged.insert(key);
                    continue;
                }
                // A bridge to a class that is not public is there to make the method visible, not to override it.
                let is_overridden = bridged.contains(&key)
                    && owner.class != ty.class
                    && self.classes[owner.class].flags.contains(ClassFlags::PUBLIC);
                if !is_overridden
                    && hidden.insert(key)
                    && let Some(method) = optional(self.find_method(ty.class, (&member.name, &descriptor)))?
                {
                    found.push(self.describe_member(method, &unit, member, &bindings)?);
                }
            }
        }
        Ok(found)
    }

    fn is_visible(&self, member: &Method<'_>, owner: ClassId, through: ClassId) -> bool {
        let is_static = member.flags.contains(MethodFlags::STATIC);
        let is_inherited = member.name != CONSTRUCTOR && !(is_static && self.is_interface(owner));
        member.flags.contains(MethodFlags::PUBLIC) && member.name != "<clinit>" && (owner == through || is_inherited)
    }

    /// The one abstract method of a functional interface. Of the JDK's interfaces, only those count that say so:
    /// nobody thinks of an `Iterable` as a function.
    pub(super) fn function_of(&mut self, ty: &Generic) -> Result<Option<Described>, Error> {
        let Some(unit) = self.classes[ty.class].unit.clone().filter(|_| self.is_interface(ty.class)) else {
            return Ok(None);
        };
        let (attributes, pool) = (&unit.file.attributes, &unit.file.pool);
        let says_so = attributes.annotations(pool).unwrap_or_default().iter().any(|annotation| {
            pool.utf8(annotation.descriptor).is_ok_and(|name| name == "Ljava/lang/FunctionalInterface;")
        });
        if unit.module().is_some() && !says_so || attributes.find(pool, "PermittedSubclasses").is_some() {
            return Ok(None);
        }
        let mut abstracts = Vec::new();
        for described in self.public_methods(ty)? {
            let method = &self.program[described.method];
            let is_of_object = matches!(
                (&*method.name, &*method.descriptor),
                ("equals", "(Ljava/lang/Object;)Z") | ("hashCode", "()I") | ("toString", "()Ljava/lang/String;")
            );
            if self.methods[described.method].flags.contains(MethodFlags::ABSTRACT) && !is_of_object {
                abstracts.push(described);
            }
        }
        Ok(abstracts.pop().filter(|_| abstracts.is_empty()))
    }
}

fn parameter_name(unit: &Unit<'_>, member: &Method<'_>, index: usize, slot: u16) -> Option<String> {
    let pool = &unit.file.pool;
    let listed = || Some(member.attributes.get::<MethodParameters>(pool).ok()??.parameters.get(index)?.name);
    let local = || {
        let variables = member.code(pool).ok()??.local_variables(pool).ok()?;
        Some(variables.iter().find(|variable| (variable.start, variable.slot) == (0, slot))?.name)
    };
    pool.utf8(listed().or_else(local)?).ok().map(String::from)
}
