//! Makes the application's long computations count their work, so that the scheduler can end their time slices.
//!
//! A charge is a subtraction and a branch, but it also makes its method and all callers resumable. So code that is
//! sure or very likely to end soon has none: a loop that does little for each element of an array or a collection, a
//! recursion that does not branch, and what only the methods in [`BRIEF`] call.

use cortado_ir::{Block, Cfg, Function, Loops, MethodId, Op, Program, Threads};
use cranelift_entity::SecondaryMap;

use super::callers::{Callers, callees_in, non_throwing_blocks};
use super::hooks::insert_call;
use super::loops::Loop;
use crate::calls::{Node, Search};
use crate::cycles::{Cycles, Graph};
use crate::{for_each_function, map_functions};

/// Methods that are assumed to end soon. They have so many callers that a charge in them would make nearly all of a
/// program resumable.
const BRIEF: [&str; 5] = ["<clinit>", "compareTo", "equals", "hashCode", "toString"];

/// The prefixes of the JDK's classes whose loops drive streams, and so run the application's lambdas without end.
const STREAM_CLASSES: [&str; 2] = ["java/util/stream/", "java/util/Spliterator"];

/// The work that is charged for one trip or call: without further loops in it, and with some.
const LIGHT: i32 = 1;
const HEAVY: i32 = 32;

/// A method with more recursive calls to charge has one charge at its start, which its base cases then pay too.
const MAX_CHARGED_CALLS: usize = 1;

pub fn add_charges(program: &mut Program, threads: &Threads) {
    let suspending = Callers::of_suspend(program, threads);
    // The analysis has emptied the hook if the program never has a second thread.
    if !suspending.contains(threads.locking.charge) {
        return;
    }
    let (may_last, recursions) = (lasting_methods(program), recursions(program));
    let mut looping = Callers::following(program, non_throwing_blocks);
    let mut repeating = looping.clone();
    for (method, has_loops) in map_functions(program, |_, function| Cfg::new(function).has_loops()) {
        if has_loops {
            looping.add(method);
        }
        if has_loops || recursions.of[Node::Method(method)].is_some() {
            repeating.add(method);
        }
    }
    for_each_function(program, |program, method, function| {
        if !may_last[method] {
            return;
        }
        let cfg = Cfg::new(function);
        let work_per_call = if looping.contains(method) { HEAVY } else { LIGHT };
        // From the last to the first, so that no insertion moves a later place.
        let mut places = branching_calls(program, &recursions, method, function, &cfg);
        if places.len() > MAX_CHARGED_CALLS {
            places = vec![(Block::ENTRY, 0)];
        }
        let mut charges: Vec<_> = places.into_iter().rev().map(|place| (place, work_per_call)).collect();
        // A loop that may be spinning already yields at its tick.
        let has_tick =
            |header: Block| function[header].insts.iter().any(|&it| function[it].op == Op::Call(threads.locking.tick));
        for body in Loops::new(&cfg).bodies(&cfg).into_iter().filter(|body| !has_tick(body[0])) {
            let work = work_per_trip(&Loop::new(program, function, &cfg, &body), &repeating);
            charges.extend(work.map(|work| ((body[0], 0), work)));
        }
        for (place, work) in charges {
            let work = function.int(work);
            insert_call(function, place, threads.locking.charge, &[work]);
        }
    });
}

/// `None` for a loop that soon ends.
fn work_per_trip(candidate: &Loop<'_>, repeating: &Callers) -> Option<i32> {
    let repeats = |op| !matches!(op, Op::Initialize(_)) && repeating.is_entered_by(candidate.program, op);
    if !candidate.is_innermost() || candidate.insts().any(|value| repeats(candidate.function[value].op)) {
        Some(HEAVY)
    } else {
        (!candidate.has_few_trips()).then_some(LIGHT)
    }
}

/// The methods of the application and of streams that can run other than inside one of the [`BRIEF`] ones.
fn lasting_methods(program: &Program) -> SecondaryMap<MethodId, bool> {
    let mut may_last = SecondaryMap::new();
    Search::new(program).complete(program, |id| {
        let (is_brief, class) = (BRIEF.contains(&&*program[id].name), &program[program[id].class]);
        let is_stream = || STREAM_CLASSES.iter().any(|&prefix| class.name.starts_with(prefix));
        may_last[id] = !is_brief && (class.is_on_class_path || is_stream());
        !is_brief
    });
    may_last
}

/// The cycles of calls that stay within the application. A call that only makes an exception to throw is in none.
fn recursions(program: &Program) -> Cycles<Node> {
    let mut graph = Graph::new();
    let callees = map_functions(program, |method, function| {
        program[program[method].class]
            .is_on_class_path
            .then(|| callees_in(program, function, non_throwing_blocks(function)))
    });
    callees.into_iter().for_each(|(method, callees)| graph[Node::Method(method)] = callees.unwrap_or_default());
    for (id, dispatch) in program.dispatches.iter() {
        graph[Node::Dispatch(id)] = dispatch.targets.iter().map(|&(_, target)| Node::Method(target)).collect();
    }
    Cycles::find(program.functions().map(|(method, _)| Node::Method(method)), &graph)
}

/// The place of every second recursive call on a path through a method, in order. A recursion that has none does not
/// branch, so the depth of the stack bounds its time.
fn branching_calls(
    program: &Program,
    recursions: &Cycles<Node>,
    method: MethodId,
    function: &Function,
    cfg: &Cfg,
) -> Vec<(Block, usize)> {
    let Some(cycle) = recursions.of[Node::Method(method)] else { return Vec::new() };
    let recurses = |op| Node::called_by(program, op).is_some_and(|callee| recursions.of[callee] == Some(cycle));
    let (mut places, mut ends_uncharged) = (Vec::new(), SecondaryMap::<Block, bool>::new());
    for block in non_throwing_blocks(function) {
        let mut is_uncharged = cfg.predecessors(block).iter().any(|&from| ends_uncharged[from]);
        for (index, _) in function[block].insts.iter().enumerate().filter(|&(_, &it)| recurses(function[it].op)) {
            places.extend(is_uncharged.then_some((block, index)));
            is_uncharged = !is_uncharged;
        }
        ends_uncharged[block] = is_uncharged;
    }
    places
}
