//! Class objects. Their fields are filled on first read, so a program pays only for what it asks of its classes.

use std::ops::Range;

use cortado_classfile::ClassFlags;
use cortado_classfile::attribute::{EnclosingMethod, InnerClass, InnerClasses};
use cortado_ir::{ClassId, Constant, FieldId, ObjectId, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use super::World;
use crate::error::{Error, Failure, Fallible, optional};
use crate::names::CLASS;

#[derive(Default)]
pub struct Mirrors {
    classes: FxHashMap<ObjectId, ClassId>,
    filled: FxHashSet<(ObjectId, FieldId)>,
}

/// A field of `Class` that the compiler fills.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Provided {
    Name,
    SimpleBinaryName,
    ModuleName,
    Modifiers,
    Traits,
    Superclass,
    Interfaces,
    ComponentType,
    DeclaringClass,
    EnclosingClass,
    EnumValues,
    Initializer,
    GenericSignature,
    Annotations,
    TypeAnnotations,
    RecordComponents,
    EnclosingMember,
    NestHost,
    NestMembers,
    PermittedSubclasses,
    DeclaredClasses,
    FileFlags,
    FileVersion,
    FirstNumber,
    NumberCount,
    Members,
}

/// The bits of `Class.traits`, as `ClassPatch` reads them.
mod traits {
    pub const PRIMITIVE: i32 = 1;
    pub const HIDDEN: i32 = 2;
    pub const RECORD: i32 = 4;
    pub const LOCAL_OR_ANONYMOUS: i32 = 8;
    pub const COMPARABLE_TO_ITSELF: i32 = 16;
    pub const ASSERTIONS: i32 = 32;
    pub const APPLICATION: i32 = 64;
    pub const OWN_INITIALIZER: i32 = 128;
    pub const ANY_INITIALIZER: i32 = 256;
}

impl Provided {
    pub fn named(name: &str) -> Fallible<Self> {
        Ok(match name {
            "name" => Provided::Name,
            "simpleBinaryName" => Provided::SimpleBinaryName,
            "moduleName" => Provided::ModuleName,
            "declaredModifiers" => Provided::Modifiers,
            "traits" => Provided::Traits,
            "superclass" => Provided::Superclass,
            "directInterfaces" => Provided::Interfaces,
            "componentType" => Provided::ComponentType,
            "declaringClass" => Provided::DeclaringClass,
            "enclosingClass" => Provided::EnclosingClass,
            "enumValues" => Provided::EnumValues,
            "initializer" => Provided::Initializer,
            "genericSignature" => Provided::GenericSignature,
            "rawAnnotations" => Provided::Annotations,
            "rawTypeAnnotations" => Provided::TypeAnnotations,
            "recordComponents" => Provided::RecordComponents,
            "enclosingMember" => Provided::EnclosingMember,
            "nestHost" => Provided::NestHost,
            "nestMembers" => Provided::NestMembers,
            "permittedSubclasses" => Provided::PermittedSubclasses,
            "declaredClasses" => Provided::DeclaredClasses,
            "fileFlags" => Provided::FileFlags,
            "fileVersion" => Provided::FileVersion,
            "firstNumber" => Provided::FirstNumber,
            "numberCount" => Provided::NumberCount,
            "members" => Provided::Members,
            _ => return Err(Failure::Malformed(format!("the compiler provides no field {name}"))),
        })
    }

    /// Whether its value depends on the numbering of classes, which comes after the analysis.
    pub fn is_late(self) -> bool {
        matches!(self, Provided::FirstNumber | Provided::NumberCount | Provided::Members)
    }
}

impl<'a> World<'a> {
    pub fn mirror(&mut self, class: ClassId) -> Result<ObjectId, Error> {
        if let Some(mirror) = self.program[class].mirror {
            return Ok(mirror);
        }
        let mirror_class = self.class(CLASS)?;
        let mirror = self.allocate(mirror_class);
        self.program.classes[class].mirror = Some(mirror);
        self.mirrors.classes.insert(mirror, class);
        // Run-time code that makes array classes must find this one, and not make it again.
        if let Some(component) = self.program[class].component() {
            let (component, field) = (self.mirror(component)?, self.known_field(CLASS, "arrayClass")?);
            self.write_field(component, field, Constant::Object(mirror));
            self.ledger.note_write(component, field);
        }
        Ok(mirror)
    }

    /// The class that a class object stands for.
    pub fn mirrored(&self, mirror: Constant) -> Option<ClassId> {
        self.mirrors.classes.get(&mirror.object()?).copied()
    }

    pub fn provide(&mut self, mirror: ObjectId, field: FieldId, provided: Provided) -> Result<(), Error> {
        if let Some(class) = self.mirrored(Constant::Object(mirror))
            && self.mirrors.filled.insert((mirror, field))
        {
            let value = self.provided_value(class, provided)?;
            self.write_field(mirror, field, value);
        }
        Ok(())
    }

    fn provided_value(&mut self, class: ClassId, provided: Provided) -> Result<Constant, Error> {
        let mirror =
            |world: &mut Self, class: Option<ClassId>| Ok(class.map(|class| world.mirror(class)).transpose()?.into());
        let numbers = &self.program[class].numbers;
        match provided {
            Provided::Name => self.symbol(&self.program[class].java_name()).map(Constant::Object),
            Provided::SimpleBinaryName => {
                let name = self.nesting(class).zip(self.classes[class].unit.as_ref());
                let name = name.and_then(|(inner, unit)| unit.file.pool.utf8(inner.name).ok());
                Ok(name.map(|name| self.symbol(&name)).transpose()?.into())
            }
            Provided::ModuleName => Ok(self.module_name(class).map(|name| self.symbol(name)).transpose()?.into()),
            Provided::Modifiers => Ok(Constant::Int(self.modifiers(class).into())),
            Provided::Traits => Ok(Constant::Int(self.traits(class))),
            Provided::Superclass => mirror(self, self.program[class].superclass.filter(|_| !self.is_interface(class))),
            Provided::ComponentType => mirror(self, self.program[class].component()),
            Provided::Interfaces => self.class_array(&self.classes[class].interfaces.clone()),
            Provided::DeclaringClass | Provided::EnclosingClass => {
                let by_method = self.enclosing_method(class).filter(|_| provided == Provided::EnclosingClass);
                let index = by_method.map(|method| method.class).or_else(|| Some(self.nesting(class)?.outer_class));
                let name = index.and_then(|index| self.classes[class].unit.as_ref()?.file.pool.class_name(index).ok());
                let outer = name.map(|name| optional(self.class(&name))).transpose()?.flatten();
                mirror(self, outer)
            }
            Provided::EnumValues => Ok(optional(self.enum_values(class))?.flatten().into()),
            Provided::Initializer => Ok(self.initializer_action(class)?.into()),
            Provided::GenericSignature
            | Provided::Annotations
            | Provided::TypeAnnotations
            | Provided::RecordComponents
            | Provided::EnclosingMember
            | Provided::NestHost
            | Provided::NestMembers
            | Provided::PermittedSubclasses
            | Provided::DeclaredClasses => self.attribute_value(class, provided),
            Provided::FileFlags => Ok(Constant::Int(self.classes[class].flags.bits().into())),
            Provided::FileVersion => {
                let version = self.classes[class].unit.as_ref().map(|unit| unit.file.version);
                let (major, minor) =
                    version.map_or((self.class_path.jdk().class_file_version(), 0), |it| (it.major, it.minor));
                Ok(Constant::Int((u32::from(minor) << 16 | u32::from(major)).cast_signed()))
            }
            Provided::FirstNumber => Ok(Constant::Int(numbers.first().map_or(0, |range| range.start as i32))),
            Provided::NumberCount => Ok(Constant::Int(
                numbers.first().zip(numbers.last()).map_or(0, |(first, last)| (last.end - first.start) as i32),
            )),
            Provided::Members if numbers.len() < 2 => Ok(Constant::Null),
            Provided::Members => Ok(self.byte_array(bitmap(numbers))),
        }
    }

    /// The class's own entry in its `InnerClasses` attribute.
    fn nesting(&self, class: ClassId) -> Option<InnerClass> {
        let file = &self.classes[class].unit.as_ref()?.file;
        let nested = file.attributes.get::<InnerClasses>(&file.pool).ok()??;
        nested.classes.into_iter().find(|inner| file.pool.class_name(inner.class).is_ok_and(|name| name == file.name))
    }

    fn enclosing_method(&self, class: ClassId) -> Option<EnclosingMethod> {
        let file = &self.classes[class].unit.as_ref()?.file;
        file.attributes.get(&file.pool).ok()?
    }

    fn module_name(&self, class: ClassId) -> Option<&'a str> {
        match (&self.classes[class].unit, self.program[class].component()) {
            (Some(unit), _) => unit.module(),
            (None, Some(component)) => self.module_name(component),
            (None, None) => self.classes[class].is_library.then_some("java.base"),
        }
    }

    fn modifiers(&self, class: ClassId) -> u16 {
        const VISIBILITY: u16 = 0x7;
        let flags = (self.classes[class].flags - ClassFlags::SUPER).bits();
        match self.program[class].component() {
            Some(component) => flags & !VISIBILITY | self.modifiers(component) & VISIBILITY,
            None => self.nesting(class).map_or(flags, |inner| inner.flags.bits()),
        }
    }

    fn traits(&self, class: ClassId) -> i32 {
        let Some(unit) = &self.classes[class].unit else {
            return match self.program[class].shape {
                Shape::Primitive(_) => traits::PRIMITIVE,
                Shape::Array { component, .. } => self.traits(component) & traits::APPLICATION,
                _ => {
                    let hidden = if self.extends_proxy(class) { 0 } else { traits::HIDDEN };
                    hidden | if self.classes[class].is_library { 0 } else { traits::APPLICATION }
                }
            };
        };
        let (file, is_application) = (&unit.file, unit.module().is_none());
        let signature = unit.signature(file.attributes).unwrap_or_default();
        let bits = [
            (traits::RECORD, unit.is_record()),
            (traits::LOCAL_OR_ANONYMOUS, self.enclosing_method(class).is_some()),
            (traits::COMPARABLE_TO_ITSELF, signature.contains(&format!(";Ljava/lang/Comparable<L{};>;", file.name))),
            (traits::ASSERTIONS, is_application && self.options.enable_assertions),
            (traits::APPLICATION, is_application),
            (traits::OWN_INITIALIZER, unit.has_initializer()),
            (traits::ANY_INITIALIZER, is_application && self.classes[class].has_initializers),
        ];
        bits.iter().filter(|(_, is_set)| *is_set).map(|(bit, _)| bit).sum()
    }
}

/// A bit for each number from the first of these ranges to the last, which is set if a range has it.
fn bitmap(ranges: &[Range<u32>]) -> Vec<u8> {
    let (first, end) = (ranges[0].start, ranges[ranges.len() - 1].end);
    let mut bits = vec![0; (end - first).div_ceil(8) as usize];
    for offset in ranges.iter().cloned().flatten().map(|number| number - first) {
        bits[offset as usize / 8] |= 1 << (offset % 8);
    }
    bits
}
