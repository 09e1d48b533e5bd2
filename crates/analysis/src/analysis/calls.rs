//! How facts cross calls.
//!
//! All virtual calls with one selector and one set of receivers form a group, which stands between them and their
//! targets. So `n` calls of `toString` on any of `m` classes cost `n + m`, not `n * m`.

use cortado_ir::{Block, ClassId, Constant, DispatchId, Kind, MethodId};
use cortado_universe::{Error, Selector};
use cranelift_entity::{EntityRef, PrimaryMap};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::flows::Place;
use super::{Analysis, Task};
use crate::fact::{Classes, Fact};
use crate::method_flow::{GroupId, MethodFlow, Site, Watchers, returned_parameter};
use crate::supplier::Supplier;

pub type Facts = SmallVec<[Fact; 6]>;

#[derive(Default)]
pub struct Groups {
    pub groups: PrimaryMap<GroupId, Group>,
    pub by_key: FxHashMap<(Classes, DispatchId), GroupId>,
}

pub struct Group {
    receivers: Classes,
    selector: Selector,
    /// The joined arguments of all calls. The first entry is a placeholder for the receiver.
    args: Facts,
    result: Fact,
    callers: Watchers,
    /// Each receiver class so far, with its target.
    pub selections: Vec<(ClassId, MethodId)>,
    /// Each target, with its receivers.
    targets: IndexMap<MethodId, Fact, FxBuildHasher>,
    /// How many of the candidate classes have been looked at.
    seen: usize,
    has_new_args: bool,
    is_queued: bool,
}

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// Calls `method` from `site`, and returns the fact of its result so far.
    pub(super) fn call(&mut self, site: Site, method: MethodId, args: &[Fact]) -> Result<Fact, Error> {
        self.enter(method, args)?;
        if self.supplier.program()[method].import.is_some() {
            self.note_host_values(method)?;
            args.iter().for_each(|&arg| self.pour(arg, ClassId::OBJECT));
            let result = self.supplier.universe().declared_type(method, None);
            return Ok(result.map_or(Fact::Any, |class| self.any_value(class)));
        }
        let Some(callee) = self.methods[method].as_mut() else { return Ok(Fact::Any) };
        // Nothing can be added to `Any`.
        if callee.result != Fact::Any {
            callee.callers.add(site);
        }
        Ok(match self.passed_through.get(&method).filter(|_| callee.result != Fact::Never) {
            Some(&index) if callee.result.is_nullable() => args[index],
            Some(&index) => args[index].non_null(),
            None => callee.result,
        })
    }

    pub(super) fn enter(&mut self, method: MethodId, args: &[Fact]) -> Result<(), Error> {
        if self.methods[method].is_none() {
            let Some(function) = self.supplier.body(method)? else { return Ok(()) };
            // Callers cast what a generic method returns, so each gains by getting its own argument back.
            if let Some(index) = returned_parameter(&function)
                && self.supplier.universe().declared_type(method, None) == Some(ClassId::OBJECT)
            {
                self.passed_through.insert(method, index);
            }
            self.methods[method] = Some(Box::new(MethodFlow::new(function)));
            self.reached.push(method);
            self.reach(method, Block::ENTRY);
        }
        for (index, &arg) in args.iter().enumerate() {
            let arg = if index == 0 && !self.supplier.universe().is_static(method) { arg.non_null() } else { arg };
            let state = self.state(method);
            let param = state.function.params()[index];
            let (old, is_used) = (state.facts[param.index()], !state.uses_of(param).is_empty());
            let place = Place::Parameter(method, index);
            let new = if is_used { self.join_declared(old, arg, place) } else { self.join_unread(old, arg, place) };
            self.set_fact(method, param, new);
        }
        Ok(())
    }

    pub(super) fn returned(&mut self, method: MethodId, fact: Fact) -> Result<(), Error> {
        let old = self.state(method).result;
        let new = self.join_declared(old, fact, Place::Result(method));
        if self.exports.contains(&method) {
            self.pour(fact, ClassId::OBJECT);
        }
        if new != old {
            let state = self.state(method);
            state.result = new;
            let (callers, groups) = (state.callers.take(), state.groups.clone());
            self.wake(callers);
            groups.into_iter().for_each(|group| self.widen_result(group, new));
        }
        Ok(())
    }

    pub(super) fn call_virtual(&mut self, site: Site, selector: DispatchId, args: &[Fact]) -> Result<Fact, Error> {
        if let Fact::Constant(Constant::Object(receiver)) = args[0] {
            let selector = self.supplier.universe().selectors[selector];
            let target = self.supplier.universe_mut().select_for(receiver, selector)?;
            return self.call_or_fold(site, target, args);
        }
        let Some(receivers) = self.sets.classes(self.supplier.program(), args[0]) else { return Ok(Fact::Never) };
        if self.may_lack_interface(receivers, selector) {
            let check = self.interface_check()?;
            self.enter(check, &[Fact::Any])?;
        }
        let id = self.group(receivers, selector, args.len());
        for (index, &arg) in args.iter().enumerate().skip(1) {
            let group = &self.groups.groups[id];
            let new = self.join_declared(group.args[index], arg, Place::Parameter(group.selector.method, index));
            let group = &mut self.groups.groups[id];
            group.has_new_args |= std::mem::replace(&mut group.args[index], new) != new;
        }
        let group = &mut self.groups.groups[id];
        if group.result != Fact::Any {
            group.callers.add(site);
        }
        let (result, is_stale) = (group.result, group.has_new_args);
        if is_stale {
            self.queue_group(id);
        }
        Ok(result)
    }

    fn group(&mut self, receivers: Classes, selector: DispatchId, arity: usize) -> GroupId {
        if let Some(&id) = self.groups.by_key.get(&(receivers, selector)) {
            return id;
        }
        let id = self.groups.groups.push(Group {
            receivers,
            selector: self.supplier.universe().selectors[selector],
            args: Facts::from_elem(Fact::Never, arity),
            result: Fact::Never,
            callers: Watchers::default(),
            selections: Vec::new(),
            targets: IndexMap::default(),
            seen: 0,
            has_new_args: true,
            is_queued: false,
        });
        self.groups.by_key.insert((receivers, selector), id);
        if let Classes::Subtypes(bound) = receivers {
            self.heap.classes[self.supplier.program().numbered_as(bound)].groups.push(id);
        }
        id
    }

    pub(super) fn queue_group(&mut self, id: GroupId) {
        if !std::mem::replace(&mut self.groups.groups[id].is_queued, true) {
            self.queue.push_back(Task::Group(id));
        }
    }

    pub(super) fn run_group(&mut self, id: GroupId) -> Result<(), Error> {
        let group = &mut self.groups.groups[id];
        group.is_queued = false;
        let (receivers, selector, seen) = (group.receivers, group.selector, group.seen);
        let mut due: Vec<MethodId> =
            if std::mem::take(&mut group.has_new_args) { group.targets.keys().copied().collect() } else { Vec::new() };
        let candidates = match receivers {
            Classes::Exact(set) => self.sets.members(set)[seen..].to_vec(),
            Classes::Subtypes(bound) => self.pools.members(self.supplier.program().numbered_as(bound))[seen..].to_vec(),
        };
        self.groups.groups[id].seen += candidates.len();
        for class in candidates {
            let program = self.supplier.program();
            let receiver = match receivers {
                Classes::Subtypes(_) if !program.is_subtype(class, program.numbered_as(selector.class)) => continue,
                Classes::Subtypes(_) if class == ClassId::array_of(Kind::Reference) => Fact::subtypes(class, false),
                _ => self.sets.instance(class),
            };
            let target = self.supplier.universe_mut().select(class, selector)?;
            let group = &mut self.groups.groups[id];
            group.selections.push((class, target));
            let old = group.targets.get(&target).copied().unwrap_or_default();
            let new = self.join_declared(old, receiver, Place::Receiver(target));
            self.groups.groups[id].targets.insert(target, new);
            due.push(target);
            if old == Fact::Never {
                self.enter(target, &[])?;
                let state = self.state(target);
                state.groups.push(id);
                let result = state.result;
                self.widen_result(id, result);
            }
        }
        let mut args = self.groups.groups[id].args.clone();
        for target in due {
            args[0] = self.groups.groups[id].targets[&target];
            self.enter(target, &args)?;
        }
        Ok(())
    }

    fn widen_result(&mut self, id: GroupId, fact: Fact) {
        let group = &self.groups.groups[id];
        let new = self.join_declared(group.result, fact, Place::Result(group.selector.method));
        let group = &mut self.groups.groups[id];
        if std::mem::replace(&mut group.result, new) != new {
            let callers = group.callers.take();
            self.wake(callers);
        }
    }
}
