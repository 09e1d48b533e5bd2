//! Finds what can run, and what each value can be, over the whole program at once.
//!
//! This is sparse conditional constant propagation (Wegman and Zadeck, 1991) across methods, with sets of classes for
//! references, as in SkipFlow (Kozak et al., CGO 2025). It starts from nothing and only adds: code counts as reachable
//! only once a branch or call can lead there, and the code after a call only once the callee can return. A method has
//! one fact per parameter, and a field one for all its objects. A set that grows large becomes "any instance of T".

mod calls;
mod checks;
mod constructors;
mod exports;
mod fact;
mod heap;
mod holes;
mod limits;
mod literals;
mod monitors;
mod numbering;
mod references;
mod reflection;
mod rewrite;
mod transfer;

use std::collections::VecDeque;
use std::rc::Rc;

use cortado_ir::{Block, Constant, ExitKind, Function, MethodId, Value};
use cranelift_entity::{EntityRef, SecondaryMap};

use self::calls::{GroupId, Groups};
use self::fact::{Fact, Sets};
pub use self::holes::Hole;
use crate::Linked;
use crate::error::Error;
use crate::world::World;

/// An assumption that has turned out false, so that linking must start again without it.
pub enum Restart {
    /// The program needs threads, and the world has none.
    Threads,
    /// Reflection changes these final fields, which initialisers have read at build time.
    ChangedFinals(Vec<String>),
}

pub fn analyze(mut world: World<'_>) -> Result<Result<Linked, Restart>, Error> {
    let demand = world.demand_for_threads()?;
    let mut flow = Flow {
        world,
        sets: Sets::default(),
        methods: SecondaryMap::new(),
        reached: Vec::new(),
        groups: Groups::default(),
        heap: heap::Heap::default(),
        literals: literals::Literals::default(),
        constructors: SecondaryMap::new(),
        queue: VecDeque::new(),
        tracks_monitors: false,
        limits: limits::Limits::default(),
    };
    flow.add_requested_literals()?;
    while flow.world.has_threads || flow.methods[demand].is_none() {
        flow.scan_heap()?;
        match flow.queue.pop_front() {
            Some(Task::Method(method)) => flow.run_method(method)?,
            Some(Task::Group(group)) => flow.run_group(group)?,
            None if flow.find_more()? => {}
            None => {
                let changed = flow.changed_finals();
                return if changed.is_empty() {
                    flow.finish().map(Ok)
                } else {
                    Ok(Err(Restart::ChangedFinals(changed)))
                };
            }
        }
    }
    Ok(Err(Restart::Threads))
}

struct Flow<'a> {
    world: World<'a>,
    sets: Sets,
    methods: SecondaryMap<MethodId, Option<Box<MethodFlow>>>,
    reached: Vec<MethodId>,
    groups: Groups,
    heap: heap::Heap,
    literals: literals::Literals,
    constructors: SecondaryMap<MethodId, Option<constructors::Summary>>,
    queue: VecDeque<Task>,
    tracks_monitors: bool,
    limits: limits::Limits,
}

enum Task {
    Method(MethodId),
    Group(GroupId),
}

/// An instruction, or a block's exit if the index is past its instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Site {
    method: MethodId,
    block: Block,
    index: u32,
}

/// The sites to look at again when something changes. Each that still cares then signs up anew.
#[derive(Clone, Default)]
struct Watchers(Vec<Site>);

impl Watchers {
    fn add(&mut self, site: Site) {
        if self.0.last() != Some(&site) {
            self.0.push(site);
        }
    }

    fn take(&mut self) -> Vec<Site> {
        std::mem::take(&mut self.0)
    }
}

#[derive(Clone)]
struct MethodFlow {
    function: Rc<Function>,
    facts: Vec<Fact>,
    blocks: Vec<BlockFlow>,
    /// Each use of a value, sorted by the value.
    uses: Vec<(Value, Block, u32)>,
    result: Fact,
    callers: Watchers,
    /// The groups of virtual calls that may run it.
    groups: Vec<GroupId>,
    /// The lowest block that may have work left; `None` if the method is not queued.
    first_dirty: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct BlockFlow {
    is_reached: bool,
    /// How many of its instructions can complete.
    progress: u32,
    /// The first instruction to look at again.
    dirty: Option<u32>,
}

impl MethodFlow {
    fn new(function: Rc<Function>) -> Self {
        let mut uses = Vec::new();
        for (block, data) in function.blocks.iter() {
            for (index, &value) in (0..).zip(&data.insts) {
                uses.extend(function[value].args.iter().map(|&arg| (arg, block, index)));
            }
            uses.extend(data.exit.uses().map(|arg| (arg, block, data.insts.len() as u32)));
        }
        uses.sort_unstable();
        let facts = function
            .values
            .keys()
            .map(|value| function.as_constant(value).map_or(Fact::Never, Fact::Constant))
            .collect();
        let blocks = vec![BlockFlow::default(); function.blocks.len()];
        MethodFlow {
            function,
            facts,
            blocks,
            uses,
            result: Fact::Never,
            callers: Watchers::default(),
            groups: Vec::new(),
            first_dirty: None,
        }
    }

    fn uses_of(&self, value: Value) -> std::ops::Range<usize> {
        let start = self.uses.partition_point(|&(used, ..)| used < value);
        start..start + self.uses[start..].iter().take_while(|&&(used, ..)| used == value).count()
    }

    /// Marks an instruction for another look, and says whether the method must be queued for that.
    fn touch(&mut self, block: Block, index: u32) -> bool {
        let state = &mut self.blocks[block.index()];
        if !state.is_reached || index > state.progress {
            return false;
        }
        state.dirty = Some(state.dirty.map_or(index, |dirty| dirty.min(index)));
        let was_idle = self.first_dirty.is_none();
        self.first_dirty = Some(self.first_dirty.map_or(block.index(), |first| first.min(block.index())));
        was_idle
    }
}

impl Flow<'_> {
    /// Once the analysis has come to rest, asks in turn all that can add to the program. Says whether one has.
    fn find_more(&mut self) -> Result<bool, Error> {
        Ok(self.enter_exports()?
            || self.offer_literals()?
            || self.expose_members()?
            || self.track_monitors()?
            || self.check_limits()?)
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
        let new = self.sets.join(&self.world.program, old, fact);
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
            // What has been touched further down is about to be evaluated anyway.
            block.dirty = block.dirty.filter(|&dirty| dirty < site.index);
        }
        let arg = data.exit.arg.map_or(Fact::Any, |arg| self.operand(method, arg));
        let edges = match (&data.exit.kind, arg) {
            (ExitKind::Return, _) => return self.returned(method, arg),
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
