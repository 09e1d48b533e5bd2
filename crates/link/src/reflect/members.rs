//! The members that a class declares, and the `Field`, `Method` and `Constructor` objects that describe them.

use std::rc::Rc;

use cortado_classfile::attribute::{Exceptions, MethodParameters};
use cortado_classfile::{Attributes, FieldType, MethodDescriptor, MethodFlags};
use cortado_ir::{ClassId, Constant, FieldId, MethodId, ObjectId};

use super::signatures::class_names;
use super::{Member, Sort};
use crate::error::Error;
use crate::names::{CONSTRUCTOR, STRING};
use crate::world::World;

pub struct Declared {
    pub member: Member,
    pub name: ObjectId,
    /// The bits that say who may use a member are the same for fields and methods.
    pub flags: MethodFlags,
    pub annotations: Vec<ClassId>,
}

impl Declared {
    pub fn has_name(&self, world: &World<'_>, name: &str) -> bool {
        world.member_signature(self.member).0 == name
    }
}

impl<'a> World<'a> {
    /// Leaves out the members whose descriptors name a missing class.
    pub(super) fn declared(&mut self, class: ClassId, sort: Sort) -> Result<Rc<[Declared]>, Error> {
        if let Some(declared) = self.reflection.declared.get(&(class, sort)) {
            return Ok(declared.clone());
        }
        let mut all = Vec::new();
        for member in self.members_of(class, sort)? {
            let name = self.member_signature(member).0.to_owned();
            let (flags, attributes) = self.declaration(member);
            let (name, annotations) = (self.symbol(&name)?, self.annotation_types(class, attributes));
            all.push(Declared { member, name, flags, annotations });
        }
        Ok(self.reflection.declared.entry((class, sort)).or_insert(all.into()).clone())
    }

    fn members_of(&mut self, class: ClassId, sort: Sort) -> Result<Vec<Member>, Error> {
        let mut members = Vec::new();
        match (self.classes[class].unit.clone(), sort) {
            (None, Sort::Fields) => members.extend(self.program[class].fields.iter().copied().map(Member::Field)),
            (None, _) => members.extend(self.classes[class].methods.iter().copied().map(Member::Method)),
            (Some(unit), Sort::Fields) => members.extend(unit.file.fields.iter().filter_map(|field| {
                let descriptor = unit.descriptor(field.descriptor.clone());
                self.declared_field(class, &field.name, Some(&descriptor)).map(Member::Field)
            })),
            (Some(unit), _) => {
                for method in &unit.file.methods {
                    let descriptor = unit.descriptor(method.descriptor.clone());
                    members.extend(self.declared_method(class, (&method.name, &descriptor))?.map(Member::Method));
                }
            }
        }
        members.retain(|&member| self.sort_of(member) == Some(sort));
        // The first member's missing class is recorded last, and so stays.
        for &member in members.iter().rev() {
            self.record_missing_class(member, sort)?;
        }
        members.retain(|&member| self.member_types(member).is_some());
        Ok(members)
    }

    /// A JVM refuses to list members if the descriptor or the `throws` clause of one names a missing class.
    fn record_missing_class(&mut self, member: Member, sort: Sort) -> Result<(), Error> {
        let (class, (flags, attributes)) = (self.member_class(member), self.declaration(member));
        let mut names = class_names(self.member_signature(member).1);
        if let Some(unit) = &self.classes[class].unit {
            let thrown = attributes.get::<Exceptions>(&unit.file.pool).ok().flatten().unwrap_or_default().classes;
            let thrown = thrown.into_iter().filter_map(|index| unit.file.pool.class_name(index).ok());
            names.extend(thrown.map(|name| unit.class_name(name).into_owned()));
        }
        let Some(missing) = names.iter().find(|name| self.described_class(name).is_none()) else { return Ok(()) };
        let missing = Constant::Object(self.symbol(missing)?);
        if flags.contains(MethodFlags::PUBLIC) {
            self.update_mirror(class, &format!("missingInPublic{sort:?}"), missing)?;
        }
        self.update_mirror(class, &format!("missingIn{sort:?}"), missing)
    }

    fn sort_of(&self, member: Member) -> Option<Sort> {
        match (member, self.member_signature(member).0) {
            (Member::Field(_), _) => Some(Sort::Fields),
            (_, CONSTRUCTOR) => Some(Sort::Constructors),
            (_, "<clinit>") => None,
            _ => Some(Sort::Methods),
        }
    }

    /// The name and the descriptor.
    pub(super) fn member_signature(&self, member: Member) -> (&str, &str) {
        match member {
            Member::Field(field) => (&self.program[field].name, &self.fields[field].descriptor),
            Member::Method(method) => (&self.program[method].name, &self.program[method].descriptor),
        }
    }

    pub fn member_class(&self, member: Member) -> ClassId {
        match member {
            Member::Field(field) => self.program[field].class,
            Member::Method(method) => self.program[method].class,
        }
    }

    /// The types of the parameters, followed by that of the result or of the field.
    pub fn member_types(&mut self, member: Member) -> Option<Vec<ClassId>> {
        let descriptor = self.member_signature(member).1.to_owned();
        let types: Vec<Option<FieldType<'_>>> = match member {
            Member::Field(_) => vec![Some(FieldType::parse(&descriptor).ok()?)],
            Member::Method(_) => {
                let descriptor = MethodDescriptor::parse(&descriptor).ok()?;
                descriptor.parameters().map(Some).chain([descriptor.result()]).collect()
            }
        };
        types.into_iter().map(|ty| ty.map_or(Some(ClassId::VOID), |ty| self.type_of(ty).ok())).collect()
    }

    /// The flags and attributes in the class file, which patches leave as they are.
    pub(super) fn declaration(&self, member: Member) -> (MethodFlags, Attributes<'a>) {
        let (name, descriptor) = self.member_signature(member);
        let unit = self.classes[self.member_class(member)].unit.as_ref();
        let (flags, attributes) = match member {
            Member::Field(id) => unit
                .and_then(|unit| unit.file.field(name, descriptor))
                .map_or((self.fields[id].flags.bits(), None), |field| (field.flags.bits(), Some(field.attributes))),
            Member::Method(id) => unit
                .and_then(|unit| Some(&unit.file.methods[unit.method_index((name, descriptor))?]))
                .map_or((self.methods[id].flags.bits(), None), |method| (method.flags.bits(), Some(method.attributes))),
        };
        (MethodFlags::from_bits_retain(flags), attributes.unwrap_or_default())
    }

    /// The reflective object of a member. A class that it mentions but that is missing shows as `Object`.
    pub fn root(&mut self, member: Member) -> Result<ObjectId, Error> {
        if let Some(&root) = self.reflection.roots.get(&member) {
            return Ok(root);
        }
        let kind = self.class(self.sort_of(member).unwrap_or(Sort::Methods).holder().1)?;
        let (root, class) = (self.allocate(kind), self.member_class(member));
        self.reflection.roots.insert(member, root);
        self.reflection.subjects.insert(root, member);
        let (flags, attributes) = self.declaration(member);
        self.set_named(root, "modifiers", Constant::Int(flags.bits().into()))?;
        self.describe_declaration(root, class, attributes)?;
        let name = self.member_signature(member).0.to_owned();
        if name != CONSTRUCTOR {
            let name = self.symbol(&name)?;
            self.set_named(root, "name", Constant::Object(name))?;
        }
        match member {
            Member::Field(field) => self.describe_field(root, field)?,
            Member::Method(method) => self.describe_method(root, method, attributes)?,
        }
        Ok(root)
    }

    /// Fills in what members and record components have alike.
    pub(super) fn describe_declaration(
        &mut self,
        root: ObjectId,
        class: ClassId,
        attributes: Attributes<'a>,
    ) -> Result<(), Error> {
        let values = [
            ("clazz", Constant::Object(self.mirror(class)?)),
            ("signature", self.generic_signature(class, attributes)?),
            ("annotations", self.annotation_bytes(class, attributes, "RuntimeVisibleAnnotations")?),
            ("typeAnnotations", self.annotation_bytes(class, attributes, "RuntimeVisibleTypeAnnotations")?),
        ];
        values.into_iter().try_for_each(|(field, value)| self.set_named(root, field, value).map(drop))
    }

    fn describe_field(&mut self, root: ObjectId, field: FieldId) -> Result<(), Error> {
        let ty = self.member_types(Member::Field(field)).map_or(ClassId::OBJECT, |types| types[0]);
        let ty = self.mirror(ty)?;
        self.set_named(root, "type", Constant::Object(ty)).map(drop)
    }

    fn describe_method(&mut self, root: ObjectId, method: MethodId, attributes: Attributes<'a>) -> Result<(), Error> {
        let (class, descriptor) = (self.program[method].class, self.program[method].descriptor.clone());
        let (ty, thrown) = (self.method_type(&descriptor)?, self.thrown_classes(class, attributes));
        let mut values = vec![
            ("parameterTypes", self.class_array(&ty.params)?),
            ("exceptionTypes", self.class_array(&thrown)?),
            ("parameterAnnotations", self.annotation_bytes(class, attributes, "RuntimeVisibleParameterAnnotations")?),
        ];
        values.extend(self.parameters(class, attributes)?.into_iter().flatten());
        if !self.program[method].is_constructor() {
            values.push(("returnType", Constant::Object(self.mirror(ty.result)?)));
            values.push(("annotationDefault", self.annotation_bytes(class, attributes, "AnnotationDefault")?));
        }
        values.into_iter().try_for_each(|(field, value)| self.set_named(root, field, value).map(drop))
    }

    fn thrown_classes(&mut self, class: ClassId, attributes: Attributes<'a>) -> Vec<ClassId> {
        let pool = self.classes[class].unit.as_ref().map(|unit| &unit.file.pool);
        let thrown = pool.and_then(|pool| attributes.get::<Exceptions>(pool).ok()?);
        self.pool_classes(class, &thrown.unwrap_or_default().classes)
    }

    /// The fields that hold the `MethodParameters` attribute, if there is one.
    fn parameters(
        &mut self,
        class: ClassId,
        attributes: Attributes<'a>,
    ) -> Result<Option<[(&'static str, Constant); 2]>, Error> {
        let Some(unit) = self.classes[class].unit.clone() else { return Ok(None) };
        let Ok(Some(MethodParameters { parameters })) = attributes.get(&unit.file.pool) else { return Ok(None) };
        let names = parameters.iter().map(|parameter| unit.file.pool.utf8(parameter.name).ok());
        let names: Result<Vec<Constant>, Error> =
            names.map(|name| Ok(name.map(|name| self.symbol(&name)).transpose()?.into())).collect();
        let string = self.class(STRING)?;
        let flags = self.int_array(parameters.iter().map(|parameter| parameter.flags.into()));
        Ok(Some([
            ("parameterNames", Constant::Object(self.reference_array(string, &names?)?)),
            ("parameterFlags", flags),
        ]))
    }
}
