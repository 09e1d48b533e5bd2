//! Resolves references to fields and methods (JVMS 5.4.3), and selects the method that a call runs (JVMS 5.4.6).

use cortado_classfile::{FieldFlags, MemberRef, MethodFlags};
use cortado_ir::{ClassId, FieldId, MethodId, ObjectId};

use super::{POLYMORPHIC, Selector, Source, World};
use crate::error::LinkageKind::{self, AbstractMethod, IllegalAccess, IncompatibleChange, NoField, NoMethod};
use crate::error::{Error, Failure, Fallible};
use crate::names::{CONSTRUCTOR, METHOD_HANDLE, Signature, VAR_HANDLE};

impl<'a> World<'a> {
    pub fn declared_field(&self, class: ClassId, name: &str, descriptor: Option<&str>) -> Option<FieldId> {
        let mut namesakes = self.classes[class].fields_by_name.get(name)?.iter().copied();
        namesakes.find(|&field| descriptor.is_none_or(|wanted| &*self.fields[field].descriptor == wanted))
    }

    /// The field of a class that the compiler relies on.
    pub fn known_field(&mut self, class: &str, name: &str) -> Result<FieldId, Error> {
        let class = self.class(class)?;
        Ok(self.find_field(class, name, None).ok_or_else(|| NoField.because(name))?)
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
    pub fn known_method(&mut self, class: &str, signature: Signature<'_>) -> Result<MethodId, Error> {
        let class = self.class(class)?;
        Ok(self.find_method(class, signature)?)
    }

    /// The method, and the class that the reference names.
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

    /// A signature-polymorphic method gets an abstract twin for each descriptor that it is called with.
    fn polymorphic_method(&mut self, class: ClassId, signature: Signature<'_>) -> Fallible<Option<MethodId>> {
        let Some(unit) = &self.classes[class].unit else { return Ok(None) };
        if !matches!(&*unit.file.name, VAR_HANDLE | METHOD_HANDLE)
            || !unit.file.methods.iter().any(|method| method.name == signature.0 && method.flags.contains(POLYMORPHIC))
        {
            return Ok(None);
        }
        match self.listed_method(class, signature) {
            Some(method) => Ok(Some(method)),
            None => self.define_method(class, signature, MethodFlags::PUBLIC | POLYMORPHIC, Source::Absent).map(Some),
        }
    }

    fn is_abstract(&self, method: MethodId) -> bool {
        self.methods[method].flags.contains(MethodFlags::ABSTRACT)
    }

    fn can_override(&self, method: MethodId) -> bool {
        !self.methods[method].flags.intersects(MethodFlags::PRIVATE | MethodFlags::STATIC)
    }

    /// The maximally specific superinterface methods.
    fn most_specific(&mut self, class: ClassId, signature: Signature<'_>) -> Fallible<Vec<MethodId>> {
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

    /// What a virtual call runs on an instance of `receiver`. Where a JVM would throw, that is a method that throws.
    pub fn select(&mut self, receiver: ClassId, selector: Selector) -> Result<MethodId, Error> {
        if let Some(&method) = self.selections.get(&(receiver, selector)) {
            return Ok(method);
        }
        let (name, descriptor) = self.signature_of(selector.method);
        let method = match self.find_override(receiver, selector, (&name, &descriptor)) {
            Err(Failure::Linkage(linkage)) => {
                let source = Source::synthetic(move |_| Err(Failure::Linkage(linkage.clone())));
                self.define_unlisted(receiver, (&name, &descriptor), MethodFlags::PUBLIC, source)?
            }
            method => method?,
        };
        self.selections.insert((receiver, selector), method);
        Ok(method)
    }

    /// The same for a receiver that is a constant.
    pub fn select_for(&mut self, receiver: ObjectId, selector: Selector) -> Result<MethodId, Error> {
        match self.is_handle_call(selector) {
            true => self.handle_call(Some(receiver), selector),
            false => self.select(self.program.heap[receiver].class, selector),
        }
    }

    fn find_override(&mut self, receiver: ClassId, selector: Selector, signature: Signature<'_>) -> Fallible<MethodId> {
        let fault = |world: &Self, kind: LinkageKind, problem: &str| {
            let (receiver, method) = (world.program[receiver].java_name(), world.program.method_name(selector.method));
            kind.because(format!("Class {receiver} {problem} {method}"))
        };
        if !self.program.is_subtype(receiver, selector.class) {
            return Err(fault(self, IncompatibleChange, "does not implement the interface of"));
        }
        if self.is_handle_call(selector) {
            return Ok(self.handle_call(None, selector)?);
        }
        if let Some(source) = self.implied_code(receiver, selector)? {
            return self.define_unlisted(receiver, signature, MethodFlags::PUBLIC, source);
        }
        let mut found = Vec::from_iter(self.find_in_classes(receiver, selector.method, signature)?);
        if found.is_empty() {
            found = self.most_specific(receiver, signature)?;
        }
        let is_closed = |&method: &MethodId| {
            !self.is_trusted(self.program[method].class) && !self.methods[method].flags.contains(MethodFlags::PUBLIC)
        };
        if self.is_interface(selector.class) && found.iter().any(is_closed) {
            return Err(fault(self, IllegalAccess, "has a method that is not public for"));
        }
        found.retain(|&method| !self.is_abstract(method));
        match found[..] {
            [] => Err(fault(self, AbstractMethod, "does not implement")),
            [method] => Ok(method),
            _ => Err(fault(self, IncompatibleChange, "has conflicting default methods for")),
        }
    }

    /// A `VarHandle` and a proxy have no methods of their own, but get one for each call.
    fn implied_code(&mut self, receiver: ClassId, selector: Selector) -> Fallible<Option<Source<'a>>> {
        if self.is_polymorphic(selector.method) && &*self.program[selector.class].name == VAR_HANDLE {
            return Ok(Some(match self.classes[receiver].variable {
                Some(variable) => Source::synthetic(move |emitter| emitter.access(variable)),
                None => Source::synthetic(|emitter| emitter.access_reflectively()),
            }));
        }
        let proxied =
            if self.classes[receiver].is_proxy { self.proxied_method(receiver, selector.method)? } else { None };
        Ok(proxied.map(|method| Source::synthetic(move |emitter| emitter.call_handler(method))))
    }

    /// The lowest method in the receiver's lineage that can override `resolved` (JVMS 5.4.5).
    fn find_in_classes(
        &mut self,
        receiver: ClassId,
        resolved: MethodId,
        signature: Signature<'_>,
    ) -> Fallible<Option<MethodId>> {
        const OPEN: MethodFlags = MethodFlags::PUBLIC.union(MethodFlags::PROTECTED);
        let owner = self.program[resolved].class;
        let below: Vec<ClassId> = self.program.lineage(receiver).take_while(|&class| class != owner).collect();
        let mut found = (!self.is_interface(owner)).then_some(resolved);
        // A package-private method is open to all once a class of its package has made it so.
        let mut is_open = self.methods[resolved].flags.intersects(OPEN);
        for &class in below.iter().rev() {
            if let Some(method) = self.declared_method(class, signature)?
                && self.can_override(method)
                && (is_open || self.shares_package(class, owner))
            {
                is_open |= self.methods[method].flags.intersects(OPEN);
                found = Some(method);
            }
        }
        Ok(found)
    }

    /// What `invokespecial` runs when code of `caller` names `class` and resolves to `resolved`.
    pub fn select_special(&mut self, caller: ClassId, class: ClassId, resolved: MethodId) -> Fallible<MethodId> {
        if self.program[resolved].is_constructor() || !self.can_override(resolved) {
            return Ok(resolved);
        }
        let (name, descriptor) = self.signature_of(resolved);
        let is_super_call = class != caller && !self.is_interface(class) && self.program.is_subtype(caller, class);
        let start = self.program[caller].superclass.filter(|_| is_super_call).unwrap_or(class);
        let method = self.find_method(start, (&name, &descriptor))?;
        let owner = self.program[method].class;
        if self.is_interface(owner) && owner != start {
            return Ok(self.select(start, Selector { class, method })?);
        }
        Ok(if self.is_static(method) { resolved } else { method })
    }
}

fn staticness(is_static: bool) -> &'static str {
    if is_static { "static" } else { "non-static" }
}
