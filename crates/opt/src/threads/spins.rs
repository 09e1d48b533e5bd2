//! Makes the loops that may be waiting for another thread give way now and then.
//!
//! A loop can only hear from other threads through a volatile field, an atomic access or a monitor, and one that
//! watches the clock is waiting too. One that counts or iterates ends by itself, so it is left alone unless what it
//! hears can end it sooner. The JDK's loops are left alone too: they park, or call `Thread.onSpinWait`.

use cortado_ir::{
    Binary, Block, Cfg, Condition, ExitKind, Function, Loops, Op, Position, Program, Threads, Type, Value,
};
use rustc_hash::FxHashSet;

use super::reach::{Reach, hopeful_blocks};
use crate::for_each_function;

pub fn add_ticks(program: &mut Program, threads: &Threads) {
    let mut listeners = Reach::following(program, hopeful_blocks);
    for (method, function) in program.functions() {
        if threads.listeners.contains(&method) || function.insts().any(|inst| listens(program, threads, inst.op)) {
            listeners.add(method);
        }
    }
    for_each_function(program, |program, method, function| {
        if !program[program[method].class].is_application {
            return;
        }
        let cfg = Cfg::new(function);
        for body in Loops::new(&cfg).bodies(&cfg) {
            let members = body.iter().copied().collect();
            let candidate = Loop { program, threads, listeners: &listeners, function, cfg: &cfg, body: &body, members };
            if candidate.may_spin() {
                insert_tick(threads, function, body[0], 0);
            }
        }
        for &block in cfg.order.iter().filter(|_| threads.is_stressed) {
            let middle = (function[block].insts.len() / 2).max(function.is_landing(block).into());
            insert_tick(threads, function, block, middle);
        }
    });
}

fn insert_tick(threads: &Threads, function: &mut Function, block: Block, index: usize) {
    let position = function[block].insts.get(index).map_or(Position::START, |&next| function[next].position);
    let tick = function.add_inst(Op::Call(threads.locking.tick), &[], Type::Void, position);
    function.blocks[block].insts.insert(index, tick);
}

fn listens(program: &Program, threads: &Threads, op: Op) -> bool {
    match op {
        Op::GetField(field) | Op::GetStatic(field) => program[field].is_mutable && threads.volatile.contains(&field),
        _ => op == Op::MonitorEnter,
    }
}

struct Loop<'a> {
    program: &'a Program,
    threads: &'a Threads,
    listeners: &'a Reach,
    function: &'a Function,
    cfg: &'a Cfg,
    /// With the header first.
    body: &'a [Block],
    members: FxHashSet<Block>,
}

impl Loop<'_> {
    fn may_spin(&self) -> bool {
        let exits = self.body.iter().map(|&block| &self.function[block].exit);
        let ways_out = exits.filter(|exit| exit.kind != ExitKind::Try);
        let ways_out = ways_out.filter(|exit| exit.successors().any(|target| !self.members.contains(&target)));
        let (bounds, others): (Vec<Value>, Vec<Value>) =
            ways_out.filter_map(|exit| exit.arg).partition(|&condition| self.is_bound(condition));
        if bounds.is_empty() {
            others.is_empty() || self.insts().any(|value| self.hears(self.function[value].op))
        } else {
            self.depends_on_news(others)
        }
    }

    fn insts(&self) -> impl Iterator<Item = Value> {
        self.body.iter().flat_map(|&block| self.function[block].insts.iter().copied())
    }

    fn hears(&self, op: Op) -> bool {
        let is_relayed = !matches!(op, Op::Initialize(_)) && self.listeners.is_entered_by(self.program, op);
        is_relayed || listens(self.program, self.threads, op)
    }

    /// Whether a condition tests a counter or an iterator.
    fn is_bound(&self, condition: Value) -> bool {
        let inst = &self.function[condition];
        match inst.op {
            Op::Compare(Condition::Eq | Condition::Ne) => self.asks_for_more(inst.args[0]),
            Op::Compare(_) => inst.args.iter().any(|&operand| self.is_counter(operand)),
            _ => self.asks_for_more(condition),
        }
    }

    fn asks_for_more(&self, value: Value) -> bool {
        let callee = match self.function[value].op {
            Op::CallVirtual(dispatch) => self.program[dispatch].targets.first().map(|&(_, target)| target),
            op => self.program.callee(op),
        };
        callee.is_some_and(|callee| &*self.program[callee].name == "hasNext")
    }

    fn is_counter(&self, value: Value) -> bool {
        let (header, counter) = (self.body[0], self.stepped(value).unwrap_or(value));
        let Some(index) = self.function[header].params.iter().position(|&param| param == counter) else { return false };
        let latches = self.cfg.latches(header).iter();
        let mut rounds = latches.flat_map(|&from| &self.function[from].exit.edges).filter(|edge| edge.target == header);
        rounds.all(|edge| self.stepped(edge.args[index]) == Some(counter))
    }

    /// The value that `value` is one step from.
    fn stepped(&self, value: Value) -> Option<Value> {
        let inst = &self.function[value];
        matches!(inst.op, Op::Binary(Binary::Add | Binary::Sub)).then(|| inst.args[0])
    }

    /// Whether the loop computes one of these values from what it hears. Virtual calls do not count, since some
    /// `equals` or other always listens.
    fn depends_on_news(&self, mut work: Vec<Value>) -> bool {
        let mut unseen: FxHashSet<Value> = self.insts().collect();
        while let Some(value) = work.pop() {
            let inst = &self.function[value];
            if unseen.remove(&value) {
                if !matches!(inst.op, Op::CallVirtual(_)) && self.hears(inst.op) {
                    return true;
                }
                work.extend(&inst.args);
            }
        }
        false
    }
}
