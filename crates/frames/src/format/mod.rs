//! Format checking (JVMS 4.8): what a JVM demands of a class file before it looks at the code.
//!
//! Where the specification leaves room, or HotSpot is more lenient with old versions, HotSpot's rule is followed.

mod attributes;
mod code;
mod flags;
mod names;
mod pool;

use cortado_classfile::{ClassFile, ClassFlags, ConstantPool, Field, Member, Method, Version};
use rustc_hash::FxHashSet;

use self::names::{Names, Role};
use crate::error::require;
use crate::{Result, body, syntax, versions};

/// The most slots that a method's parameters may take, with `this` (JVMS 4.3.3).
const PARAMETER_SLOTS: usize = 255;
/// The minor version of classes that use preview features.
const PREVIEW: u16 = u16::MAX;

pub(crate) fn check(class: &ClassFile<'_>) -> Result<()> {
    check_version(class.version)?;
    let mut format = Format { class, pool: &class.pool, major: class.version.major, names: Names::new(class) };
    format.check_pool()?;
    if !format.is_module() {
        flags::check_class(class.flags.bits(), format.major)?;
        format.check_supertypes()?;
    }
    for field in &class.fields {
        format.check_field(field).map_err(|error| error.within(format_args!("field {}", field.name)))?;
    }
    format.check_unique("field", &class.fields)?;
    for method in &class.methods {
        format.check_method(method).map_err(|error| error.in_method(class, method))?;
    }
    format.check_unique("method", &class.methods)?;
    format.check_class_attributes()
}

fn check_version(Version { major, minor }: Version) -> Result<()> {
    let (oldest, newest) = (versions::OLDEST, versions::NEWEST);
    require!((oldest..=newest).contains(&major), Version, "its version is {major}, not {oldest} to {newest}");
    require!(major < versions::JAVA_12 || matches!(minor, 0 | PREVIEW), Version, "there is no version {major}.{minor}");
    Ok(())
}

struct Format<'a> {
    class: &'a ClassFile<'a>,
    pool: &'a ConstantPool<'a>,
    major: u16,
    names: Names<'a>,
}

impl Format<'_> {
    fn is_module(&self) -> bool {
        self.major >= versions::JAVA_9 && self.class.flags.contains(ClassFlags::MODULE)
    }

    fn is_interface(&self) -> bool {
        self.class.flags.contains(ClassFlags::INTERFACE)
    }

    fn check_supertypes(&self) -> Result<()> {
        let class = self.class;
        for name in class.interfaces.iter().chain(&class.super_name).chain([&class.name]) {
            require!(!name.starts_with('['), Format, "the array type {name} cannot be defined or inherited from");
        }
        match class.super_name.as_deref() {
            None => require!(class.name == "java/lang/Object", Format, "it has no superclass"),
            Some("java/lang/Object") => {}
            Some(other) => require!(!self.is_interface(), Format, "an interface cannot have the superclass {other}"),
        }
        let mut seen = FxHashSet::default();
        for name in &class.interfaces {
            require!(seen.insert(name), Format, "it lists the interface {name} twice");
        }
        Ok(())
    }

    fn check_field(&mut self, field: &Field<'_>) -> Result<()> {
        flags::check_field(field.flags, self.is_interface(), self.major)?;
        self.names.check(field.name_index, Role::FieldName)?;
        self.names.check(field.descriptor_index, Role::FieldDescriptor)?;
        self.check_field_attributes(field)
    }

    fn check_method(&mut self, method: &Method<'_>) -> Result<()> {
        self.names.check(method.name_index, Role::MethodName)?;
        self.names.check(method.descriptor_index, Role::MethodDescriptor)?;
        flags::check_method(method, self.is_interface(), self.major)?;
        let mut slots = usize::from(!body::is_static(method));
        let result = syntax::split_method(method.descriptor.as_bytes(), |parameter| slots += syntax::slots(parameter));
        require!(
            slots <= PARAMETER_SLOTS,
            Format,
            "its parameters take {slots} slots, but the limit is {PARAMETER_SLOTS}"
        );
        require!(!method.name.starts_with('<') || result == Some(b"V"), Format, "it must return void");
        let is_strict_initializer = method.name == "<clinit>" && self.major >= versions::JAVA_7;
        require!(!is_strict_initializer || slots == 0, Format, "it must have no parameters");
        self.check_method_attributes(method, slots)
    }

    fn check_unique<Flags>(&self, what: &str, members: &[Member<'_, Flags>]) -> Result<()> {
        let mut seen = FxHashSet::with_capacity_and_hasher(members.len(), Default::default());
        for member in members {
            let key = (self.pool.utf8_bytes(member.name_index)?, self.pool.utf8_bytes(member.descriptor_index)?);
            require!(seen.insert(key), Format, "it declares the {what} {} {} twice", member.name, member.descriptor);
        }
        Ok(())
    }
}
