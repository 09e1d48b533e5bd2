//! The work list, and the evaluation of blocks.

mod calls;
mod checks;
mod constructors;
mod findings;
mod flows;
mod heap;
mod host_values;
mod limits;
mod monitors;
mod numbering;
mod rewrite;
mod transfer;

use std::collections::VecDeque;

use cortado_abi as abi;
use cortado_ir::{Block, ClassId, Constant, ExitKind, Function, Kind, MethodId, Root, RootKind, Value};
use cortado_universe::Error;
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use self::calls::{Facts, Groups};
pub use self::findings::Literals;
use crate::fact::{Fact, Sets};
use crate::method_flow::{GroupId, MethodFlow, Site};
use crate::pools::Pools;
use crate::supplier::Supplier;

pub struct Analysis<S> {
    pub supplier: S,
    sets: Sets,
    pools: Pools,
    /// The exact sets that have been put into each pool.
    poured: FxHashSet<(u32, ClassId)>,
    methods: SecondaryMap<MethodId, Option<Box<MethodFlow>>>,
    reached: Vec<MethodId>,
    exports: FxHashSet<MethodId>,
    /// For each generic method that only ever returns one of its parameters, the index of that.
    passed_through: FxHashMap<MethodId, usize>,
    groups: Groups,
    heap: heap::Heap,
    literals: Literals,
    constructors: SecondaryMap<MethodId, Option<constructors::Summary>>,
    queue: VecDeque<Task>,
    tracks_monitors: bool,
    /// The method that compares the length of a new array with its limit, if lengths are checked.
    array_check: Option<MethodId>,
}

/// How [`Analysis::run`] has ended.
#[derive(PartialEq, Eq)]
pub enum Outcome {
    FixedPoint,
    Aborted,
}

enum Task {
    Method(MethodId),
    Group(GroupId),
}

impl<'a, S: Supplier<'a>> Analysis<S> {
    pub fn new(supplier: S) -> Self {
        Analysis {
            supplier,
            sets: Sets::default(),
            pools: Pools::default(),
            poured: FxHashSet::default(),
            methods: SecondaryMap::new(),
            reached: Vec::new(),
            exports: FxHashSet::default(),
            passed_through: FxHashMap::default(),
            groups: Groups::default(),
            heap: heap::Heap::default(),
            literals: Literals::default(),
            constructors: SecondaryMap::new(),
            queue: VecDeque::new(),
            tracks_monitors: false,
            array_check: None,
        }
    }

    /// Makes a root reachable. Its caller may pass any value of each type, but not null as a receiver.
    pub fn add_root(&mut self, root: Root, params: &[ClassId], has_receiver: bool) -> Result<(), Error> {
        let mut args: Facts = params.iter().map(|&class| self.any_value(class)).collect();
        if has_receiver {
            args[0] = args[0].non_null();
        }
        let method = root.method;
        if matches!(root.kind, RootKind::Export(_)) {
            let throwable = self.supplier.universe_mut().class(abi::throwable::CLASS)?;
            self.pools.connect(self.supplier.program(), throwable, ClassId::OBJECT);
            self.exports.insert(method);
            // Code may have called the method before it became an export.
            let result = self.methods[method].as_ref().map_or(Fact::Never, |state| state.result);
            self.pour(result, ClassId::OBJECT);
        }
        self.supplier.program_mut().roots.push(root);
        self.enter(method, &args)
    }

    /// Propagates facts until nothing changes, or until `abort_at` turns out to be reachable.
    pub fn run(&mut self, abort_at: Option<MethodId>) -> Result<Outcome, Error> {
        while abort_at.is_none_or(|method| !self.is_reached(method)) {
            self.scan_heap()?;
            match self.queue.pop_front() {
                Some(Task::Method(method)) => self.run_method(method)?,
                Some(Task::Group(group)) => self.run_group(group)?,
                None => return Ok(Outcome::FixedPoint),
            }
        }
        Ok(Outcome::Aborted)
    }

    /// The fact of a value from the host. The host cannot allocate, so it passes only what the program has given
    /// it, which is in the pool of `Object`.
    fn any_value(&mut self, class: ClassId) -> Fact {
        if self.supplier.program()[class].kind() == Some(Kind::Reference) {
            self.pools.connect(self.supplier.program(), ClassId::OBJECT, class);
            Fact::subtypes(class, true)
        } else {
            Fact::Any
        }
    }

    fn state(&mut self, method: MethodId) -> &mut MethodFlow {
        self.methods[method].as_mut().expect("a site lies in a method that has been entered")
    }

    fn wake(&mut self, sites: impl IntoIterator<Item = Site>) {
        for Site { method, block, index } in sites {
            if self.state(method).touch(block, index) {
                self.queue.push_back(Task::Method(method));
            }
        }
    }

    fn reach(&mut self, method: MethodId, block: Block) {
        if !std::mem::replace(&mut self.state(method).blocks[block.index()].is_reached, true) {
            self.wake([Site { method, block, index: 0 }]);
        }
    }

    /// Adds `fact` to what a value can be.
    fn widen(&mut self, method: MethodId, value: Value, fact: Fact) {
        let old = self.state(method).facts[value.index()];
        let new = self.join(old, fact);
        self.set_fact(method, value, new);
    }

    fn set_fact(&mut self, method: MethodId, value: Value, fact: Fact) {
        let state = self.state(method);
        if std::mem::replace(&mut state.facts[value.index()], fact) != fact {
            let mut must_queue = false;
            for use_index in state.uses_of(value) {
                let (_, block, index) = state.uses[use_index];
                must_queue |= state.touch(block, index);
            }
            self.queue.extend(must_queue.then_some(Task::Method(method)));
        }
    }

    fn run_method(&mut self, method: MethodId) -> Result<(), Error> {
        let function = self.state(method).function.clone();
        while let Some(next) = self.state(method).first_dirty {
            let state = self.state(method);
            state.first_dirty = Some(next + 1);
            match state.blocks.get_mut(next).map(|block| block.dirty.take()) {
                Some(Some(index)) => self.run_block(Site { method, block: Block::new(next), index }, &function)?,
                Some(None) => {}
                None => state.first_dirty = None,
            }
        }
        Ok(())
    }

    /// Evaluates the instructions from `site` on, as far as they can complete.
    fn run_block(&mut self, mut site: Site, function: &Function) -> Result<(), Error> {
        let (method, data) = (site.method, &function[site.block]);
        for &value in &data.insts[site.index as usize..] {
            let fact = self.transfer(site, value, function)?;
            self.widen(method, value, fact);
            let state = self.state(method);
            if state.facts[value.index()] == Fact::Never {
                return Ok(());
            }
            site.index += 1;
            let block = &mut state.blocks[site.block.index()];
            block.progress = block.progress.max(site.index);
            // A dirty instruction later in the block is about to be evaluated anyway.
            block.dirty = block.dirty.filter(|&dirty| dirty < site.index);
        }
        let arg = data.exit.arg.map_or(Fact::Any, |arg| self.operand(method, arg));
        let edges = match (&data.exit.kind, arg) {
            (ExitKind::Return, _) => return self.returned(method, arg),
            (ExitKind::Throw, _) => {
                let throwable = self.supplier.universe_mut().class(abi::throwable::CLASS)?;
                self.pour(arg, throwable);
                &data.exit.edges[..]
            }
            (ExitKind::Branch | ExitKind::Switch(_), Fact::Constant(Constant::Int(value))) => {
                std::slice::from_ref(&data.exit.edges[data.exit.taken(value)])
            }
            _ => &data.exit.edges[..],
        };
        for edge in edges {
            for (&arg, &param) in edge.args.iter().zip(&function[edge.target].params) {
                let fact = self.operand(method, arg);
                self.widen(method, param, fact);
            }
            self.reach(method, edge.target);
        }
        Ok(())
    }

    /// The fact of a value that is being used, which makes a constant object part of the program.
    fn operand(&mut self, method: MethodId, value: Value) -> Fact {
        let fact = self.state(method).facts[value.index()];
        self.include(fact);
        fact
    }
}
