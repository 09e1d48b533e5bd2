//! Finds the *probes* of a method: the exceptions that it makes only to learn who has called it.
//!
//! Not every host can give an exception its frames, but a probe must have them, since a program's results depend on
//! them. So a probe takes them from the shadow stack, which is kept in just the methods that can reach one.

use cortado_abi as abi;
use cortado_ir::{Block, ClassId, ExitKind, Function, MethodId, Op, Type, Value};
use cortado_universe::{Error, Source, Universe, optional};

/// Has each probe of `method` record its callers, and tells the runtime if the user's code reads other traces.
pub fn mark_probes(universe: &mut Universe<'_>, method: MethodId, function: &mut Function) -> Result<(), Error> {
    let is_in_class_file = matches!(&universe.methods[method].source, Source::Bytecode(unit, _) if !unit.is_runtime());
    let Some(throwable) = universe.loaded(abi::throwable::CLASS).filter(|_| is_in_class_file) else { return Ok(()) };
    if calls_on_exceptions(universe, function, throwable).is_empty() {
        return Ok(());
    }
    function.clean();
    let calls = calls_on_exceptions(universe, function, throwable);
    let (reads, fills): (Vec<_>, Vec<_>) = calls.into_iter().partition(|call| call.kind == CallKind::GetStackTrace);
    let class = universe.program[method].class;
    let mut probes = Vec::new();
    for fill in fills {
        let is_probe = reads.iter().any(|read| is_read_by(function, &fill, read))
            || universe.program[class].is_on_class_path && has_no_other_use(universe, function, &fill);
        if is_probe && keeps_trace(universe, function, &fill)? {
            probes.push(fill);
        }
    }
    let is_inspection = |read: &&Call| !probes.iter().any(|probe| is_read_by(function, probe, read));
    if let Some(read) = reads.iter().find(is_inspection).filter(|_| universe.is_user_class(class)) {
        insert_after(function, read, universe.known_method(abi::traces::NOTE_INSPECTION)?, &[]);
    }
    for probe in probes {
        insert_after(function, &probe, universe.known_method(abi::traces::RECORD_CALLERS)?, &[probe.exception]);
    }
    Ok(())
}

/// A call that fills in or reads the trace of an exception.
struct Call {
    block: Block,
    value: Value,
    exception: Value,
    kind: CallKind,
}

#[derive(PartialEq)]
enum CallKind {
    Constructor,
    FillInStackTrace,
    GetStackTrace,
}

fn calls_on_exceptions(universe: &Universe<'_>, function: &Function, throwable: ClassId) -> Vec<Call> {
    let call = |block, value: Value| {
        let callee = match function[value].op {
            Op::Call(callee) => callee,
            Op::CallVirtual(selector) => universe.selectors[selector].method,
            _ => return None,
        };
        let method = Some(&universe.program[callee]).filter(|it| universe.program.is_subtype(it.class, throwable))?;
        let exception = function.uncast(*function[value].args.first()?);
        let kind = match (&*method.name, &*method.descriptor) {
            _ if method.is_constructor() && matches!(function[exception].op, Op::New(_)) => CallKind::Constructor,
            signature if signature == abi::throwable::FILL_IN_STACK_TRACE.signature() => CallKind::FillInStackTrace,
            signature if signature == abi::throwable::GET_STACK_TRACE.signature() => CallKind::GetStackTrace,
            _ => return None,
        };
        Some(Call { block, value, exception, kind })
    };
    let values = function.blocks.iter().flat_map(|(block, data)| data.insts.iter().map(move |&value| (block, value)));
    values.filter_map(|(block, value)| call(block, value)).collect()
}

/// Whether `read` is a call on the exception that `fill` fills in, perhaps after that has been thrown and caught.
fn is_read_by(function: &Function, fill: &Call, read: &Call) -> bool {
    let is_thrown_to_handler = || {
        let mut tries = function.blocks.values().filter(|data| data.exit.kind == ExitKind::Try);
        tries.any(|data| throws(function, data.exit.edges[0].target, fill.exception))
    };
    [fill.exception, fill.value].contains(&read.exception)
        || matches!(function[read.exception].op, Op::Caught | Op::Param) && is_thrown_to_handler()
}

/// Whether this is a plain `Throwable`, or an `Exception` with no message, and is not thrown here. Whoever gets it can
/// only want its frames.
fn has_no_other_use(universe: &Universe<'_>, function: &Function, fill: &Call) -> bool {
    let Op::New(class) = function[fill.exception].op else { return false };
    let is_blank = match &*universe.program[class].name {
        abi::throwable::CLASS => true,
        abi::exception::CLASS => function[fill.value].args.len() == 1,
        _ => false,
    };
    is_blank && !function.blocks.keys().any(|block| throws(function, block, fill.exception))
}

fn throws(function: &Function, block: Block, value: Value) -> bool {
    let exit = &function[block].exit;
    exit.kind == ExitKind::Throw && exit.arg.is_some_and(|arg| function.uncast(arg) == value)
}

/// False if the exception's class overrides `fillInStackTrace`, as classes do to go without a trace.
fn keeps_trace(universe: &mut Universe<'_>, function: &Function, fill: &Call) -> Result<bool, Error> {
    let Op::New(class) = function[fill.exception].op else { return Ok(true) };
    let method = optional(universe.find_method(class, abi::throwable::FILL_IN_STACK_TRACE.signature()))?;
    Ok(method.is_some_and(|method| !universe.program[universe.program[method].class].is_on_class_path))
}

fn insert_after(function: &mut Function, call: &Call, callee: MethodId, args: &[Value]) {
    let added = function.add_inst(Op::Call(callee), args, Type::Void, function[call.value].position);
    let insts = &mut function.blocks[call.block].insts;
    insts.insert(insts.iter().position(|&value| value == call.value).map_or(insts.len(), |at| at + 1), added);
}
