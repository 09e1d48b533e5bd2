//! The members that a class declares, and the `Field`, `Method` and `Constructor` objects that describe them.

use std::rc::Rc;

use cortado_abi::{self as abi, Access, CONSTRUCTOR, FieldName, MemberKind};
use cortado_classfile::attribute::{Exceptions, MethodParameters};
use cortado_classfile::{Attributes, MethodFlags};
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, FieldId, MethodId, ObjectId};
use cortado_universe::{Error, Member, class_names};

use super::Reflector;
use crate::reflection::Declared;

type FieldValue = (FieldName, Constant);

impl<'a> Reflector<'_, 'a> {
    /// The members of one kind, less those whose descriptors name a missing class.
    pub fn declared(&mut self, class: ClassId, kind: MemberKind) -> Result<Rc<[Declared]>, Error> {
        if let Some(declared) = self.reflection.declared.get(&(class, kind)) {
            return Ok(declared.clone());
        }
        let (mut members, mut all) = (self.universe.members_of(class, kind)?, Vec::new());
        // Each missing class overwrites the one before, so this order leaves that of the first member.
        for &member in members.iter().rev() {
            self.record_missing_class(member, kind)?;
        }
        // A JVM links a class before it lists the members.
        if let Some(missing) = self.universe.missing_for_linking(class).map(str::to_owned) {
            self.refuse_listing(class, kind, &missing, true)?;
        }
        members.retain(|&member| self.universe.member_types(member).is_some());
        for member in members {
            let name = self.universe.member_signature(member).0.to_owned();
            let (flags, attributes) = self.universe.declaration(member);
            let (name, annotations) =
                (self.image.symbol(self.universe, &name)?, self.annotation_types(class, attributes));
            all.push(Declared { member, name, flags, annotations });
        }
        Ok(self.reflection.declared.entry((class, kind)).or_insert(all.into()).clone())
    }

    /// A JVM refuses to list members if the descriptor or the `throws` clause of one names a missing class.
    fn record_missing_class(&mut self, member: Member, kind: MemberKind) -> Result<(), Error> {
        let (class, (flags, _)) = (self.universe.member_class(member), self.universe.declaration(member));
        let mut names = class_names(self.universe.member_signature(member).1);
        names.extend(self.universe.thrown_names(member));
        let Some(missing) = names.iter().find(|name| self.universe.described_class(name).is_none()) else {
            return Ok(());
        };
        self.refuse_listing(class, kind, missing, flags.contains(MethodFlags::PUBLIC))
    }

    /// Makes a list of all members of this kind throw, and if `is_public` a list of the public ones too.
    fn refuse_listing(
        &mut self,
        class: ClassId,
        kind: MemberKind,
        missing: &str,
        is_public: bool,
    ) -> Result<(), Error> {
        let missing = Constant::Object(self.image.symbol(self.universe, missing)?);
        if is_public {
            self.update_mirror(class, kind.missing_class().1, missing)?;
        }
        self.update_mirror(class, kind.missing_class().0, missing)
    }

    /// The member's `Field`, `Method` or `Constructor`, with an accessor for each grant.
    pub fn member_object(&mut self, member: Member) -> Result<ObjectId, Error> {
        let object = self.root(member)?;
        if self.reflection.standalone.insert(member) {
            for access in Access::ALL {
                if self.reflection.is_granted(member, access) {
                    self.attach_accessor(member, access)?;
                }
            }
        }
        Ok(object)
    }

    /// The same object, perhaps without accessors. A missing class among the member's types shows as `Object`.
    pub(super) fn root(&mut self, member: Member) -> Result<ObjectId, Error> {
        if let Some(&object) = self.reflection.objects.get(&member) {
            return Ok(object);
        }
        let kind = self.universe.class(self.universe.member_kind(member).unwrap_or(MemberKind::Method).class())?;
        let (object, class) = (objects::allocate(self.universe, kind), self.universe.member_class(member));
        self.reflection.objects.insert(member, object);
        self.reflection.subjects.insert(object, member);
        let (flags, attributes) = self.universe.declaration(member);
        objects::set_named(self.universe, object, abi::member::MODIFIERS, Constant::Int(flags.bits().into()))?;
        self.describe_declaration(object, class, attributes)?;
        let name = self.universe.member_signature(member).0.to_owned();
        if name != CONSTRUCTOR {
            let name = self.image.symbol(self.universe, &name)?;
            objects::set_named(self.universe, object, abi::named_member::NAME, Constant::Object(name))?;
        }
        match member {
            Member::Field(field) => self.describe_field(object, field)?,
            Member::Method(method) => self.describe_method(object, method, attributes)?,
        }
        Ok(object)
    }

    /// Fills in the fields that members and record components have in common.
    pub(super) fn describe_declaration(
        &mut self,
        object: ObjectId,
        class: ClassId,
        attributes: Attributes<'a>,
    ) -> Result<(), Error> {
        let values = [
            (abi::declaration::DECLARING_CLASS, Constant::Object(self.image.mirror(self.universe, class)?)),
            (abi::declaration::SIGNATURE, self.generic_signature(class, attributes)?),
        ];
        let annotations = self.annotations(class, attributes)?;
        self.fill(object, values.into_iter().chain(annotations))
    }

    /// The one `MemberAttributes` with these attributes, for the member table.
    pub(super) fn attributes_object(&mut self, class: ClassId, attributes: Attributes<'a>) -> Result<ObjectId, Error> {
        let mut values = self.parameters(class, attributes)?;
        values.extend(self.annotations(class, attributes)?);
        values.push(self.annotation_default(class, attributes)?);
        let key: Vec<Constant> = values.iter().map(|&(_, value)| value).collect();
        if let Some(&object) = self.reflection.packing.attributes.get(&key) {
            return Ok(object);
        }
        let kind = self.universe.class(abi::member_attributes::CLASS)?;
        let object = objects::allocate(self.universe, kind);
        self.reflection.packing.attributes.insert(key, object);
        self.fill(object, values).map(|()| object)
    }

    fn fill(&mut self, object: ObjectId, values: impl IntoIterator<Item = FieldValue>) -> Result<(), Error> {
        values
            .into_iter()
            .try_for_each(|(field, value)| objects::set_named(self.universe, object, field, value).map(drop))
    }

    fn annotations(&mut self, class: ClassId, attributes: Attributes<'a>) -> Result<[FieldValue; 2], Error> {
        Ok([
            (abi::annotated::ANNOTATIONS, self.annotation_bytes(class, attributes, "RuntimeVisibleAnnotations")?),
            (
                abi::annotated::TYPE_ANNOTATIONS,
                self.annotation_bytes(class, attributes, "RuntimeVisibleTypeAnnotations")?,
            ),
        ])
    }

    fn annotation_default(&mut self, class: ClassId, attributes: Attributes<'a>) -> Result<FieldValue, Error> {
        Ok((abi::element::DEFAULT, self.annotation_bytes(class, attributes, "AnnotationDefault")?))
    }

    fn describe_field(&mut self, object: ObjectId, field: FieldId) -> Result<(), Error> {
        let ty = self.universe.member_types(Member::Field(field)).map_or(ClassId::OBJECT, |types| types[0]);
        let ty = self.image.mirror(self.universe, ty)?;
        objects::set_named(self.universe, object, abi::field::TYPE, Constant::Object(ty)).map(drop)
    }

    fn describe_method(&mut self, object: ObjectId, method: MethodId, attributes: Attributes<'a>) -> Result<(), Error> {
        let (class, descriptor) =
            (self.universe.program[method].class, self.universe.program[method].descriptor.clone());
        let (ty, thrown) = (self.universe.method_type(&descriptor)?, self.thrown_classes(class, attributes));
        let mut values = vec![
            (abi::executable::PARAMETER_TYPES, self.image.class_array(self.universe, &ty.params)?),
            (abi::executable::EXCEPTION_TYPES, self.image.class_array(self.universe, &thrown)?),
        ];
        values.extend(self.parameters(class, attributes)?);
        if !self.universe.program[method].is_constructor() {
            values.push((abi::method::RETURN_TYPE, Constant::Object(self.image.mirror(self.universe, ty.result)?)));
            values.push(self.annotation_default(class, attributes)?);
        }
        self.fill(object, values)
    }

    pub(super) fn thrown_classes(&mut self, class: ClassId, attributes: Attributes<'a>) -> Vec<ClassId> {
        let pool = self.universe.classes[class].unit.as_ref().map(|unit| &unit.file.pool);
        let thrown = pool.and_then(|pool| attributes.get::<Exceptions>(pool).ok()?);
        self.universe.pool_classes(class, &thrown.unwrap_or_default().classes)
    }

    /// The annotations of the parameters, and the `MethodParameters` attribute if there is one.
    fn parameters(&mut self, class: ClassId, attributes: Attributes<'a>) -> Result<Vec<FieldValue>, Error> {
        let annotations = self.annotation_bytes(class, attributes, "RuntimeVisibleParameterAnnotations")?;
        let mut values = vec![(abi::parameters::ANNOTATIONS, annotations)];
        let Some(unit) = self.universe.classes[class].unit.clone() else { return Ok(values) };
        let Ok(Some(MethodParameters { parameters })) = attributes.get(&unit.file.pool) else { return Ok(values) };
        let names = parameters.iter().map(|parameter| unit.file.pool.utf8(parameter.name).ok());
        let names: Result<Vec<Constant>, Error> = names
            .map(|name| Ok(name.map(|name| self.image.symbol(self.universe, &name)).transpose()?.into()))
            .collect();
        let string = self.universe.class(abi::string::CLASS)?;
        let names = Constant::Object(objects::reference_array(self.universe, string, &names?)?);
        let flags = objects::int_array(self.universe, parameters.iter().map(|parameter| parameter.flags.into()));
        values.extend([(abi::parameters::NAMES, self.share(names)), (abi::parameters::FLAGS, self.share(flags))]);
        Ok(values)
    }
}
