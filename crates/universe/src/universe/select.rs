//! Selects the method that a virtual call runs (JVMS 5.4.6).

use cortado_abi::{self as abi, Signature};
use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, DispatchId, MethodId, ObjectId};
use rustc_hash::FxHashMap;

use super::Universe;
use crate::error::LinkageKind::{AbstractMethod, IllegalAccess, IncompatibleChange};
use crate::error::{Error, Failure, Fallible, LinkageKind, optional};
use crate::info::{Selector, Source};

#[derive(Default)]
pub(super) struct Selections {
    selector_ids: FxHashMap<Selector, DispatchId>,
    by_receiver: FxHashMap<(ClassId, Selector), MethodId>,
    /// What `invoke` or `invokeExact` runs on a constant method handle, or on any.
    handle_calls: FxHashMap<(Option<ObjectId>, Selector), MethodId>,
}

impl<'a> Universe<'a> {
    pub fn selector(&mut self, class: ClassId, method: MethodId) -> DispatchId {
        let selector = Selector { class, method };
        *self.selections.selector_ids.entry(selector).or_insert_with(|| self.selectors.push(selector))
    }

    /// The method that a virtual call runs on an instance of `receiver`. If selection fails, this is a synthetic method
    /// that throws the linkage error.
    pub fn select(&mut self, receiver: ClassId, selector: Selector) -> Result<MethodId, Error> {
        if let Some(&method) = self.selections.by_receiver.get(&(receiver, selector)) {
            return Ok(method);
        }
        let (name, descriptor) = self.signature_of(selector.method);
        let method = match self.find_override(receiver, selector, (&name, &descriptor)) {
            Err(Failure::Linkage(linkage)) => {
                self.define_unlisted(receiver, (&name, &descriptor), MethodFlags::PUBLIC, Source::Throws(linkage))?
            }
            method => method?,
        };
        self.selections.by_receiver.insert((receiver, selector), method);
        Ok(method)
    }

    /// Like [`Universe::select`] for a constant receiver, which lets a method handle be unfolded.
    pub fn select_for(&mut self, receiver: ObjectId, selector: Selector) -> Result<MethodId, Error> {
        match self.is_handle_call(selector) {
            true => self.handle_call(Some(receiver), selector),
            false => self.select(self.program.heap[receiver].class, selector),
        }
    }

    fn find_override(&mut self, receiver: ClassId, selector: Selector, signature: Signature<'_>) -> Fallible<MethodId> {
        let fault = |universe: &Self, kind: LinkageKind, problem: &str| {
            let (receiver, method) =
                (universe.program[receiver].java_name(), universe.program.method_name(selector.method));
            kind.because(format!("Class {receiver} {problem} {method}"))
        };
        if !self.program.is_subtype(receiver, selector.class) {
            return Err(fault(self, IncompatibleChange, "does not implement the interface of"));
        }
        if self.is_handle_call(selector) {
            return Ok(self.handle_call(None, selector)?);
        }
        if let Some(method) = self.select_on_shell(receiver, selector, signature)? {
            return Ok(method);
        }
        if let Some(source) = self.implied_code(receiver, selector)? {
            return self.define_unlisted(receiver, signature, MethodFlags::PUBLIC, source);
        }
        let mut found = Vec::from_iter(self.find_in_classes(receiver, selector.method, signature)?);
        if found.is_empty() {
            found = self.most_specific(receiver, signature)?;
        }
        let is_closed = |&method: &MethodId| {
            !self.skips_access_checks(self.program[method].class)
                && !self.methods[method].flags.contains(MethodFlags::PUBLIC)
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

    /// The lowest method in the receiver's lineage that can override `resolved` (JVMS 5.4.5).
    pub(super) fn find_in_classes(
        &mut self,
        receiver: ClassId,
        resolved: MethodId,
        signature: Signature<'_>,
    ) -> Fallible<Option<MethodId>> {
        const OPEN: MethodFlags = MethodFlags::PUBLIC.union(MethodFlags::PROTECTED);
        let owner = self.program[resolved].class;
        let below: Vec<ClassId> = self.program.lineage(receiver).take_while(|&class| class != owner).collect();
        let mut found = (!self.is_interface(owner)).then_some(resolved);
        // Once a public or protected method overrides a package-private one, any package can override it.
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

    /// The method that `invokespecial` runs when code of `caller` names `class` and resolves to `resolved`.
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

    fn is_handle_call(&self, selector: Selector) -> bool {
        self.is_polymorphic(selector.method) && &*self.program[selector.class].name == abi::method_handle::CLASS
    }

    /// The method that `invoke` or `invokeExact` runs on this constant handle, or on an unknown one.
    fn handle_call(&mut self, handle: Option<ObjectId>, selector: Selector) -> Result<MethodId, Error> {
        if let Some(&method) = self.selections.handle_calls.get(&(handle, selector)) {
            return Ok(method);
        }
        let (name, descriptor) = self.signature_of(selector.method);
        let source = Source::HandleCall(handle);
        let method = self.define_unlisted(selector.class, (&name, &descriptor), MethodFlags::PUBLIC, source)?;
        self.selections.handle_calls.insert((handle, selector), method);
        Ok(method)
    }

    /// `VarHandle`s and proxies declare no methods, but get one for each selector that they are called with.
    fn implied_code(&mut self, receiver: ClassId, selector: Selector) -> Fallible<Option<Source<'a>>> {
        if self.is_polymorphic(selector.method) && &*self.program[selector.class].name == abi::var_handle::CLASS {
            return Ok(Some(Source::VarHandleAccess));
        }
        if !self.classes[receiver].is_proxy {
            return Ok(None);
        }
        Ok(self.proxied_method(receiver, selector.method)?.map(Source::ProxyCall))
    }

    /// The `Method` that the proxy's invocation handler receives for a call that resolves to `method`; `None` if the
    /// call bypasses the handler.
    fn proxied_method(&mut self, proxy: ClassId, method: MethodId) -> Result<Option<MethodId>, Error> {
        let (name, descriptor) = self.signature_of(method);
        if let Some(own) = self.declared_method(ClassId::OBJECT, (&name, &descriptor))?
            && self.methods[own].flags.contains(MethodFlags::PUBLIC)
        {
            let is_final = self.methods[own].flags.contains(MethodFlags::FINAL);
            return Ok(Some(own).filter(|_| !is_final && self.extends_proxy(proxy)));
        }
        for interface in self.classes[proxy].interfaces.clone() {
            let found = optional(self.find_method(interface, (&name, &descriptor)))?;
            if let Some(found) = found.filter(|&found| !self.is_static(found)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
