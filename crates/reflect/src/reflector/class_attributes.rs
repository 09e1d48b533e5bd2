//! What a class file says of the class as a whole, for the fields of `Class` that the compiler fills.

use cortado_abi::{self as abi, Access, CLASS_INITIALIZER, MemberKind, Provided};
use cortado_classfile::attribute::{
    EnclosingMethod, InnerClasses, NestHost, NestMembers, PermittedSubclasses, Record, RecordComponent,
};
use cortado_classfile::{Attributes, FieldType};
use cortado_image::objects;
use cortado_ir::{ClassId, Constant};
use cortado_universe::{Error, Member};

use super::Reflector;
use crate::reflection::Asker;
use crate::signatures::abbreviate;

impl<'a> Reflector<'_, 'a> {
    /// Null for a class without the attribute in question.
    pub(super) fn attribute_value(&mut self, class: ClassId, provided: Provided) -> Result<Constant, Error> {
        if let Some(host) = self.universe.lambda_host(class).filter(|_| provided == Provided::NestHost) {
            let outer = self.attribute_value(host, provided)?;
            return if outer == Constant::Null {
                self.image.mirror(self.universe, host).map(Constant::Object)
            } else {
                Ok(outer)
            };
        }
        let Some(unit) = self.universe.classes[class].unit.clone() else { return Ok(Constant::Null) };
        let (attributes, pool) = (unit.file.attributes, &unit.file.pool);
        let damaged = |error| unit.error(error);
        let classes = match provided {
            Provided::GenericSignature => return self.class_signature(class, attributes),
            Provided::Annotations => return self.annotation_bytes(class, attributes, "RuntimeVisibleAnnotations"),
            Provided::TypeAnnotations => {
                return self.annotation_bytes(class, attributes, "RuntimeVisibleTypeAnnotations");
            }
            Provided::RecordComponents => {
                let Some(Record { components }) = attributes.get(pool).map_err(damaged)? else {
                    return Ok(Constant::Null);
                };
                return self.record_components(class, &components);
            }
            Provided::EnclosingMember => {
                let enclosing = attributes.get(pool).map_err(damaged)?;
                return enclosing.map_or(Ok(Constant::Null), |enclosing| self.enclosing_member(class, enclosing));
            }
            Provided::NestHost => {
                let host = attributes.get::<NestHost>(pool).map_err(damaged)?.map(|host| host.class);
                let host = self.universe.pool_classes(class, host.as_slice()).pop();
                return Ok(host.map(|host| self.image.mirror(self.universe, host)).transpose()?.into());
            }
            Provided::NestMembers => attributes.get::<NestMembers>(pool).map_err(damaged)?.map(|nest| nest.classes),
            Provided::PermittedSubclasses => {
                attributes.get::<PermittedSubclasses>(pool).map_err(damaged)?.map(|permitted| permitted.classes)
            }
            _ => attributes.get::<InnerClasses>(pool).map_err(damaged)?.map(|nested| {
                let is_own = |outer| pool.class_name(outer).is_ok_and(|name| name == unit.file.name);
                // HotSpot lists them in the order of the attribute.
                nested.classes.iter().filter(|inner| is_own(inner.outer_class)).map(|inner| inner.class).collect()
            }),
        };
        for &index in classes.iter().flatten().filter(|_| provided == Provided::DeclaredClasses) {
            if self.universe.pool_classes(class, &[index]).is_empty() {
                let name = self.image.symbol(self.universe, &pool.class_name(index).map_err(damaged)?)?;
                self.update_mirror(class, abi::class::MISSING_MEMBER_CLASS, Constant::Object(name))?;
            }
        }
        let classes = classes.map(|classes| self.universe.pool_classes(class, &classes));
        classes.map_or(Ok(Constant::Null), |classes| self.image.class_array(self.universe, &classes))
    }

    fn class_signature(&mut self, class: ClassId, attributes: Attributes<'a>) -> Result<Constant, Error> {
        let Some(signature) = self.mention_signature(class, attributes) else { return Ok(Constant::Null) };
        let program = &self.universe.program;
        let above = [ClassId::OBJECT, program[class].superclass.unwrap_or(ClassId::OBJECT)];
        let known = above.iter().chain(&self.universe.classes[class].interfaces).map(|&it| &*program[it].name);
        let abbreviated = abbreviate(&signature, &known.collect::<Vec<_>>());
        self.image.symbol(self.universe, &abbreviated).map(Constant::Object)
    }

    pub(super) fn generic_signature(&mut self, class: ClassId, attributes: Attributes<'a>) -> Result<Constant, Error> {
        let signature = self.mention_signature(class, attributes);
        Ok(signature.map(|signature| self.image.symbol(self.universe, &signature)).transpose()?.into())
    }

    /// The text of the `Signature` attribute, whose classes the program must be able to find.
    fn mention_signature(&mut self, class: ClassId, attributes: Attributes<'a>) -> Option<String> {
        let signature = self.universe.signature_text(class, attributes)?;
        self.universe.signature_classes(&signature).into_iter().for_each(|class| self.reflection.mention(class));
        Some(signature)
    }

    fn enclosing_member(&mut self, class: ClassId, enclosing: EnclosingMethod) -> Result<Constant, Error> {
        let pool = self.universe.classes[class].unit.as_ref().map(|unit| &unit.file.pool);
        let signature = pool.and_then(|pool| pool.name_and_type(enclosing.method).ok());
        let (Some(outer), Some((name, descriptor))) =
            (self.universe.pool_classes(class, &[enclosing.class]).pop(), signature)
        else {
            return Ok(Constant::Null);
        };
        let method =
            self.universe.declared_method(outer, (&name, &descriptor))?.filter(|_| name != CLASS_INITIALIZER.0);
        Ok(method.map(|method| self.member_object(Member::Method(method))).transpose()?.into())
    }

    fn record_components(&mut self, class: ClassId, components: &[RecordComponent<'a>]) -> Result<Constant, Error> {
        let kind = self.universe.class(abi::record_component::CLASS)?;
        let mut objects = Vec::new();
        // This records a missing class in a component's type, which is the type of a field too.
        self.declared(class, MemberKind::Field)?;
        let Some(unit) = self.universe.classes[class].unit.clone() else { return Ok(Constant::Null) };
        for component in components {
            let [name, descriptor] = [component.name, component.descriptor].map(|index| unit.file.pool.utf8(index));
            let (name, descriptor) = (name.map_err(|e| unit.error(e))?, descriptor.map_err(|e| unit.error(e))?);
            let ty = FieldType::parse(&descriptor).ok().and_then(|ty| self.universe.type_of(ty).ok());
            let accessor =
                self.universe.declared_method(class, (&name, &format!("(){descriptor}")))?.map(Member::Method);
            if let Some(accessor) = accessor.filter(|_| self.universe.program[class].is_on_class_path) {
                self.grant(accessor, Access::Invoke, Asker::Code)?;
            }
            let object = objects::allocate(self.universe, kind);
            self.describe_declaration(object, class, component.attributes)?;
            for (field, value) in [
                (abi::record_component::NAME, Constant::Object(self.image.symbol(self.universe, &name)?)),
                (
                    abi::record_component::TYPE,
                    Constant::Object(self.image.mirror(self.universe, ty.unwrap_or(ClassId::OBJECT))?),
                ),
                (
                    abi::record_component::ACCESSOR,
                    accessor.map(|accessor| self.member_object(accessor)).transpose()?.into(),
                ),
            ] {
                objects::set_named(self.universe, object, field, value)?;
            }
            objects.push(Constant::Object(object));
        }
        objects::reference_array(self.universe, kind, &objects).map(Constant::Object)
    }
}
