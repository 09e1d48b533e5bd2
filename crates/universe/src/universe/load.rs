//! Loads classes (JVMS 5.3), and finds the types that descriptors name.

use std::borrow::Cow;
use std::rc::Rc;

use cortado_classfile::{BaseType, ClassFile, ClassFlags, FieldType};
use cortado_frames::limits::HIERARCHY_DEPTH;
use cortado_ir::{ClassId, Kind, Shape};

use super::Universe;
use crate::error::LinkageKind::{IncompatibleChange, NoClass};
use crate::error::{Error, Failure, Fallible};
use crate::types::kind_of;
use crate::unit::{Provenance, Unit};

/// The class-file version of a JDK is its feature version plus this.
const VERSION_OFFSET: u16 = 44;

impl<'a> Universe<'a> {
    /// The class or array type of this internal name.
    pub fn class(&mut self, name: &str) -> Fallible<ClassId> {
        if let Some(known) = self.by_name.get(name) {
            return known.clone().map_err(Failure::Linkage);
        }
        if name.starts_with('[') {
            return self.type_of(FieldType::parse(name)?);
        }
        let loaded = self.load(name);
        if let Err(Failure::Linkage(linkage)) = &loaded {
            self.by_name.insert(name.into(), Err(linkage.clone()));
        }
        loaded
    }

    /// Loads a class that only metadata names. However that fails, the program may never need the class.
    pub fn described_class(&mut self, name: &str) -> Option<ClassId> {
        self.class(name).ok()
    }

    /// The class of this name, if it is loaded already.
    pub fn loaded(&self, name: &str) -> Option<ClassId> {
        self.by_name.get(name)?.as_ref().ok().copied()
    }

    /// Like [`Universe::type_of`], but loads nothing.
    pub fn loaded_type(&self, ty: FieldType<'_>) -> Option<ClassId> {
        match (ty.dimensions, ty.base) {
            (0, BaseType::Class(name)) => self.loaded(name),
            _ => self.loaded(&ty.to_string()),
        }
    }

    pub fn type_of(&mut self, ty: FieldType<'_>) -> Fallible<ClassId> {
        let base = match ty.base {
            BaseType::Primitive(primitive) => ClassId::of(kind_of(primitive)),
            BaseType::Class(name) => self.class(name)?,
        };
        (0..ty.dimensions).try_fold(base, |component, _| self.array_of(component))
    }

    pub fn descriptor_of(&self, class: ClassId) -> String {
        let class = &self.program[class];
        match class.shape {
            Shape::Primitive(kind) => kind.map_or('V', Kind::letter).to_string(),
            Shape::Array { .. } => class.name.to_string(),
            Shape::Instance | Shape::Interface => format!("L{};", class.name),
        }
    }

    pub fn array_of(&mut self, component: ClassId) -> Fallible<ClassId> {
        let name = format!("[{}", self.descriptor_of(component));
        FieldType::parse(&name)?;
        if let Some(array) = self.loaded(&name) {
            return Ok(array);
        }
        let shape = Shape::Array { component, kind: self.program[component].kind().unwrap_or(Kind::Reference) };
        let flags = self.classes[component].flags & ClassFlags::PUBLIC | ClassFlags::FINAL | ClassFlags::ABSTRACT;
        let interfaces = vec![ClassId::CLONEABLE, ClassId::SERIALIZABLE];
        let array = self.define_class(&name, shape, flags, Some(ClassId::OBJECT), interfaces);
        self.by_name.insert(name.into(), Ok(array));
        Ok(array)
    }

    fn load(&mut self, name: &str) -> Fallible<ClassId> {
        let unit = match self.patches.class(name) {
            Some(unit) => unit,
            None => Rc::new(self.read(self.overlay.stand_in(name))?),
        };
        if self.loading.iter().any(|loading| loading == name) {
            return Err(unit.error("the class is its own supertype; recompile it").into());
        }
        if self.loading.len() == HIERARCHY_DEPTH {
            return Err(unit.error(format!("the class hierarchy is more than {HIERARCHY_DEPTH} deep")).into());
        }
        self.loading.push(name.to_owned());
        let supertypes = self.load_supertypes(&unit).map_err(|failure| unit.blame(failure));
        self.loading.pop();
        let (superclass, mut interfaces) = supertypes?;
        interfaces.extend(self.jwebassembly_interface(name)?);

        let file = &unit.file;
        let shape = if file.flags.contains(ClassFlags::INTERFACE) { Shape::Interface } else { Shape::Instance };
        let class = self.define_class(name, shape, file.flags, superclass, interfaces);
        self.by_name.insert(name.into(), Ok(class));
        self.program.classes[class].is_on_class_path = unit.module().is_none();
        let info = &mut self.classes[class];
        info.owner = self.ownership.owner(&unit);
        info.has_initializers |= unit.has_initializer();
        info.unit = Some(unit.clone());
        for field in &file.fields {
            let descriptor = unit.descriptor(field.descriptor.clone());
            self.define_field(class, &field.name, &descriptor, field.flags).map_err(|failure| unit.blame(failure))?;
        }
        self.note_view(class, &unit)?;
        if self.overlay.stand_in(name) == name {
            self.apply_patches(class).map_err(Error::from)?;
        }
        self.adapt_jwebassembly(class)?;
        self.apply_overlay(class).map_err(Error::from)?;
        self.check_linkable(class, &unit).map_err(|failure| unit.blame(failure))?;
        Ok(class)
    }

    pub(super) fn read(&self, name: &str) -> Fallible<Unit<'a>> {
        let found = self.class_path.find_class(name).map_err(Error::from)?.ok_or_else(|| NoClass.because(name))?;
        let broken = |problem| Error::Class { origin: found.origin.to_string(), problem };
        let file = ClassFile::parse(found.bytes).map_err(|error| broken(format!("{error}; the file is damaged")))?;
        let jdk = self.class_path.jdk();
        if file.version.major > jdk.class_file_version() {
            let (major, have) = (file.version.major, jdk.feature_version());
            let need = major - VERSION_OFFSET;
            let problem = format!("class file version {major} needs JDK {need} or later, but the JDK is {have}");
            return Err(broken(format!("{problem}; name a newer one with --jdk")).into());
        }
        if file.flags.contains(ClassFlags::MODULE) {
            return Err(NoClass.because(format!("{name} describes a module, and is no class")));
        }
        if file.name != name {
            return Err(NoClass.because(format!("{name} (wrong name: {})", file.name)));
        }
        let mut unit = Unit::new(file, Provenance::ClassPath(found.origin));
        unit.renames = self.overlay.renames.clone().filter(|_| found.origin.module().is_none());
        Ok(unit)
    }

    fn load_supertypes(&mut self, unit: &Unit<'a>) -> Fallible<(Option<ClassId>, Vec<ClassId>)> {
        let file = &unit.file;
        if file.super_name.is_none() != self.classes.is_empty() {
            return Err(Failure::Malformed("the class has no superclass".to_owned()));
        }
        let mut supertype = |name: &Cow<'a, str>, as_interface: bool| {
            let class = self.class(&unit.class_name(name.clone()))?;
            let fits = self.is_interface(class) == as_interface && (as_interface || !self.is_final(class));
            let verb = if as_interface { "implement" } else { "extend" };
            if fits {
                Ok(class)
            } else {
                Err(IncompatibleChange.because(format!("{} cannot {verb} {name}", file.name)))
            }
        };
        let superclass = file.super_name.as_ref().map(|name| supertype(name, false)).transpose()?;
        Ok((superclass, file.interfaces.iter().map(|name| supertype(name, true)).collect::<Fallible<_>>()?))
    }
}
