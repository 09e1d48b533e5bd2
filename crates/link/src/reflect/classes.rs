//! What a class file says of the class as a whole, for the fields of `Class` that the compiler fills.

use cortado_classfile::attribute::{
    EnclosingMethod, InnerClasses, NestHost, NestMembers, PermittedSubclasses, Record, RecordComponent,
};
use cortado_classfile::{Attributes, FieldType};
use cortado_ir::{ClassId, Constant};

use super::signatures::class_names;
use super::{Access, Member, Sort};
use crate::error::Error;
use crate::world::{Provided, World};

impl<'a> World<'a> {
    /// Null for a class without the attribute in question.
    pub fn attribute_value(&mut self, class: ClassId, provided: Provided) -> Result<Constant, Error> {
        if let Some(host) = self.lambda_host(class).filter(|_| provided == Provided::NestHost) {
            let outer = self.attribute_value(host, provided)?;
            return if outer == Constant::Null { self.mirror(host).map(Constant::Object) } else { Ok(outer) };
        }
        let Some(unit) = self.classes[class].unit.clone() else { return Ok(Constant::Null) };
        let (attributes, pool) = (unit.file.attributes, &unit.file.pool);
        let damaged = |error| unit.error(error);
        let classes = match provided {
            Provided::GenericSignature => return self.generic_signature(class, attributes),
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
                let host = self.pool_classes(class, host.as_slice()).pop();
                return Ok(host.map(|host| self.mirror(host)).transpose()?.into());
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
            if self.pool_classes(class, &[index]).is_empty() {
                let name = self.symbol(&pool.class_name(index).map_err(damaged)?)?;
                self.update_mirror(class, "missingMemberClass", Constant::Object(name))?;
            }
        }
        let classes = classes.map(|classes| self.pool_classes(class, &classes));
        classes.map_or(Ok(Constant::Null), |classes| self.class_array(&classes))
    }

    /// The classes at these indices of the constant pool of `class`, as far as they exist.
    pub(super) fn pool_classes(&mut self, class: ClassId, indices: &[u16]) -> Vec<ClassId> {
        let Some(unit) = self.classes[class].unit.clone() else { return Vec::new() };
        let names = indices.iter().filter_map(|&index| unit.file.pool.class_name(index).ok());
        names.filter_map(|name| self.described_class(&unit.class_name(name))).collect()
    }

    pub(super) fn signature_text(&self, class: ClassId, attributes: Attributes<'a>) -> Option<String> {
        self.classes[class].unit.as_ref()?.signature(attributes)
    }

    pub(super) fn signature_classes(&mut self, signature: &str) -> Vec<ClassId> {
        class_names(signature).iter().filter_map(|name| self.described_class(name)).collect()
    }

    pub(super) fn generic_signature(&mut self, class: ClassId, attributes: Attributes<'a>) -> Result<Constant, Error> {
        let Some(signature) = self.signature_text(class, attributes) else { return Ok(Constant::Null) };
        self.signature_classes(&signature).into_iter().for_each(|class| self.mention(class));
        self.symbol(&signature).map(Constant::Object)
    }

    fn enclosing_member(&mut self, class: ClassId, enclosing: EnclosingMethod) -> Result<Constant, Error> {
        let pool = self.classes[class].unit.as_ref().map(|unit| &unit.file.pool);
        let signature = pool.and_then(|pool| pool.name_and_type(enclosing.method).ok());
        let (Some(outer), Some((name, descriptor))) = (self.pool_classes(class, &[enclosing.class]).pop(), signature)
        else {
            return Ok(Constant::Null);
        };
        let method = self.declared_method(outer, (&name, &descriptor))?.filter(|_| name != "<clinit>");
        Ok(method.map(|method| self.root(Member::Method(method))).transpose()?.into())
    }

    fn record_components(&mut self, class: ClassId, components: &[RecordComponent<'a>]) -> Result<Constant, Error> {
        let kind = self.class("java/lang/reflect/RecordComponent")?;
        let mut objects = Vec::new();
        // This records the missing class in a component's type, which is that of a field too.
        self.declared(class, Sort::Fields)?;
        let Some(unit) = self.classes[class].unit.clone() else { return Ok(Constant::Null) };
        for component in components {
            let [name, descriptor] = [component.name, component.descriptor].map(|index| unit.file.pool.utf8(index));
            let (name, descriptor) = (name.map_err(|e| unit.error(e))?, descriptor.map_err(|e| unit.error(e))?);
            let ty = FieldType::parse(&descriptor).ok().and_then(|ty| self.type_of(ty).ok());
            let accessor = self.declared_method(class, (&name, &format!("(){descriptor}")))?.map(Member::Method);
            if let Some(accessor) = accessor.filter(|_| self.program[class].is_application) {
                self.grant(accessor, Access::Invoke)?;
            }
            let object = self.allocate(kind);
            self.describe_declaration(object, class, component.attributes)?;
            for (field, value) in [
                ("name", Constant::Object(self.symbol(&name)?)),
                ("type", Constant::Object(self.mirror(ty.unwrap_or(ClassId::OBJECT))?)),
                ("accessor", accessor.map(|accessor| self.root(accessor)).transpose()?.into()),
            ] {
                self.set_named(object, field, value)?;
            }
            objects.push(Constant::Object(object));
        }
        self.reference_array(kind, &objects).map(Constant::Object)
    }
}
