//! Resolves references to fields and methods (JVMS 5.4.3).

use cortado_abi::{self as abi, CONSTRUCTOR, FieldName, MethodName, Signature};
use cortado_classfile::{FieldFlags, MemberRef, MethodFlags};
use cortado_ir::{ClassId, FieldId, MethodId};

use super::{POLYMORPHIC, Universe};
use crate::error::LinkageKind::{IncompatibleChange, NoField, NoMethod};
use crate::error::{Error, Fallible};
use crate::info::Source;

impl<'a> Universe<'a> {
    pub fn declared_field(&self, class: ClassId, name: &str, descriptor: Option<&str>) -> Option<FieldId> {
        let mut namesakes = self.classes[class].fields_by_name.get(name)?.iter().copied();
        namesakes.find(|&field| descriptor.is_none_or(|wanted| &*self.fields[field].descriptor == wanted))
    }

    /// A field that the compiler itself relies on.
    pub fn known_field(&mut self, name: FieldName) -> Result<FieldId, Error> {
        let class = self.class(name.class)?;
        let missing = || NoField.because(format!("{}.{}", name.class, name.name));
        Ok(self.find_field(class, name.name, None).ok_or_else(missing)?)
    }

    pub fn find_field(&self, class: ClassId, name: &str, descriptor: Option<&str>) -> Option<FieldId> {
        let mut work = vec![class];
        let mut seen = Vec::new();
        while let Some(class) = work.pop() {
            if let Some(field) = self.declared_field(class, name, descriptor) {
                return Some(field);
            }
            if !seen.contains(&class) {
                seen.push(class);
                work.extend(self.program[class].superclass);
                work.extend(self.classes[class].interfaces.iter().rev());
            }
        }
        None
    }

    pub fn resolve_field(&mut self, member: &MemberRef<'_>, is_static: bool) -> Fallible<FieldId> {
        let class = self.class(&member.class)?;
        let name = || format!("{}.{}", member.class.replace('/', "."), member.name);
        let field =
            self.find_field(class, &member.name, Some(&member.descriptor)).ok_or_else(|| NoField.because(name()))?;
        if self.fields[field].flags.contains(FieldFlags::STATIC) != is_static {
            return Err(IncompatibleChange.because(format!("Expected {} field {}", staticness(is_static), name())));
        }
        Ok(field)
    }

    pub fn declared_method(&mut self, class: ClassId, (name, descriptor): Signature<'_>) -> Fallible<Option<MethodId>> {
        if let Some(method) = self.listed_method(class, (name, descriptor)) {
            return Ok(Some(method));
        }
        // The runtime's own classes have all their methods listed from the start.
        let Some(unit) = self.classes[class].unit.clone().filter(|unit| !unit.is_runtime()) else { return Ok(None) };
        let Some(index) = unit.method_index((name, descriptor)) else { return Ok(None) };
        let (flags, source) = (unit.file.methods[index].flags, Source::of(&unit, index));
        self.define_method(class, (name, descriptor), flags, source).map(Some).map_err(|failure| unit.blame(failure))
    }

    fn listed_method(&self, class: ClassId, (name, descriptor): Signature<'_>) -> Option<MethodId> {
        let mut namesakes = self.classes[class].methods_by_name.get(name)?.iter().copied();
        namesakes.find(|&method| &*self.program[method].descriptor == descriptor)
    }

    /// A method that the compiler itself calls.
    pub fn known_method(&mut self, name: MethodName) -> Result<MethodId, Error> {
        let class = self.class(name.class)?;
        Ok(self.find_method(class, name.signature())?)
    }

    /// Returns the class that the reference names, and the resolved method.
    pub fn resolve_method(&mut self, member: &MemberRef<'_>, is_static: bool) -> Fallible<(ClassId, MethodId)> {
        let class = self.class(&member.class)?;
        if self.is_interface(class) != member.is_interface {
            let (found, expected) = if member.is_interface { ("class", "interface") } else { ("interface", "class") };
            let name = self.program[class].java_name();
            return Err(IncompatibleChange.because(format!("Found {found} {name}, but {expected} was expected")));
        }
        let method = self.find_method(class, (&member.name, &member.descriptor))?;
        if self.is_static(method) != is_static {
            let name = self.program.method_name(method);
            return Err(IncompatibleChange.because(format!("Expected {} method {name}", staticness(is_static))));
        }
        Ok((class, method))
    }

    pub fn find_method(&mut self, class: ClassId, signature @ (name, descriptor): Signature<'_>) -> Fallible<MethodId> {
        if let Some(method) = self.polymorphic_method(class, signature)? {
            return Ok(method);
        }
        let depth = if name == CONSTRUCTOR { 1 } else { usize::MAX };
        for above in self.program.lineage(class).take(depth).collect::<Vec<_>>() {
            // An interface has only the public methods of `Object`.
            if let Some(method) = self.declared_method(above, signature)?
                && (above == class
                    || !self.is_interface(class)
                    || self.methods[method].flags.contains(MethodFlags::PUBLIC))
            {
                return Ok(method);
            }
        }
        let candidates = self.most_specific(class, signature)?;
        let concrete = candidates.iter().find(|&&method| !self.is_abstract(method));
        let missing = || NoMethod.because(format!("{}.{name}{descriptor}", self.program[class].java_name()));
        concrete.or(candidates.first()).copied().ok_or_else(missing)
    }

    /// Defines a bodiless copy of a signature-polymorphic method for each descriptor that it is called with.
    fn polymorphic_method(&mut self, class: ClassId, signature: Signature<'_>) -> Fallible<Option<MethodId>> {
        let Some(unit) = &self.classes[class].unit else { return Ok(None) };
        if !matches!(&*unit.file.name, abi::var_handle::CLASS | abi::method_handle::CLASS)
            || !unit.file.methods.iter().any(|method| method.name == signature.0 && method.flags.contains(POLYMORPHIC))
        {
            return Ok(None);
        }
        match self.listed_method(class, signature) {
            Some(method) => Ok(Some(method)),
            None => self.define_method(class, signature, MethodFlags::PUBLIC | POLYMORPHIC, Source::Absent).map(Some),
        }
    }

    pub fn is_abstract(&self, method: MethodId) -> bool {
        self.methods[method].flags.contains(MethodFlags::ABSTRACT)
    }

    pub fn can_override(&self, method: MethodId) -> bool {
        !self.methods[method].flags.intersects(MethodFlags::PRIVATE | MethodFlags::STATIC)
    }

    /// The maximally specific superinterface methods.
    pub(super) fn most_specific(&mut self, class: ClassId, signature: Signature<'_>) -> Fallible<Vec<MethodId>> {
        let mut found = Vec::new();
        for interface in self.program[class].supertypes.clone() {
            if self.is_interface(interface) {
                found.extend(self.declared_method(interface, signature)?.filter(|&method| self.can_override(method)));
            }
        }
        let owner = |method: MethodId| self.program[method].class;
        let is_hidden =
            |method| found.iter().any(|&other| other != method && self.program.is_subtype(owner(other), owner(method)));
        Ok(found.iter().copied().filter(|&method| !is_hidden(method)).collect())
    }
}

fn staticness(is_static: bool) -> &'static str {
    if is_static { "static" } else { "non-static" }
}
