//! The blocks of a method's bytecode, and the variables that are live at the start of each.

use std::ops::Range;

use cortado_classfile::{Code, Instruction, Kind as Category};
use cortado_ir::Type;
use cortado_universe::Fallible;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{malformed, type_of};

/// A local-variable slot, used for one kind of value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable(u32);

impl Variable {
    const CATEGORIES: [Category; 5] =
        [Category::Int, Category::Long, Category::Float, Category::Double, Category::Reference];
    /// The categories, and return addresses.
    const KINDS: u32 = 6;

    pub fn new(slot: u16, category: Category) -> Self {
        Variable(u32::from(slot) * Self::KINDS + category as u32)
    }

    pub fn return_address(slot: u16) -> Self {
        Variable(u32::from(slot) * Self::KINDS + Self::KINDS - 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn slot(self) -> u16 {
        (self.0 / Self::KINDS) as u16
    }

    pub fn ty(self) -> Type {
        Self::CATEGORIES.get((self.0 % Self::KINDS) as usize).copied().map_or(Type::Int, type_of)
    }
}

pub enum Node {
    /// A run of instructions with one set of handlers.
    Code(Range<usize>),
    /// Chooses among these entries of the exception table.
    Handlers(Vec<usize>),
}

pub struct NodeData {
    pub kind: Node,
    /// The node that takes this one's exceptions.
    pub handlers: Option<usize>,
    /// Whether more than one edge may lead here.
    pub is_merge: bool,
    /// The variables that are live on entry, in ascending order.
    pub live: Vec<Variable>,
}

pub struct Graph<'a> {
    pub instructions: Vec<(u32, Instruction<'a>)>,
    /// The code nodes in order, then the others.
    pub nodes: Vec<NodeData>,
    pub variable_count: usize,
    /// For each `jsr`, its subroutine and the node that it returns to.
    pub calls: Vec<(u32, usize)>,
    /// The offset of each code node.
    starts: Vec<u32>,
}

impl<'a> Graph<'a> {
    pub fn new(code: &Code<'a>) -> Fallible<Self> {
        let instructions: Vec<_> = code.instructions().collect::<Result<_, _>>()?;
        let mut is_start = vec![false; code.bytecode.len()];
        let bounds =
            code.handlers.iter().flat_map(|handler| [handler.start, handler.end, handler.handler].map(u32::from));
        let after_exits = instructions.windows(2).filter(|pair| ends_block(&pair[0].1)).map(|pair| pair[1].0);
        let targets = instructions.iter().flat_map(|(_, instruction)| instruction.targets());
        for offset in [0].into_iter().chain(bounds).chain(after_exits).chain(targets) {
            is_start.get_mut(offset as usize).into_iter().for_each(|is_start| *is_start = true);
        }
        let firsts: Vec<usize> =
            (0..instructions.len()).filter(|&index| is_start[instructions[index].0 as usize]).collect();
        let ends = firsts.iter().skip(1).copied().chain([instructions.len()]);
        let nodes = firsts.iter().zip(ends).map(|(&first, end)| NodeData::new(Node::Code(first..end))).collect();
        let starts = firsts.iter().map(|&first| instructions[first].0).collect();
        let variable_count = usize::from(code.max_locals) * Variable::KINDS as usize;
        let mut graph = Graph { instructions, nodes, variable_count, calls: Vec::new(), starts };
        graph.node_at(0)?;
        for node in 0..graph.starts.len() {
            if let Some(&Instruction::Jsr(target)) = graph.last_instruction(node) {
                graph.calls.extend(graph.after(node).ok().map(|after| (target, after)));
            }
        }
        graph.add_handlers(code);
        let predecessors = graph.predecessors(code)?;
        graph.find_live_variables(&predecessors);
        Ok(graph)
    }

    pub fn node_at(&self, offset: u32) -> Fallible<usize> {
        self.starts.binary_search(&offset).map_err(|_| malformed("a jump leads into the middle of an instruction"))
    }

    pub fn after(&self, node: usize) -> Fallible<usize> {
        Some(node + 1).filter(|&next| next < self.starts.len()).ok_or_else(|| malformed("control runs off the end"))
    }

    fn code_of(&self, node: usize) -> &[(u32, Instruction<'a>)] {
        match &self.nodes[node].kind {
            Node::Code(range) => &self.instructions[range.clone()],
            Node::Handlers(_) => &[],
        }
    }

    fn last_instruction(&self, node: usize) -> Option<&Instruction<'a>> {
        self.code_of(node).last().map(|(_, instruction)| instruction)
    }

    fn add_handlers(&mut self, code: &Code<'_>) {
        let mut covering: Vec<Vec<usize>> =
            vec![Vec::new(); if code.handlers.is_empty() { 0 } else { self.starts.len() }];
        for (index, handler) in code.handlers.iter().enumerate() {
            let [first, end] =
                [handler.start, handler.end].map(|at| self.starts.partition_point(|&start| start < at.into()));
            for handlers in covering.iter_mut().take(end).skip(first) {
                // A handler is unreachable after a catch-all, or after another for the same class.
                if !handlers.iter().any(|&earlier| [0, handler.catch_type].contains(&code.handlers[earlier].catch_type))
                {
                    handlers.push(index);
                }
            }
        }
        let mut known = FxHashMap::default();
        for (node, handlers) in covering.into_iter().enumerate().filter(|(_, handlers)| !handlers.is_empty()) {
            let meaning: Vec<_> =
                handlers.iter().map(|&index| (code.handlers[index].catch_type, code.handlers[index].handler)).collect();
            let dispatcher = *known.entry(meaning).or_insert_with(|| {
                self.nodes.push(NodeData { is_merge: true, ..NodeData::new(Node::Handlers(handlers)) });
                self.nodes.len() - 1
            });
            self.nodes[node].handlers = Some(dispatcher);
        }
    }

    fn predecessors(&mut self, code: &Code<'_>) -> Fallible<Vec<SmallVec<[usize; 2]>>> {
        let mut predecessors = vec![SmallVec::new(); self.nodes.len()];
        for node in 0..self.nodes.len() {
            let mut successors: SmallVec<[usize; 4]> = SmallVec::new();
            match (&self.nodes[node].kind, self.last_instruction(node)) {
                (Node::Handlers(handlers), _) => {
                    for &index in handlers {
                        successors.push(self.node_at(code.handlers[index].handler.into())?);
                    }
                }
                (_, Some(Instruction::Ret(_))) => successors.extend(self.calls.iter().map(|&(_, after)| after)),
                (_, last) => {
                    for target in last.into_iter().flat_map(Instruction::targets) {
                        successors.push(self.node_at(target)?);
                    }
                    let falls = last.is_some_and(|last| last.falls_through() && !matches!(last, Instruction::Jsr(_)));
                    successors.extend(self.after(node).ok().filter(|_| falls));
                }
            }
            successors
                .into_iter()
                .chain(self.nodes[node].handlers)
                .for_each(|successor| predecessors[successor].push(node));
        }
        for (node, data) in self.nodes.iter_mut().enumerate() {
            data.is_merge |= predecessors[node].len() > usize::from(node != 0);
        }
        Ok(predecessors)
    }

    /// Walks up from each use of a variable to the stores that reach it.
    fn find_live_variables(&mut self, predecessors: &[SmallVec<[usize; 2]>]) {
        // Whether a node's first access to a variable is a load; else it is a store.
        let mut accesses: Vec<(Variable, usize, bool)> = Vec::new();
        for node in 0..self.starts.len() {
            for (_, instruction) in self.code_of(node) {
                match *instruction {
                    Instruction::Load(category, slot) => accesses.push((Variable::new(slot, category), node, true)),
                    Instruction::Increment(slot, _) => accesses.push((Variable::new(slot, Category::Int), node, true)),
                    Instruction::Ret(slot) => accesses.push((Variable::return_address(slot), node, true)),
                    Instruction::Store(category, slot) => {
                        accesses.push((Variable::new(slot, category), node, false));
                        if category == Category::Reference && !self.calls.is_empty() {
                            accesses.push((Variable::return_address(slot), node, false));
                        }
                    }
                    _ => {}
                }
            }
        }
        accesses.sort_by_key(|&(variable, ..)| variable);
        accesses.dedup_by_key(|&mut (variable, node, _)| (variable, node));

        let mut stored = vec![None; self.nodes.len()];
        let mut work = Vec::new();
        for accesses in
            accesses.chunk_by(|a, b| a.0 == b.0).filter(|accesses| accesses[0].0.index() < self.variable_count)
        {
            let variable = accesses[0].0;
            for &(_, node, is_load) in accesses {
                if is_load { work.push(node) } else { stored[node] = Some(variable) }
            }
            while let Some(node) = work.pop() {
                if self.nodes[node].live.last() != Some(&variable) {
                    self.nodes[node].live.push(variable);
                    // An exception may come before the store.
                    let passes =
                        |&&from: &&usize| stored[from] != Some(variable) || self.nodes[from].handlers == Some(node);
                    work.extend(predecessors[node].iter().filter(passes));
                }
            }
        }
    }
}

impl NodeData {
    fn new(kind: Node) -> Self {
        NodeData { kind, handlers: None, is_merge: false, live: Vec::new() }
    }
}

pub fn ends_block(instruction: &Instruction<'_>) -> bool {
    !instruction.falls_through() || instruction.targets().next().is_some()
}
