//! Splits and merges landings. A landing has no parameters, so `Try`s that pass different values to one handler each
//! need their own.

use cortado_ir::{Block, Cfg, Edge, Exit, ExitKind, Function, Op, Value};
use rustc_hash::FxHashMap;

/// Makes each shared landing an ordinary block, with a new landing before it for each `Try`.
pub fn separate(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &handler in &cfg.order {
        if !function.is_landing(handler) || cfg.predecessors(handler).len() == 1 {
            continue;
        }
        let exception = function.blocks[handler].insts.remove(0);
        function.values[exception].op = Op::Param;
        function.blocks[handler].params.push(exception);
        for &from in cfg.predecessors(handler) {
            let landing = function.add_block();
            let caught =
                function.append(landing, Op::Caught, &[], function[exception].ty, function[exception].position);
            function.blocks[landing].exit = Exit::jump(Edge::new(handler, &[caught]));
            function.blocks[from].exit.edges[1].target = landing;
        }
    }
}

/// Joins the landings that do nothing but pass the same values to the same handler. The function must be clean.
pub fn share(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut firsts: FxHashMap<(Block, Vec<Option<Value>>), Block> = FxHashMap::default();
    for &landing in &cfg.order {
        let data = &function[landing];
        if !function.is_landing(landing) || data.insts.len() > 1 || data.exit.kind != ExitKind::Jump {
            continue;
        }
        // Landings that jump to a loop header stay apart, since one may be inside the loop and another outside.
        let edge = &data.exit.edges[0];
        if !cfg.is_loop_header(edge.target) {
            let passed = edge.args.iter().map(|&arg| (arg != data.insts[0]).then_some(arg)).collect();
            let first = *firsts.entry((edge.target, passed)).or_insert(landing);
            cfg.predecessors(landing).iter().for_each(|&from| function.blocks[from].exit.edges[1].target = first);
        }
    }
    function.clean();
}
