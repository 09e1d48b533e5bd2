//! The *shells*: the classes that stand for those that a program defines at run time.
//!
//! Class numbers are fixed, so a defined class can have none of its own. There is one shell for each class that may be
//! extended, and every shell *claims* all the interfaces that may be implemented. The analysis need know only that a
//! type test for a claimed interface is not decided by the class number: see [`Universe::is_claimed`].

use cortado_abi::{self as abi, Signature};
use cortado_classfile::{ClassFlags, MethodFlags};
use cortado_ir::{ClassId, MethodId};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Universe;
use crate::error::{Error, Fallible};
use crate::info::{Selector, Source};

#[derive(Default)]
pub(super) struct Shells {
    /// The class that each shell stands in for a subclass of.
    bases: FxHashMap<ClassId, ClassId>,
    claimed: IndexSet<ClassId, FxBuildHasher>,
    calls: IndexSet<ShellCall, FxBuildHasher>,
    /// The method for each of those calls.
    methods: Vec<MethodId>,
}

/// A virtual call on a shell, which runs the defined class's method if there is one. Shells that inherit the same
/// share it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ShellCall {
    signature: (Box<str>, Box<str>),
    /// The method of the superclass, which may be abstract.
    pub inherited: Option<MethodId>,
    /// Without one, the default methods that may apply, the most specific first.
    pub defaults: Vec<MethodId>,
}

impl Universe<'_> {
    /// Has all shells claim this interface. No code may have been written yet.
    pub fn claim(&mut self, interface: ClassId) {
        let with_supertypes = [&[interface], &self.program[interface].supertypes[..]].concat();
        self.shells.claimed.extend(with_supertypes.into_iter().filter(|&class| class != ClassId::OBJECT));
    }

    /// Whether an object may have the class number of an instance of this type without being one.
    #[inline]
    pub fn is_claimed(&self, class: ClassId) -> bool {
        self.shells.claimed.contains(&class)
    }

    /// Defines the shell for the subclasses of `base`, without the methods of the runtime's interface `Shell`.
    pub fn define_shell(&mut self, base: ClassId) -> Result<ClassId, Error> {
        let interface = self.class(abi::shell::CLASS)?;
        let superclass = if base == ClassId::OBJECT { self.class(abi::defined_instance::CLASS)? } else { base };
        let interfaces = [interface].into_iter().chain(self.shells.claimed.iter().copied()).collect();
        let shell = self.define_hidden(interface, "For", superclass, interfaces);
        // It is not `SYNTHETIC`, since the analysis assumes that such a class has all its fields assigned at once.
        self.classes[shell].flags = ClassFlags::PUBLIC | ClassFlags::FINAL;
        // The interpreter initialises just the supertypes that a defined class really has.
        self.classes[shell].has_initializers = false;
        self.shells.bases.insert(shell, base);
        Ok(shell)
    }

    pub fn shell_call(&self, number: usize) -> &ShellCall {
        &self.shells.calls[number]
    }

    /// Whether interpreted code uses compiled members through this method, which then acts for that code's class.
    pub fn is_port(&self, method: MethodId) -> bool {
        let superclass = || self.program[self.program[method].class].superclass;
        !self.shells.bases.is_empty() && superclass() == self.loaded(abi::ports::CLASS)
    }

    /// The method that a virtual call runs on `receiver`; `None` unless that is a shell, and may override it.
    pub(super) fn select_on_shell(
        &mut self,
        receiver: ClassId,
        selector: Selector,
        signature: Signature<'_>,
    ) -> Fallible<Option<MethodId>> {
        let Some(&base) = self.shells.bases.get(&receiver) else { return Ok(None) };
        let interface = self.class(abi::shell::CLASS)?;
        if selector.class == interface && self.program[selector.method].class == interface {
            return Ok(None);
        }
        let inherited = self.find_in_classes(base, selector.method, signature)?;
        if inherited.is_some_and(|method| self.methods[method].flags.contains(MethodFlags::FINAL)) {
            return Ok(inherited);
        }
        let defaults = if inherited.is_none() { self.default_methods(receiver, signature)? } else { Vec::new() };
        let call = ShellCall { signature: (signature.0.into(), signature.1.into()), inherited, defaults };
        let (number, is_new) = self.shells.calls.insert_full(call);
        if is_new {
            let method = self.define_unlisted(interface, signature, MethodFlags::PUBLIC, Source::ShellCall(number))?;
            self.shells.methods.push(method);
        }
        Ok(Some(self.shells.methods[number]))
    }

    fn default_methods(&mut self, class: ClassId, signature: Signature<'_>) -> Fallible<Vec<MethodId>> {
        let mut found = Vec::new();
        for interface in self.program[class].supertypes.clone() {
            if self.is_interface(interface) {
                found.extend(self.declared_method(interface, signature)?);
            }
        }
        found.retain(|&method| self.can_override(method) && !self.is_abstract(method));
        found.sort_by_key(|&method| std::cmp::Reverse(self.program[self.program[method].class].supertypes.len()));
        Ok(found)
    }
}
