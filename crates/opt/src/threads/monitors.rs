//! Lock elision: removes the monitors that can never be contended, and turns the rest into calls.
//!
//! Threads switch only at calls that may suspend. So a monitor is needed only if it may be held across such a call, or
//! across one that asks who holds it. Entering a needed monitor may suspend too, so the analysis iterates.

use cortado_ir::{
    Block, Cfg, Constant, ExitKind, Function, MethodId, ObjectId, Op, Program, Reference, Threads, Value,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::callers::Callers;
use crate::for_each_function;

/// Returns a superset of the methods that may suspend.
pub fn lower(program: &mut Program, threads: &Threads) -> Callers {
    let mut suspending = Callers::of_suspend(program, threads);
    suspending.add(threads.holds);
    let regions: Vec<Region> =
        program.functions().flat_map(|(method, function)| regions(program, threads, method, function)).collect();
    let mut observed = Locks::default();
    // Within a method all monitors stay or all go, since an exit need not have the same type as its entry.
    let mut is_kept: SecondaryMap<MethodId, bool> = SecondaryMap::new();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for region in &regions {
            let may_suspend = region.calls.iter().any(|&op| suspending.is_entered_by(program, op));
            if may_suspend || region.is_unstructured || region.enters_another && is_kept[region.method] {
                has_changed |= observed.insert(&region.lock);
            }
            if !is_kept[region.method] && observed.may_contain(&region.lock) {
                (is_kept[region.method], has_changed) = (true, true);
                suspending.add(region.method);
            }
        }
    }
    for_each_function(program, |_, method, function| rewrite(threads, function, is_kept[method]));
    suspending
}

fn rewrite(threads: &Threads, function: &mut Function, is_kept: bool) {
    let mut has_changed = false;
    for value in function.values.keys() {
        let hook = match function[value].op {
            Op::MonitorEnter => threads.locking.enter_monitor,
            Op::MonitorExit => threads.locking.exit_monitor,
            _ => continue,
        };
        if is_kept {
            function.values[value].op = Op::Call(hook);
        } else {
            function.remove(value);
            has_changed = true;
        }
    }
    if has_changed {
        function.clean();
    }
}

/// The objects that a `MonitorEnter` may lock.
struct Lock {
    constant: Option<ObjectId>,
    /// The numbers that its class may have.
    classes: Vec<u32>,
}

impl Lock {
    /// `candidates` has the class numbers of all objects that the function locks.
    fn of(program: &Program, function: &Function, value: Value, candidates: &FxHashSet<u32>) -> Self {
        let classes = function[value].ty.reference().into_iter().flat_map(|reference| numbers(program, reference));
        let classes = classes.filter(|number| candidates.contains(number)).collect();
        Lock { constant: function.as_constant(value).and_then(Constant::object), classes }
    }
}

fn numbers(program: &Program, reference: Reference) -> Vec<u32> {
    let class = &program[program.numbered_as(reference.class)];
    if reference.exact { Vec::from_iter(class.number) } else { class.numbers.iter().cloned().flatten().collect() }
}

#[derive(Default)]
struct Locks {
    constants: FxHashSet<ObjectId>,
    /// The class numbers with at least one instance in the set, and those with all their instances in it.
    partly: FxHashSet<u32>,
    wholly: FxHashSet<u32>,
}

impl Locks {
    /// Returns whether the set has grown.
    fn insert(&mut self, lock: &Lock) -> bool {
        let size = self.constants.len() + self.wholly.len();
        self.partly.extend(&lock.classes);
        match lock.constant {
            Some(object) => _ = self.constants.insert(object),
            None => self.wholly.extend(&lock.classes),
        }
        self.constants.len() + self.wholly.len() > size
    }

    fn may_contain(&self, lock: &Lock) -> bool {
        let classes = if lock.constant.is_some() { &self.wholly } else { &self.partly };
        lock.constant.is_some_and(|object| self.constants.contains(&object))
            || lock.classes.iter().any(|number| classes.contains(number))
    }
}

/// A critical section: the code between a `MonitorEnter` and its `MonitorExit`s.
struct Region {
    method: MethodId,
    lock: Lock,
    calls: Vec<Op>,
    enters_another: bool,
    /// Whether the locking is unstructured: the section locks its object again, or returns without unlocking it.
    is_unstructured: bool,
}

fn regions(program: &Program, threads: &Threads, method: MethodId, function: &Function) -> Vec<Region> {
    let Some(locked) = threads.locked.get(&method) else { return Vec::new() };
    let candidates = locked.iter().flat_map(|&reference| numbers(program, reference)).collect();
    let cfg = Cfg::new(function);
    let places = cfg.order.iter().flat_map(|&block| (0..function[block].insts.len()).map(move |index| (block, index)));
    let region = |(block, index): (Block, usize)| {
        let enter = &function[function[block].insts[index]];
        (enter.op == Op::MonitorEnter).then(|| {
            let lock = Lock::of(program, function, enter.args[0], &candidates);
            let mut region = Region { method, lock, calls: Vec::new(), enters_another: false, is_unstructured: false };
            region.explore(function, &cfg, function.uncast(enter.args[0]), (block, index + 1));
            region
        })
    };
    places.filter_map(region).collect()
}

impl Region {
    fn explore(&mut self, function: &Function, cfg: &Cfg, object: Value, start: (Block, usize)) {
        let (mut work, mut seen) = (vec![start], FxHashSet::default());
        while let Some((block, index)) = work.pop() {
            let (insts, exit) = (&function[block].insts[index..], &function[block].exit);
            let is_on_object =
                |value: Value, op| function[value].op == op && function.uncast(function[value].args[0]) == object;
            let end = insts.iter().position(|&value| is_on_object(value, Op::MonitorExit));
            let inside = &insts[..end.unwrap_or(insts.len())];
            let ops = || inside.iter().map(|&value| function[value].op);
            self.calls.extend(ops().filter(|op| op.is_call()));
            self.enters_another |= ops().any(|op| op == Op::MonitorEnter);
            self.is_unstructured |= inside.iter().any(|&value| is_on_object(value, Op::MonitorEnter))
                || end.is_none() && exit.kind == ExitKind::Return;

            let throws = ops().any(|op| function.throws(op)) || end.is_none() && exit.kind == ExitKind::Throw;
            // Follow the edge to a landing from the body that may throw, not from its `Try`.
            let onward = exit.successors().filter(|&next| end.is_none() && !function.is_landing(next));
            let next = onward.chain(cfg.landing(block).filter(|_| throws));
            work.extend(next.filter(|&next| seen.insert(next)).map(|next| (next, 0)));
        }
    }
}
