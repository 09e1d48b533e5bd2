//! Fills the `@Provided` fields of class objects on first read, so a program pays only for what it asks of its classes.

use std::ops::Range;

use cortado_abi::{self as abi, Provided};
use cortado_classfile::ClassFlags;
use cortado_classfile::attribute::{EnclosingMethod, InnerClass, InnerClasses};
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, FieldId, ObjectId, Shape};
use cortado_universe::{Error, optional};

use super::Reflector;
use super::homes::home_in;

impl<'a> Reflector<'_, 'a> {
    /// What `object` holds in `field`, or `None` if it has no such field or the value is not decided yet.
    #[inline]
    pub fn read_field(&mut self, object: ObjectId, field: FieldId) -> Result<Option<Constant>, Error> {
        match self.universe.fields[field].provided {
            Some(provided) if provided.needs_class_numbers() => return Ok(None),
            Some(provided) => self.provide(object, field, provided)?,
            None => {}
        }
        Ok(self.universe.program.field_value(object, field))
    }

    /// Gives a `@Provided` field of a class object its value, unless it has it already.
    pub fn provide(&mut self, mirror: ObjectId, field: FieldId, provided: Provided) -> Result<(), Error> {
        if let Some(class) = self.image.mirrored(Constant::Object(mirror))
            && self.reflection.provided.insert((mirror, field))
        {
            let value = self.provided_value(class, provided)?;
            objects::write_field(self.universe, mirror, field, value);
        }
        Ok(())
    }

    fn provided_value(&mut self, class: ClassId, provided: Provided) -> Result<Constant, Error> {
        let mirror = |this: &mut Self, class: Option<ClassId>| {
            Ok(class.map(|class| this.image.mirror(this.universe, class)).transpose()?.into())
        };
        let numbers = &self.universe.program[class].numbers;
        match provided {
            Provided::Name => self.image.symbol(self.universe, &self.name(class)).map(Constant::Object),
            Provided::SimpleBinaryName => {
                let name = self.nested_name(class).filter(|_| !self.is_simple_name_suffix(class));
                Ok(name.map(|name| self.image.symbol(self.universe, &name)).transpose()?.into())
            }
            Provided::ModuleName => {
                Ok(self.module_name(class).map(|name| self.image.symbol(self.universe, name)).transpose()?.into())
            }
            Provided::Place => Ok(Constant::Int(self.place(class)?)),
            Provided::Home => {
                let module = self.module_name(class);
                let home = home_in(self.universe, module)?;
                Ok(Constant::Object(self.image.symbol(self.universe, &home)?))
            }
            Provided::Modifiers => Ok(Constant::Int(self.modifiers(class).into())),
            Provided::Traits => Ok(Constant::Int(self.traits(class))),
            Provided::Superclass => {
                mirror(self, self.universe.program[class].superclass.filter(|_| !self.universe.is_interface(class)))
            }
            Provided::ComponentType => mirror(self, self.universe.program[class].component()),
            Provided::Interfaces => {
                self.image.class_array(self.universe, &self.universe.classes[class].interfaces.clone())
            }
            Provided::DeclaringClass | Provided::EnclosingClass => {
                let by_method = self.enclosing_method(class).filter(|_| provided == Provided::EnclosingClass);
                let index = by_method.map(|method| method.class).or_else(|| Some(self.nesting(class)?.outer_class));
                let name = index
                    .and_then(|index| self.universe.classes[class].unit.as_ref()?.file.pool.class_name(index).ok());
                let outer = name.map(|name| optional(self.universe.class(&name))).transpose()?.flatten();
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
            Provided::FileFlags => Ok(Constant::Int(self.universe.classes[class].flags.bits().into())),
            Provided::FileVersion => {
                let version = self.universe.classes[class].unit.as_ref().map(|unit| unit.file.version);
                let (major, minor) =
                    version.map_or((self.universe.class_path.jdk().class_file_version(), 0), |it| (it.major, it.minor));
                Ok(Constant::Int((u32::from(minor) << 16 | u32::from(major)).cast_signed()))
            }
            Provided::FirstNumber => Ok(Constant::Int(numbers.first().map_or(0, |range| range.start as i32))),
            Provided::NumberCount => Ok(Constant::Int(
                numbers.first().zip(numbers.last()).map_or(0, |(first, last)| (last.end - first.start) as i32),
            )),
            Provided::Members if numbers.len() < 2 => Ok(Constant::Null),
            Provided::Members => Ok(objects::byte_array(self.universe, bitmap(numbers))),
        }
    }

    /// The simple name of a nested class that has one.
    pub fn nested_name(&self, class: ClassId) -> Option<String> {
        let unit = self.universe.classes[class].unit.as_ref()?;
        unit.file.pool.utf8(self.nesting(class)?.name).ok().map(String::from)
    }

    fn is_simple_name_suffix(&self, class: ClassId) -> bool {
        let suffix = self.universe.program[class].name.rsplit_once('$');
        suffix.is_some_and(|(_, suffix)| self.nested_name(class).is_some_and(|name| name == suffix))
    }

    /// The class's own entry in its `InnerClasses` attribute.
    fn nesting(&self, class: ClassId) -> Option<InnerClass> {
        let file = &self.universe.classes[class].unit.as_ref()?.file;
        let nested = file.attributes.get::<InnerClasses>(&file.pool).ok()??;
        nested.classes.into_iter().find(|inner| file.pool.class_name(inner.class).is_ok_and(|name| name == file.name))
    }

    fn enclosing_method(&self, class: ClassId) -> Option<EnclosingMethod> {
        let file = &self.universe.classes[class].unit.as_ref()?.file;
        file.attributes.get(&file.pool).ok()?
    }

    fn module_name(&self, class: ClassId) -> Option<&'a str> {
        match (&self.universe.classes[class].unit, self.universe.program[class].component()) {
            (Some(unit), _) => unit.module(),
            (None, Some(component)) => self.module_name(component),
            (None, None) => self.universe.is_in_java_base(class).then_some("java.base"),
        }
    }

    /// The number, from 1 on, of the class path's element that the class comes from; 0 if it comes from none.
    fn place(&self, class: ClassId) -> Result<i32, Error> {
        if let Some(source) = self.universe.program[class].component().or_else(|| self.universe.lambda_host(class)) {
            return self.place(source);
        }
        let (class_path, info) = (self.universe.class_path, &self.universe.program[class]);
        let (path, version) = (format!("{}.class", info.name), class_path.jdk().feature_version());
        for (element, place) in class_path.elements().iter().zip(1..).filter(|_| info.is_on_class_path) {
            if element.find(&path, version)?.is_some() {
                return Ok(place);
            }
        }
        Ok(0)
    }

    fn modifiers(&self, class: ClassId) -> u16 {
        const VISIBILITY: u16 = 0x7;
        let flags = (self.universe.classes[class].flags - ClassFlags::SUPER).bits();
        match self.universe.program[class].component() {
            Some(component) => flags & !VISIBILITY | self.modifiers(component) & VISIBILITY,
            None => self.nesting(class).map_or(flags, |inner| inner.flags.bits()),
        }
    }

    /// Libraries know a lambda by the slash in the name of its hidden class. HotSpot puts an address after that.
    fn name(&self, class: ClassId) -> String {
        let name = self.universe.program[class].java_name();
        if let Some(component) = self.universe.program[class].component() {
            return name.replace(&self.universe.program[component].java_name(), &self.name(component));
        }
        let is_hidden = self.universe.classes[class].unit.is_none() && !self.universe.extends_proxy(class);
        match name.rsplit_once("$$Lambda$").filter(|_| is_hidden) {
            Some((host, number)) if self.universe.class_path.jdk().feature_version() < 21 => {
                format!("{host}$$Lambda${number}/0x{number}")
            }
            Some((host, number)) => format!("{host}$$Lambda/0x{number}"),
            None => name,
        }
    }

    fn traits(&self, class: ClassId) -> i32 {
        let Some(unit) = &self.universe.classes[class].unit else {
            return match self.universe.program[class].shape {
                Shape::Primitive(_) => abi::class_traits::PRIMITIVE,
                Shape::Array { component, .. } => self.traits(component) & abi::class_traits::APPLICATION,
                _ => {
                    let hidden = if self.universe.extends_proxy(class) { 0 } else { abi::class_traits::HIDDEN };
                    hidden | if self.universe.is_in_java_base(class) { 0 } else { abi::class_traits::APPLICATION }
                }
            };
        };
        let (file, is_on_class_path) = (&unit.file, unit.module().is_none());
        let signature = unit.signature(file.attributes).unwrap_or_default();
        let bits = [
            (abi::class_traits::RECORD, unit.is_record()),
            (abi::class_traits::LOCAL_OR_ANONYMOUS, self.enclosing_method(class).is_some()),
            (
                abi::class_traits::COMPARABLE_TO_ITSELF,
                signature.contains(&format!(";Ljava/lang/Comparable<L{};>;", file.name)),
            ),
            (abi::class_traits::ASSERTIONS, is_on_class_path && self.reflection.enables_assertions),
            (abi::class_traits::APPLICATION, is_on_class_path),
            (abi::class_traits::OWN_INITIALIZER, unit.has_initializer()),
            (abi::class_traits::ANY_INITIALIZER, is_on_class_path && self.universe.classes[class].has_initializers),
            (abi::class_traits::SIMPLE_NAME_IS_SUFFIX, self.is_simple_name_suffix(class)),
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
