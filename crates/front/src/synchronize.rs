//! Makes a `synchronized` method hold its monitor.

use cortado_ir::{Block, Cfg, Exit, ExitKind, Function, Op, Position, Type, Value};

/// Holds the monitor of `lock` around all of the function.
pub fn synchronize(function: &mut Function, lock: Value) {
    let start = function.split(Block::ENTRY, 0);
    function.append(Block::ENTRY, Op::MonitorEnter, &[lock], Type::Void, Position::START);
    function.blocks[Block::ENTRY].exit = Exit::jump(start);
    let cfg = Cfg::new(function);
    let landing = function.add_block();
    let exception = function.append(landing, Op::Caught, &[], Type::OBJECT, Position::START);
    function.append(landing, Op::MonitorExit, &[lock], Type::Void, Position::START);
    function.blocks[landing].exit = Exit::throw(exception);
    for &block in &cfg.order[1..] {
        if function[block].exit.kind == ExitKind::Return {
            let leaving = function.split(block, function[block].insts.len());
            function.append(leaving, Op::MonitorExit, &[lock], Type::Void, Position::START);
            function.blocks[block].exit = Exit::jump(leaving);
        }
        if cfg.landing(block).is_none() && function.may_throw(block) {
            function.guard(block, landing);
        }
    }
}
