//! Turns a reducible control-flow graph into Wasm's nested blocks, loops and ifs.
//!
//! This is Ramsey's "Beyond Relooper" (ICFP 2022) with a work list. A block with one forward predecessor is placed
//! inline at that branch. Any other block gets a label, nested in its immediate dominator. A jump to the code that
//! follows becomes a fall-through, and labels that no branch targets are dropped.

use cortado_ir::{Block, Cfg, Dominators, Exit, ExitKind, Function};
use cranelift_entity::SecondaryMap;

use super::localify::Locals;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// The end of the Wasm `block` that this IR block follows.
    Before(Block),
    /// The start of the Wasm `loop` that this IR block heads.
    Loop(Block),
}

#[derive(Clone, Copy)]
pub enum Step {
    Open(Label),
    Close(Label),
    /// A block's instructions, and its exit if that has no edges or is a switch.
    Code(Block),
    /// Sets the parameters for the block's edge of this index.
    Moves(Block, usize),
    Jump(Label),
    /// A `br_if` to the label, taken if the block's branch takes the edge of this index.
    JumpIf(Block, usize, Label),
    /// An `if` that is entered if the block's branch takes the edge of this index.
    If(Block, usize),
    Else,
    EndIf,
}

enum Task {
    Emit(Step),
    /// Emits a block and those that it dominates. The last field is the block to which that code falls through.
    Place(Block, Option<Block>),
    /// Emits the block's edge of this index, with the same last field.
    Follow(Block, usize, Option<Block>),
}

pub fn structure(function: &Function, cfg: &Cfg, locals: &Locals) -> Vec<Step> {
    let dominators = Dominators::new(cfg);
    let mut structurer = Structurer {
        function,
        cfg,
        locals,
        is_labelled: SecondaryMap::new(),
        labelled_children: SecondaryMap::new(),
        is_targeted: SecondaryMap::new(),
    };
    for &block in &cfg.order[1..] {
        let entries = cfg.entries(block);
        // The emitter itself writes the branches of a switch, and the skip to a chain's next link, which is the second
        // edge of a jump.
        let is_branched_to = |exit: &Exit| match exit.kind {
            ExitKind::Jump => exit.edges[0].target != block,
            _ => matches!(exit.kind, ExitKind::Switch(_)),
        };
        structurer.is_targeted[block] =
            function.is_landing(block) || entries.iter().any(|&from| is_branched_to(&function[from].exit));
        if structurer.is_targeted[block] || entries.len() > 1 {
            structurer.is_labelled[block] = true;
            structurer.labelled_children[dominators.parent(block)].push(block);
        }
    }
    let mut steps = Vec::new();
    let mut tasks = vec![Task::Place(Block::ENTRY, None)];
    while let Some(task) = tasks.pop() {
        let first = tasks.len();
        match task {
            Task::Emit(step) => steps.push(step),
            Task::Place(block, next) => structurer.place(block, next, &mut tasks),
            Task::Follow(block, edge, next) => structurer.follow(block, edge, next, &mut tasks),
        }
        tasks[first..].reverse();
    }
    steps.retain(|step| match *step {
        Step::Open(Label::Before(block)) | Step::Close(Label::Before(block)) => structurer.is_targeted[block],
        _ => true,
    });
    steps
}

/// The label that a branch from `from` to `to` targets.
pub fn label(cfg: &Cfg, from: Block, to: Block) -> Label {
    if cfg.is_back_edge(from, to) { Label::Loop(to) } else { Label::Before(to) }
}

struct Structurer<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    locals: &'a Locals,
    is_labelled: SecondaryMap<Block, bool>,
    /// The labelled blocks that each block immediately dominates, in reverse postorder.
    labelled_children: SecondaryMap<Block, Vec<Block>>,
    is_targeted: SecondaryMap<Block, bool>,
}

impl Structurer<'_> {
    fn place(&mut self, block: Block, next: Option<Block>, tasks: &mut Vec<Task>) {
        let own_loop = self.cfg.is_loop_header(block).then_some(Label::Loop(block));
        let children = std::mem::take(&mut self.labelled_children[block]);
        let labels = own_loop.into_iter().chain(children.iter().rev().map(|&child| Label::Before(child)));
        tasks.extend(labels.map(|label| Task::Emit(Step::Open(label))));
        tasks.push(Task::Emit(Step::Code(block)));
        let after = |index: usize| children.get(index).copied().or(next);
        match self.function[block].exit.kind {
            ExitKind::Jump | ExitKind::Try => tasks.push(Task::Follow(block, 0, after(0))),
            ExitKind::Branch => self.branch(block, after(0), tasks),
            _ => {}
        }
        for (index, &child) in children.iter().enumerate() {
            tasks.extend([Task::Emit(Step::Close(Label::Before(child))), Task::Place(child, after(index + 1))]);
        }
        tasks.extend(own_loop.map(|label| Task::Emit(Step::Close(label))));
    }

    fn branch(&mut self, block: Block, next: Option<Block>, tasks: &mut Vec<Task>) {
        let edges = &self.function[block].exit.edges;
        let is_plain_branch = |index: usize| {
            self.needs_branch(block, edges[index].target)
                && self.locals.moves(&edges[index], self.function).next().is_none()
        };
        let falls_through = |index: usize| is_plain_branch(index) && Some(edges[index].target) == next;
        if let Some(index) = (0..2).find(|&index| is_plain_branch(index) && !falls_through(index)) {
            let label = self.target(block, edges[index].target);
            tasks.extend([Task::Emit(Step::JumpIf(block, index, label)), Task::Follow(block, 1 - index, next)]);
        } else if let Some(index) = (0..2).find(|&index| falls_through(1 - index)) {
            tasks.extend([
                Task::Emit(Step::If(block, index)),
                Task::Follow(block, index, next),
                Task::Emit(Step::EndIf),
            ]);
        } else {
            // The side that branches away or returns at once goes inside the `if`, which keeps the nesting shallow.
            let ends = |index: usize| {
                self.needs_branch(block, edges[index].target)
                    || self.function[edges[index].target].exit.edges.is_empty()
            };
            let inner = usize::from(!ends(0) && ends(1));
            let leaves = ends(inner) && Some(edges[inner].target) != next;
            tasks.push(Task::Emit(Step::If(block, inner)));
            if next.is_none() || leaves {
                tasks.extend([
                    Task::Follow(block, inner, None),
                    Task::Emit(Step::EndIf),
                    Task::Follow(block, 1 - inner, next),
                ]);
            } else {
                tasks.extend([Task::Follow(block, inner, next), Task::Emit(Step::Else)]);
                tasks.extend([Task::Follow(block, 1 - inner, next), Task::Emit(Step::EndIf)]);
            }
        }
    }

    fn follow(&mut self, block: Block, edge: usize, next: Option<Block>, tasks: &mut Vec<Task>) {
        let target = self.function[block].exit.edges[edge].target;
        tasks.push(Task::Emit(Step::Moves(block, edge)));
        if !self.needs_branch(block, target) {
            tasks.push(Task::Place(target, next));
        } else if Some(target) != next {
            tasks.push(Task::Emit(Step::Jump(self.target(block, target))));
        }
    }

    /// Whether `to` is reached through a label, and not placed inline.
    fn needs_branch(&self, from: Block, to: Block) -> bool {
        self.is_labelled[to] || self.cfg.is_back_edge(from, to)
    }

    fn target(&mut self, from: Block, to: Block) -> Label {
        let label = label(self.cfg, from, to);
        self.is_targeted[to] |= label == Label::Before(to);
        label
    }
}
