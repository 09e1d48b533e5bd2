//! The format of attributes (JVMS 4.7). A JVM ignores one that is out of its place or newer than the class's version,
//! and does not look into annotations.

use cortado_classfile::attribute::{
    BootstrapMethods, ConstantValue, Deprecated, EnclosingMethod, Exceptions, InnerClasses, MethodParameters, NestHost,
    NestMembers, PermittedSubclasses, Record, Signature, SourceFile, Synthetic,
};
use cortado_classfile::{Attribute, Attributes, ClassFlags, Constant, Field, FieldFlags, Method, MethodFlags};
use rustc_hash::FxHashSet;

use super::names::Role;
use super::{Format, flags};
use crate::error::{reject, require};
use crate::versions::{JAVA_5, JAVA_7, JAVA_11, JAVA_16, JAVA_17};
use crate::{Result, syntax};

/// Whether an attribute may appear more than once in one table.
#[derive(PartialEq)]
pub(super) enum Occurs {
    Once,
    Freely,
}

impl<'a> Format<'a> {
    /// Passes each attribute with its name to `check`, and rejects repeats of those that occur once.
    pub(super) fn check_each<'t>(
        &mut self,
        attributes: Attributes<'t>,
        mut check: impl FnMut(&mut Self, &[u8], Attribute<'t>) -> Result<Occurs>,
    ) -> Result<()> {
        // No table has more than this many kinds that occur once.
        let (mut seen, mut count) = ([&b""[..]; 16], 0);
        for attribute in attributes.iter() {
            let name = self.pool.utf8_bytes(attribute.name_index).map_err(crate::Error::from);
            let name = name.map_err(|error| error.within("the name of an attribute"))?;
            if check(self, name, attribute)? == Occurs::Once {
                require!(!seen[..count].contains(&name), Format, "there are two {} attributes", syntax::text(name));
                seen[count] = name;
                count += 1;
            }
        }
        Ok(())
    }

    pub(super) fn check_field_attributes(&mut self, field: &Field<'_>) -> Result<()> {
        self.check_each(field.attributes, |format, name, attribute| match name {
            b"ConstantValue" if field.flags.contains(FieldFlags::STATIC) => {
                format.check_constant_value(&field.descriptor, attribute.decode()?).map(|()| Occurs::Once)
            }
            _ => format.check_declaration_attribute(name, attribute),
        })
    }

    fn check_constant_value(&self, descriptor: &str, ConstantValue { value }: ConstantValue) -> Result<()> {
        match (descriptor, self.pool.get(value)?) {
            ("I" | "S" | "C" | "B" | "Z", Constant::Integer(_))
            | ("J", Constant::Long(_))
            | ("F", Constant::Float(_))
            | ("D", Constant::Double(_))
            | ("Ljava/lang/String;", Constant::String(_)) => Ok(()),
            (_, other) => reject!(Format, "its type is {descriptor}, but its ConstantValue is {}", other.kind_name()),
        }
    }

    pub(super) fn check_method_attributes(&mut self, method: &Method<'_>, parameter_slots: usize) -> Result<()> {
        let mut has_code = false;
        self.check_each(method.attributes, |format, name, attribute| match name {
            b"Code" => {
                has_code = true;
                format.check_code(&attribute.decode()?, parameter_slots).map(|()| Occurs::Once)
            }
            b"Exceptions" => format.check_classes(&attribute.decode::<Exceptions>()?.classes).map(|()| Occurs::Freely),
            b"MethodParameters" => Ok(attribute.decode::<MethodParameters>().map(|_| Occurs::Once)?),
            b"AnnotationDefault" | b"RuntimeVisibleParameterAnnotations" | b"RuntimeInvisibleParameterAnnotations"
                if format.major >= JAVA_5 =>
            {
                Ok(Occurs::Once)
            }
            _ => format.check_declaration_attribute(name, attribute),
        })?;
        let needs_code =
            method.name == "<clinit>" || !method.flags.intersects(MethodFlags::ABSTRACT | MethodFlags::NATIVE);
        require!(has_code || !needs_code, Format, "it has no code, but is neither abstract nor native");
        require!(needs_code || !has_code, Format, "it has code, but is abstract or native");
        Ok(())
    }

    pub(super) fn check_class_attributes(&mut self) -> Result<()> {
        let (mut bootstrap_count, mut nest_roles) = (0, FxHashSet::default());
        self.check_each(self.class.attributes, |format, name, attribute| {
            match (name, format.major) {
                (b"SourceFile", _) => drop(format.pool.utf8_bytes(attribute.decode::<SourceFile>()?.name)?),
                (b"SourceDebugExtension", _) => {}
                (b"InnerClasses", _) => format.check_inner_classes(&attribute.decode()?)?,
                (b"EnclosingMethod", JAVA_5..) => format.check_enclosing_method(&attribute.decode()?)?,
                (b"BootstrapMethods", JAVA_7..) => bootstrap_count = format.check_bootstraps(&attribute.decode()?)?,
                (b"NestHost", JAVA_11..) => {
                    nest_roles.insert("member");
                    format.check_classes(&[attribute.decode::<NestHost>()?.class])?;
                }
                (b"NestMembers", JAVA_11..) => {
                    nest_roles.insert("host");
                    format.check_classes(&attribute.decode::<NestMembers>()?.classes)?;
                }
                (b"Record", JAVA_16..) => format.check_record(&attribute.decode()?)?,
                (b"PermittedSubclasses", JAVA_17..) => {
                    require!(!format.class.flags.contains(ClassFlags::FINAL), Format, "a final class cannot be sealed");
                    format.check_classes(&attribute.decode::<PermittedSubclasses>()?.classes)?;
                }
                _ => return format.check_declaration_attribute(name, attribute),
            }
            Ok(Occurs::Once)
        })?;
        require!(nest_roles.len() < 2, Format, "it has both NestHost and NestMembers");
        for (index, constant) in self.pool.iter() {
            if let Constant::Dynamic(bootstrap, _) | Constant::InvokeDynamic(bootstrap, _) = constant {
                let exists = usize::from(bootstrap) < bootstrap_count;
                require!(exists, Format, "constant #{index} needs bootstrap method {bootstrap}, which does not exist");
            }
        }
        Ok(())
    }

    /// The attributes that classes, fields and methods share.
    fn check_declaration_attribute(&self, name: &[u8], attribute: Attribute<'_>) -> Result<Occurs> {
        match name {
            b"Synthetic" => Ok(attribute.decode::<Synthetic>().map(|_| Occurs::Freely)?),
            b"Deprecated" => Ok(attribute.decode::<Deprecated>().map(|_| Occurs::Freely)?),
            _ => self.check_type_attribute(name, attribute),
        }
    }

    /// The attributes that record components share with those.
    fn check_type_attribute(&self, name: &[u8], attribute: Attribute<'_>) -> Result<Occurs> {
        match name {
            _ if self.major < JAVA_5 => return Ok(Occurs::Freely),
            b"Signature" => drop(self.pool.utf8_bytes(attribute.decode::<Signature>()?.signature)?),
            b"RuntimeVisibleAnnotations" | b"RuntimeInvisibleAnnotations" => {}
            b"RuntimeVisibleTypeAnnotations" | b"RuntimeInvisibleTypeAnnotations" => {}
            _ => return Ok(Occurs::Freely),
        }
        Ok(Occurs::Once)
    }

    fn check_classes(&self, indices: &[u16]) -> Result<()> {
        indices.iter().try_for_each(|&index| syntax::class_name(self.pool, index).map(drop))
    }

    fn check_inner_classes(&self, table: &InnerClasses) -> Result<()> {
        let mut seen = FxHashSet::with_capacity_and_hasher(table.classes.len(), Default::default());
        for entry in &table.classes {
            let inner = syntax::class_name(self.pool, entry.class).map_err(|error| error.within("InnerClasses"))?;
            let mut check = || {
                let outer = (entry.outer_class != 0).then(|| syntax::class_name(self.pool, entry.outer_class));
                require!(!outer.transpose()?.is_some_and(|it| it.starts_with(b"[")), Format, "it lies in an array");
                require!(entry.class != entry.outer_class, Format, "it lies in itself");
                (entry.name != 0).then(|| self.pool.utf8_bytes(entry.name)).transpose()?;
                require!(seen.insert(entry) || self.major < JAVA_5, Format, "it is listed twice");
                flags::check_class(entry.flags.bits(), self.major)
            };
            check().map_err(|error| error.within(format_args!("inner class {}", syntax::text(inner))))?;
        }
        Ok(())
    }

    fn check_enclosing_method(&self, &EnclosingMethod { class, method }: &EnclosingMethod) -> Result<()> {
        (method != 0).then(|| syntax::name_and_type(self.pool, method)).transpose()?;
        self.check_classes(&[class])
    }

    /// Returns how many there are.
    fn check_bootstraps(&self, table: &BootstrapMethods) -> Result<usize> {
        use Constant::*;
        for method in &table.methods {
            let is_handle = matches!(self.pool.get(method.handle)?, MethodHandle(..));
            require!(is_handle, Format, "constant #{} is a bootstrap method, but no MethodHandle", method.handle);
            for &index in &method.arguments {
                let constant = self.pool.get(index)?;
                let is_number = matches!(constant, Integer(_) | Float(_) | Long(_) | Double(_));
                let is_object =
                    matches!(constant, String(_) | Class(_) | MethodHandle(..) | MethodType(_) | Dynamic(..));
                require!(is_number || is_object, Format, "constant #{index} cannot be a bootstrap argument");
            }
        }
        Ok(table.methods.len())
    }

    fn check_record(&mut self, record: &Record<'_>) -> Result<()> {
        for component in &record.components {
            self.names.check(component.name, Role::FieldName)?;
            self.names.check(component.descriptor, Role::FieldDescriptor)?;
            self.check_each(component.attributes, |format, name, attribute| {
                format.check_type_attribute(name, attribute)
            })?;
        }
        Ok(())
    }
}
