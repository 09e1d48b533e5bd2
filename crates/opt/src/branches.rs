//! Simplifies control flow: jump threading, if-conversion to selects, and merging or removing landings.

use cortado_ir::{Block, Cfg, Condition, Constant, Edge, Exit, ExitKind, Function, Op, Type, Value, Values};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

/// The most selects that may replace one branch.
const MAX_SELECTS: usize = 2;

/// Returns whether the function changed, in which case it must be cleaned.
pub fn simplify_branches(function: &mut Function, cfg: &Cfg) -> bool {
    let is_bypassable = bypassable_blocks(function, cfg);
    let mut has_changed = simplify_landings(function, cfg);
    // Go backwards, so that each edge is threaded straight to its final target.
    for &block in cfg.order.iter().rev() {
        if function[block].exit.kind == ExitKind::Try {
            continue;
        }
        for index in 0..function[block].exit.edges.len() {
            let edge = &function[block].exit.edges[index];
            // Threading through a loop header would give the loop a second entry.
            if is_bypassable[edge.target]
                && !cfg.is_loop_header(edge.target)
                && let Some(exit) = threaded_exit(function, edge)
            {
                let own = &mut function.blocks[block].exit;
                match (&exit.kind, &own.kind) {
                    (ExitKind::Jump, _) => own.edges[index] = exit.edges[0].clone(),
                    (_, ExitKind::Jump) => *own = exit,
                    _ => continue,
                }
                has_changed = true;
            }
        }
        has_changed |= convert_to_selects(function, block);
    }
    has_changed
}

/// The blocks whose values no other block uses, and which can therefore be bypassed.
fn bypassable_blocks(function: &Function, cfg: &Cfg) -> SecondaryMap<Block, bool> {
    let mut homes: SecondaryMap<Value, Option<Block>> = SecondaryMap::with_capacity(function.values.len());
    let mut is_bypassable = SecondaryMap::with_default(true);
    for &block in &cfg.order {
        function.defined_in(block).for_each(|value| homes[value] = Some(block));
        function
            .used_in(block)
            .filter_map(|value| homes[value])
            .filter(|&home| home != block)
            .for_each(|home| is_bypassable[home] = false);
    }
    is_bypassable
}

/// The exit that can replace `edge`, if its target only returns, jumps, or tests something that the edge decides.
fn threaded_exit(function: &Function, edge: &Edge) -> Option<Exit> {
    let target = &function[edge.target];
    let passed =
        |value: Value| target.params.iter().position(|&param| param == value).map_or(value, |index| edge.args[index]);
    let decided = match (&target.insts[..], &target.exit.kind) {
        ([], ExitKind::Return) => return Some(Exit::ret(target.exit.arg.map(passed))),
        ([], ExitKind::Jump) => &target.exit.edges[0],
        ([], ExitKind::Branch | ExitKind::Switch(_)) => {
            &target.exit.edges[target.exit.taken(function.as_constant(passed(target.exit.arg?))?.int()?)]
        }
        (&[test], ExitKind::Branch) if target.exit.arg == Some(test) && matches!(function[test].op, Op::Compare(_)) => {
            let operands = [0, 1].map(|index| passed(function[test].args[index]));
            let holds = match (operands.map(|operand| function.as_constant(operand)), function[test].op) {
                ([Some(left), Some(right)], Op::Compare(condition)) => condition.holds(left, right),
                ([None, Some(Constant::Null)], Op::Compare(condition)) if function[operands[0]].ty.is_non_null() => {
                    condition == Condition::Ne
                }
                _ => return None,
            };
            Some(&target.exit.edges[usize::from(!holds)]).filter(|onward| !onward.args.contains(&test))?
        }
        _ => return None,
    };
    Some(Exit::jump(Edge { target: decided.target, args: decided.args.iter().map(|&arg| passed(arg)).collect() }))
}

fn convert_to_selects(function: &mut Function, block: Block) -> bool {
    let exit = &function[block].exit;
    let (ExitKind::Branch, Some(condition), [if_true, if_false]) = (&exit.kind, exit.arg, &exit.edges[..]) else {
        return false;
    };
    let pairs: Vec<(Value, Value)> = if_true.args.iter().copied().zip(if_false.args.iter().copied()).collect();
    let differing = pairs.iter().filter(|(a, b)| a != b);
    // Engines have conditional moves for integers alone.
    if if_true.target != if_false.target
        || differing.clone().count() > MAX_SELECTS
        || !differing.into_iter().all(|&(value, _)| matches!(function[value].ty, Type::Int | Type::Long))
    {
        return false;
    }
    let (target, position) = (if_true.target, function[condition].position);
    let choose = |(a, b)| {
        if a == b { a } else { function.append(block, Op::Select, &[a, b, condition], function[a].ty, position) }
    };
    let args: Values = pairs.into_iter().map(choose).collect();
    function.blocks[block].exit = Exit::jump(Edge { target, args });
    true
}

/// Removes the `Try`s whose landings only rethrow, and merges the landings that make the same jump.
fn simplify_landings(function: &mut Function, cfg: &Cfg) -> bool {
    let mut shared: FxHashMap<(Block, Vec<Option<Value>>, bool), Block> = FxHashMap::default();
    let mut has_changed = false;
    for &block in &cfg.order {
        let (ExitKind::Try, [body, landing]) = (&function[block].exit.kind, &function[block].exit.edges[..]) else {
            continue;
        };
        let (body, landing, data) = (body.target, landing.target, &function[landing.target]);
        let [caught] = data.insts[..] else { continue };
        let exit = match (&data.exit.kind, data.exit.edges.first()) {
            (ExitKind::Throw, _) if data.exit.arg == Some(caught) => Exit::jump(body),
            (ExitKind::Jump, Some(onward)) if cfg.predecessors(onward.target).len() > 1 => {
                let args = onward.args.iter().map(|&arg| (arg != caught).then_some(arg)).collect();
                // A landing shared by a loop's entry edge and its back edge would become the loop's header.
                let key = (onward.target, args, cfg.is_back_edge(landing, onward.target));
                Exit::attempt(body, *shared.entry(key).or_insert(landing))
            }
            _ => continue,
        };
        has_changed |= exit.edges != function[block].exit.edges;
        function.blocks[block].exit = exit;
    }
    has_changed
}
