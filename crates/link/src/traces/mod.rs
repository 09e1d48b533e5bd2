//! Takes from the class files what stack traces need, before the linker lets go of them.

mod frame_classes;
mod null_messages;
mod producers;
mod wide_names;

use cortado_abi as abi;
use cortado_analysis::Supplier;
use cortado_ir::{ClassId, Function, Inst, MethodId, Op, Program, Remark, Remarks, SourceFile};
use cortado_universe::{Error, Source, Unit, Universe};
use itertools::Itertools;
use rayon::prelude::*;

pub use self::frame_classes::FrameClasses;
use self::null_messages::NullMessages;
pub use self::wide_names::WideNames;
use crate::supplier::ProgramAnalysis;

const HIDDEN: &str = "Ljdk/internal/vm/annotation/Hidden;";

/// Whether the program ever records the calls that are under way.
pub fn are_captured(analysis: &ProgramAnalysis<'_>) -> bool {
    let backtrace = analysis.supplier.universe().loaded(abi::backtrace::CLASS);
    backtrace.is_some_and(|class| analysis.has_instantiated_subtype(class))
}

/// Notes the source file of each method that has frames, and returns the remarks on the code that is left.
pub fn describe_frames(universe: &mut Universe<'_>) -> Result<Remarks, Error> {
    let fill = universe.known_method(abi::throwable::FILL_IN_STACK_TRACE)?;
    for method in universe.methods.keys() {
        if method != fill && has_frames(universe, method) {
            let module = match &universe.methods[method].source {
                Source::Bytecode(unit, _) => unit.module().map(Box::from),
                _ => None,
            };
            let path = universe.source_path(method).map(Box::from);
            universe.program.sources[method] = Some(SourceFile { path, module });
        }
    }
    let mut remarks = Remarks::default();
    add_null_messages(universe, &mut remarks);
    add_fills(&universe.program, universe.program[fill].class, &mut remarks);
    Ok(remarks)
}

/// What the compiler or the runtime adds has no frames, since a JVM would have no such method. The exception is
/// the interpreter's entry, whose frame the runtime replaces.
fn has_frames(universe: &Universe<'_>, id: MethodId) -> bool {
    let (method, class) = (&universe.program[id], universe.program[id].class);
    let is_declared = || {
        let unit = universe.classes[class].unit.as_ref();
        unit.is_some_and(|unit| unit.method_index((&method.name, &method.descriptor)).is_some())
    };
    match &universe.methods[id].source {
        _ if universe.program[class].name.starts_with(abi::RUNTIME_PACKAGE) => {
            (&*universe.program[class].name, &*method.name) == (abi::activation::CLASS, abi::activation::RUN.name)
        }
        Source::Bytecode(unit, index) => unit.module().is_none() || is_declared() && !is_hidden(unit, *index),
        source => matches!(source, Source::ProxyCall(_)),
    }
}

/// Whether a method of the JDK has the annotation by which HotSpot leaves it out of traces.
fn is_hidden(unit: &Unit<'_>, index: usize) -> bool {
    let pool = &unit.file.pool;
    let annotations = unit.file.methods[index].attributes.annotations(pool).unwrap_or_default();
    annotations.iter().any(|annotation| pool.utf8(annotation.descriptor).is_ok_and(|name| name == HIDDEN))
}

fn add_null_messages(universe: &Universe<'_>, remarks: &mut Remarks) {
    let checks = universe.program.functions().flat_map(|(_, function)| {
        let origins = function.insts().filter(|inst| inst.op == Op::NullCheck).map(|it| function.origins[it.position]);
        origins.map(|origin| (origin.method, origin.offset))
    });
    let in_class_file = |(method, offsets): (MethodId, Vec<u16>)| match &universe.methods[method].source {
        // A message about the runtime's code would name variables that the user knows nothing of.
        Source::Bytecode(unit, index) if !unit.is_runtime() => Some((method, &unit.file, *index, offsets)),
        _ => None,
    };
    let methods: Vec<_> = checks.into_group_map().into_iter().filter_map(in_class_file).collect();
    remarks.par_extend(methods.into_par_iter().flat_map_iter(|(method, file, index, offsets)| {
        let messages = NullMessages::of(file, index);
        offsets.into_iter().filter_map(move |offset| Some(((method, offset), messages.as_ref()?.at(offset)?)))
    }));
}

/// Finds the calls by which the constructors of exceptions, and overrides of `fillInStackTrace`, lead to that method.
fn add_fills(program: &Program, throwable: ClassId, remarks: &mut Remarks) {
    let is_step = |method: MethodId| {
        let method = &program[method];
        (method.is_constructor() || &*method.name == abi::throwable::FILL_IN_STACK_TRACE.name)
            && program.is_subtype(method.class, throwable)
    };
    let continues = |function: &Function, inst: &Inst| {
        let callee = match inst.op {
            Op::Call(callee) => Some(callee),
            Op::CallVirtual(dispatch) => program[dispatch].targets.first().map(|&(_, target)| target),
            _ => None,
        };
        callee.is_some_and(is_step)
            && inst.args.first().is_some_and(|&it| !matches!(function[function.uncast(it)].op, Op::New(_)))
    };
    for (_, function) in program.functions().filter(|&(method, _)| is_step(method)) {
        let origins = function.insts().filter(|inst| continues(function, inst)).map(|it| function.origins[it.position]);
        remarks.extend(origins.map(|origin| ((origin.method, origin.offset), Remark::FillsInTrace)));
    }
}
