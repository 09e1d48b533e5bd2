//! Adds classes, fields and methods to the program, whether a class file or the compiler has made them.

use cortado_abi::{CLASS_INITIALIZER, Signature};
use cortado_classfile::{ClassFlags, FieldFlags, FieldType, MethodDescriptor, MethodFlags};
use cortado_ir::{Class, ClassId, Field, FieldId, Kind, Method, MethodId, Role, Shape, Type};

use super::Universe;
use crate::error::Fallible;
use crate::info::{ClassInfo, FieldInfo, Foreign, MethodInfo, Owner, Source};
use crate::link_annotations::Tags;
use crate::types::storage_of;

impl<'a> Universe<'a> {
    /// A primitive type is not registered by name, since a class in the unnamed package may be called `int`.
    pub(super) fn define_primitive(&mut self, kind: Option<Kind>) {
        let flags = ClassFlags::PUBLIC | ClassFlags::FINAL | ClassFlags::ABSTRACT;
        self.define_class(kind.map_or("void", Kind::name), Shape::Primitive(kind), flags, None, Vec::new());
    }

    /// A new final class that only the compiler can name, called after `host` and its `purpose`.
    pub fn define_hidden(
        &mut self,
        host: ClassId,
        purpose: &str,
        superclass: ClassId,
        interfaces: Vec<ClassId>,
    ) -> ClassId {
        self.classes[host].hidden_classes += 1;
        let name = format!("{}$${purpose}${}", self.program[host].name, self.classes[host].hidden_classes);
        let flags = ClassFlags::FINAL | ClassFlags::SYNTHETIC;
        let class = self.define_class(&name, Shape::Instance, flags, Some(superclass), interfaces);
        self.classes[class].owner = self.classes[host].owner;
        class
    }

    /// Adds a class that cannot be found by its name yet.
    pub(super) fn define_class(
        &mut self,
        name: &str,
        shape: Shape,
        flags: ClassFlags,
        superclass: Option<ClassId>,
        interfaces: Vec<ClassId>,
    ) -> ClassId {
        let class = Class::new(&self.program, name, shape, superclass, &interfaces);
        self.classes.push(ClassInfo {
            unit: None,
            flags,
            has_initializers: superclass.iter().chain(&interfaces).any(|class| self.classes[*class].has_initializers),
            interfaces,
            static_fields: Vec::new(),
            fields_by_name: Default::default(),
            owner: Owner::JavaBase,
            is_proxy: false,
            methods: Vec::new(),
            methods_by_name: Default::default(),
            redirects: Vec::new(),
            default_fields: superclass.map(|class| self.classes[class].default_fields.clone()).unwrap_or_default(),
            hidden_classes: 0,
            missing_for_linking: None,
        });
        self.program.classes.push(class)
    }

    /// Adds a field to a class. An instance field must come before the class has subclasses or instances.
    pub fn define_field(
        &mut self,
        class: ClassId,
        name: &str,
        descriptor: &str,
        flags: FieldFlags,
    ) -> Fallible<FieldId> {
        let kind = storage_of(FieldType::parse(descriptor)?);
        let (ty, info) = (kind.ty(), &mut self.classes[class]);
        let slot = (!flags.contains(FieldFlags::STATIC)).then_some(info.default_fields.len() as u32);
        let field = Field { slot, is_read: false, is_mutable: false, ..Field::new(class, name, kind, ty) };
        let field = self.program.fields.push(field);
        self.fields.push(FieldInfo { descriptor: descriptor.into(), flags, tags: Tags::empty(), provided: None });
        info.fields_by_name.entry(name.into()).or_default().push(field);
        if slot.is_some() {
            info.default_fields.push(ty.zero());
            self.program.classes[class].fields.push(field);
        } else {
            info.static_fields.push(field);
        }
        Ok(field)
    }

    /// Adds a method that resolution and selection can find.
    pub fn define_method(
        &mut self,
        class: ClassId,
        signature: Signature<'_>,
        flags: MethodFlags,
        source: Source<'a>,
    ) -> Fallible<MethodId> {
        let method = self.define_unlisted(class, signature, flags, source)?;
        if flags.contains(MethodFlags::NATIVE) && self.is_view(class) {
            let info = &mut self.methods[method];
            info.source = Source::Foreign(Foreign::ViewMember(method));
            info.flags -= MethodFlags::NATIVE;
        }
        let info = &mut self.classes[class];
        info.methods.push(method);
        info.methods_by_name.entry(signature.0.into()).or_default().push(method);
        Ok(method)
    }

    /// Adds a method that resolution cannot find, so only the compiler's own code can call it.
    pub fn define_unlisted(
        &mut self,
        class: ClassId,
        (name, descriptor): Signature<'_>,
        flags: MethodFlags,
        source: Source<'a>,
    ) -> Fallible<MethodId> {
        let parsed = MethodDescriptor::parse(descriptor)?;
        let is_initializer = name == CLASS_INITIALIZER.0;
        let receiver = (!flags.contains(MethodFlags::STATIC) && !is_initializer).then_some(Type::OBJECT);
        let params = receiver.into_iter().chain(parsed.parameters().map(|ty| storage_of(ty).ty())).collect();
        let result = parsed.result().map_or(Type::Void, |ty| storage_of(ty).ty());
        let role = if is_initializer { Role::Cold } else { Role::Ordinary };
        self.methods.push(MethodInfo { flags, tags: Tags::empty(), source, service: None });
        let (name, descriptor) = (name.into(), descriptor.into());
        Ok(self.program.methods.push(Method {
            class,
            name,
            descriptor,
            params,
            result,
            body: None,
            import: None,
            role,
        }))
    }
}
