//! Adds to a function the code that saves its frame at a call site, and the code that resumes there.
//!
//! After each site the function tests `site`; if that is not zero it saves its live values and returns. Called while
//! `site` is not zero, it ignores its arguments, restores them, and takes the callee's result in place of calling it.
//!
//! The paths of all sites form a tree. Saving goes from a leaf to the root and restoring the other way, so a value that
//! is live at many sites has its code once. Restoring enters a loop through its header, which also tests `site`. So
//! loops stay reducible, their invariants stay invariant, and loops without a site do not change.

use cortado_ir::{Block, Cfg, Edge, Exit, Function, Op, Position, Switch, Threads, Type, Value};
use cranelift_entity::SecondaryMap;

use super::sites::{Site, Sites, Step};
use super::{landings, slots};
use crate::rebind::rebind;

/// The function's sites get the numbers from `first` on.
pub fn rewrite(threads: &Threads, function: &mut Function, result: Type, sites: &Sites, first: i32) {
    if sites.all.is_empty() {
        return function.clean();
    }
    let mut writer = Writer { threads, function, open: Vec::new(), gates: Vec::new(), reloads: Vec::new() };
    writer.open_root(result);
    let mut previous: &[Step] = &[];
    for (number, site) in (first..).zip(&sites.all) {
        let shared = previous.iter().zip(&site.path).take_while(|(a, b)| a == b).count();
        writer.close_nodes(1 + shared);
        site.path[shared..].iter().for_each(|&step| writer.open_node(step, number));
        writer.add_leaf(site, number);
        previous = &site.path;
    }
    writer.close_nodes(0);
    writer.add_gates();

    let mut reloads = writer.reloads;
    landings::separate(function);
    restore_ssa(function, &mut reloads);
    function.clean();
    landings::share(function);
}

struct Writer<'a> {
    threads: &'a Threads,
    function: &'a mut Function,
    /// The nodes from the root to the latest site.
    open: Vec<Node>,
    /// The entry block and the loop headers that test `site`, each with the block in which restoring continues.
    gates: Vec<(Block, Block)>,
    reloads: Vec<Reload>,
}

struct Node {
    save: Block,
    restore: Block,
    /// The restore block of each child, with the number of the first site in its subtree.
    children: Vec<(i32, Block)>,
}

/// A definition of a saved value in the code that restores it.
#[derive(Clone, Copy)]
struct Reload {
    original: Value,
    block: Block,
    value: Value,
}

impl Writer<'_> {
    fn open_root(&mut self, result: Type) {
        let [save, restore] = [(); 2].map(|()| self.function.add_block());
        let site = self.read_site(save);
        self.function.append(save, Op::Call(self.threads.frames.end_frame), &[site], Type::Void, Position::START);
        self.function.blocks[save].exit = slots::return_dummy(self.function, result);
        self.gates.push((Block::ENTRY, restore));
        self.open.push(Node { save, restore, children: Vec::new() });
    }

    /// The blocks of a new child of the innermost open node.
    fn add_child(&mut self, first_site: i32) -> (Block, Block) {
        let [save, restore] = [(); 2].map(|()| self.function.add_block());
        let parent = self.open.last_mut().expect("the root stays open");
        parent.children.push((first_site, restore));
        self.function.blocks[save].exit = Exit::jump(parent.save);
        (save, restore)
    }

    fn open_node(&mut self, step: Step, first_site: i32) {
        let (save, mut restore) = self.add_child(first_site);
        let (function, hooks) = (&mut *self.function, self.threads.frames);
        match step {
            Step::Loop(header) => {
                let params = function[header].params.clone();
                let args = params.iter().map(|&param| function.zero(function[param].ty)).collect();
                function.blocks[restore].exit = Exit::jump(Edge { target: header, args });
                restore = function.add_block();
                self.gates.push((header, restore));
            }
            Step::Load(original) => {
                slots::put(function, save, hooks.save, original);
                let value = slots::get(function, restore, hooks.load, function[original].ty);
                self.reloads.push(Reload { original, block: restore, value });
            }
            Step::Derive { storage, owner } => {
                let ty @ Type::Elements(kind) = function[storage].ty else { unreachable!("only storage has an owner") };
                let value = function.append(restore, Op::Elements(kind), &[owner], ty, Position::START);
                self.reloads.push(Reload { original: storage, block: restore, value });
            }
        }
        self.open.push(Node { save, restore, children: Vec::new() });
    }

    fn add_leaf(&mut self, site: &Site, number: i32) {
        let (save, restore) = self.add_child(number);
        let is_suspended = self.read_site(site.block);
        let function = &mut *self.function;
        let onward = function[site.block].exit.edges[0].clone();
        function.blocks[site.block].exit = Exit::branch(is_suspended, save, onward);
        let number = function.int(number);
        function.append(save, Op::SetStatic(self.threads.site), &[number], Type::Void, Position::START);

        let result = slots::get(function, restore, self.threads.frames.take, site.call.ty);
        function.blocks[restore].exit = Exit::jump(slots::passing(function, site.rest, result));
        site.landing.into_iter().for_each(|landing| _ = function.guard(restore, landing));
    }

    /// Ends all but the outermost `kept` nodes.
    fn close_nodes(&mut self, kept: usize) {
        for Node { restore, children, .. } in self.open.split_off(kept) {
            self.function.blocks[restore].exit = match children[..] {
                [(_, only)] => Exit::jump(only),
                _ => {
                    let switch = Switch::new(children.iter().map(|&(first_site, _)| first_site).zip(0..));
                    Exit::switch(self.read_site(restore), switch, children.iter().map(|&(_, child)| child.into()))
                }
            };
        }
    }

    fn add_gates(&mut self) {
        for (block, restore) in std::mem::take(&mut self.gates) {
            let usual = self.function.split(block, 0);
            let is_restoring = self.read_site(block);
            self.function.blocks[block].exit = Exit::branch(is_restoring, restore, usual);
        }
    }

    fn read_site(&mut self, block: Block) -> Value {
        self.function.append(block, Op::GetStatic(self.threads.site), &[], Type::Int, Position::START)
    }
}

/// Makes each use of a saved value see whichever of its definitions ran last.
fn restore_ssa(function: &mut Function, reloads: &mut [Reload]) {
    let cfg = Cfg::new(function);
    let homes = function.homes();
    let mut users: SecondaryMap<Value, Vec<Block>> = SecondaryMap::new();
    for &block in &cfg.order {
        function.used_in(block).for_each(|value| users[value].push(block));
    }
    reloads.sort_unstable_by_key(|reload| (reload.original, reload.block));
    for reloads in reloads.chunk_by(|a, b| a.original == b.original) {
        let original = reloads[0].original;
        rebind(function, &cfg, original, &users[original], |block| {
            let reload = reloads.binary_search_by_key(&block, |reload| reload.block).ok();
            reload.map(|index| reloads[index].value).or((homes[original] == Some(block)).then_some(original))
        });
    }
}
