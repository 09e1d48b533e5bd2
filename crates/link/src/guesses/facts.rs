//! Answers the policies' questions from the universe and the reflection metadata.

use std::rc::Rc;

use cortado_abi::{Access, MemberKind};
use cortado_classfile::Constant;
use cortado_front::Front;
use cortado_ir::{ClassId, MethodId, Shape};
use cortado_reach::{ClassDescription, ClassFacts, ClassKind, MemberDescription, References};
use cortado_universe::{Error, Member, Universe};
use cranelift_entity::SecondaryMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The answers so far, which never change.
#[derive(Default)]
pub struct Descriptions {
    classes: SecondaryMap<ClassId, Option<Rc<ClassDescription>>>,
    members: FxHashMap<(ClassId, MemberKind), Rc<[MemberDescription]>>,
    class_path_names: Option<Rc<[String]>>,
}

pub struct Facts<'f, 'a> {
    pub front: &'f mut Front<'a>,
    pub descriptions: &'f mut Descriptions,
}

impl ClassFacts for Facts<'_, '_> {
    fn class(&mut self, class: ClassId) -> Rc<ClassDescription> {
        self.descriptions.classes[class].get_or_insert_with(|| Rc::new(describe(&self.front.universe, class))).clone()
    }

    fn find(&mut self, name: &str) -> Option<ClassId> {
        self.front.universe.described_class(name)
    }

    fn loaded(&self, name: &str) -> Option<ClassId> {
        self.front.universe.loaded(name)
    }

    fn class_path_names(&mut self) -> Result<Rc<[String]>, Error> {
        let list = || self.front.universe.class_path.input_classes().map(|names| names.into_iter().sorted().collect());
        let names = self.descriptions.class_path_names.take().map_or_else(list, Ok)?;
        Ok(self.descriptions.class_path_names.insert(names).clone())
    }

    fn user_class_names(&self) -> Result<Vec<String>, Error> {
        self.front.universe.user_class_names()
    }

    fn jdk_class_names(&self) -> Vec<String> {
        let entries = self.front.universe.class_path.jdk().entries();
        entries.iter().filter_map(|entry| entry.name().strip_suffix(".class")).map(String::from).sorted().collect()
    }

    fn members(&mut self, class: ClassId, kind: MemberKind) -> Result<Rc<[MemberDescription]>, Error> {
        if let Some(members) = self.descriptions.members.get(&(class, kind)) {
            return Ok(members.clone());
        }
        let mut reflector = self.front.reflector();
        let all = reflector.declared(class, kind)?;
        let universe = &*reflector.universe;
        let members = all.iter().map(|declared| {
            let (name, descriptor) = universe.member_signature(declared.member);
            MemberDescription {
                member: declared.member,
                name: name.into(),
                descriptor: descriptor.into(),
                flags: declared.flags,
                annotations: declared.annotations.clone(),
                generic_signature: universe.signature_text(class, universe.declaration(declared.member).1),
                is_accessible: reflector.is_accessible(class, declared),
            }
        });
        Ok(self.descriptions.members.entry((class, kind)).or_insert(members.collect()).clone())
    }

    fn declares(&self, class: ClassId, name: &str) -> bool {
        let info = &self.front.universe.classes[class];
        let Some(unit) = &info.unit else {
            return info.methods.iter().any(|&method| &*self.front.universe.program[method].name == name);
        };
        unit.file.fields.iter().any(|field| field.name == name)
            || unit.file.methods.iter().any(|method| method.name == name)
    }

    fn declaring_class(&self, method: MethodId) -> ClassId {
        self.front.universe.program[method].class
    }

    fn references(&self, class: ClassId) -> References {
        let Some(unit) = &self.front.universe.classes[class].unit else { return References::default() };
        let (pool, mut references) = (&unit.file.pool, References::default());
        for (index, constant) in pool.iter() {
            match constant {
                Constant::Class(_) => references.classes.extend(pool.class_name(index).map(String::from)),
                Constant::Methodref(..) | Constant::InterfaceMethodref(..) => {
                    references.methods.extend(pool.method_ref(index).map(|method| method.name.into()));
                }
                _ => {}
            }
        }
        references
    }

    fn is_granted(&self, member: Member, access: Access) -> bool {
        self.front.reflection.is_granted(member, access)
    }
}

pub fn kind_of_class(universe: &Universe<'_>, class: ClassId) -> ClassKind {
    let info = &universe.classes[class];
    match &info.unit {
        Some(unit) if !unit.is_runtime() => ClassKind::File,
        None if info.interfaces.is_empty() || universe.program[class].shape != Shape::Instance => ClassKind::Other,
        None if info.is_proxy => ClassKind::Proxy,
        None => ClassKind::Lambda,
        Some(_) => ClassKind::Other,
    }
}

fn describe(universe: &Universe<'_>, class: ClassId) -> ClassDescription {
    let (program, info) = (&universe.program, &universe.classes[class]);
    let unit = info.unit.as_ref();
    ClassDescription {
        name: program[class].name.clone(),
        kind: kind_of_class(universe, class),
        owner: info.owner,
        flags: info.flags,
        lineage: program.lineage(class).collect(),
        interfaces: info.interfaces.clone(),
        supertypes: program[class].supertypes.to_vec(),
        element: std::iter::successors(program[class].component(), |&inner| program[inner].component()).last(),
        is_record: unit.is_some_and(|unit| unit.is_record()),
        generic_signature: unit.and_then(|unit| unit.signature(unit.file.attributes)),
        is_bundled: universe.is_bundled(class),
    }
}
