//! What class files declare about members, for reflection.

use cortado_abi::{CLASS_INITIALIZER, CONSTRUCTOR, MemberKind};
use cortado_classfile::attribute::Exceptions;
use cortado_classfile::{Attributes, FieldType, MethodDescriptor, MethodFlags};
use cortado_ir::ClassId;

use super::Universe;
use crate::error::Error;
use crate::info::Member;
use crate::signatures::class_names;

impl<'a> Universe<'a> {
    /// The members of one kind, in the order of the class file.
    pub fn members_of(&mut self, class: ClassId, kind: MemberKind) -> Result<Vec<Member>, Error> {
        let mut members = Vec::new();
        match (self.classes[class].unit.clone(), kind) {
            (None, MemberKind::Field) => members.extend(self.program[class].fields.iter().copied().map(Member::Field)),
            (None, _) => members.extend(self.classes[class].methods.iter().copied().map(Member::Method)),
            (Some(unit), MemberKind::Field) => members.extend(unit.file.fields.iter().filter_map(|field| {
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
        members.retain(|&member| self.member_kind(member) == Some(kind));
        Ok(members)
    }

    pub fn member_kind(&self, member: Member) -> Option<MemberKind> {
        match (member, self.member_signature(member).0) {
            (Member::Field(_), _) => Some(MemberKind::Field),
            (_, CONSTRUCTOR) => Some(MemberKind::Constructor),
            (_, name) if name == CLASS_INITIALIZER.0 => None,
            _ => Some(MemberKind::Method),
        }
    }

    /// The name and the descriptor.
    pub fn member_signature(&self, member: Member) -> (&str, &str) {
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
    pub fn declaration(&self, member: Member) -> (MethodFlags, Attributes<'a>) {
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

    /// The internal names in a method's `throws` clause.
    pub fn thrown_names(&self, member: Member) -> Vec<String> {
        let Some(unit) = &self.classes[self.member_class(member)].unit else { return Vec::new() };
        let thrown = self.declaration(member).1.get::<Exceptions>(&unit.file.pool).ok().flatten().unwrap_or_default();
        let names = thrown.classes.into_iter().filter_map(|index| unit.file.pool.class_name(index).ok());
        names.map(|name| unit.class_name(name).into_owned()).collect()
    }

    /// The classes at these indices of the constant pool of `class`, less the missing ones.
    pub fn pool_classes(&mut self, class: ClassId, indices: &[u16]) -> Vec<ClassId> {
        let Some(unit) = self.classes[class].unit.clone() else { return Vec::new() };
        let names = indices.iter().filter_map(|&index| unit.file.pool.class_name(index).ok());
        names.filter_map(|name| self.described_class(&unit.class_name(name))).collect()
    }

    pub fn signature_text(&self, class: ClassId, attributes: Attributes<'a>) -> Option<String> {
        self.classes[class].unit.as_ref()?.signature(attributes)
    }

    pub fn signature_classes(&mut self, signature: &str) -> Vec<ClassId> {
        class_names(signature).iter().filter_map(|name| self.described_class(name)).collect()
    }
}
