//! The WebAssembly back end of the cortado compiler.
//!
//! [`emit`] runs these steps, each on all cores:
//!
//! 1. `checks` lowers Java's checks and class initialisation to conditional calls.
//! 2. A heap model, `gc` or `linear`, lays out the objects and lowers the operations on them.
//! 3. `function` compiles each function to Wasm code with relocations.
//! 4. `assemble` resolves the relocations, and writes and validates the binary.
//!
//! The last two steps know the heap model only through the traits in `heap`.

mod analysis;
mod assemble;
mod checks;
mod code;
mod collections;
mod context;
mod delay;
mod edges;
mod error;
mod function;
mod gc;
mod heap;
mod host_names;
mod linear;
mod options;
mod stages;
mod survey;
mod text;
mod traces;

use cortado_ir::{Program, Remarks};

use crate::assemble::Assembled;
use crate::code::Symbol;
use crate::context::Context;
pub use crate::error::Error;
use crate::error::bug;
use crate::heap::HeapModel;
use crate::host_names::WASI;
use crate::host_names::loader::SERVICES;
pub use crate::options::{Engine, Options};
pub use crate::stages::Observer;
use crate::stages::Stages;
use crate::survey::Survey;
pub use crate::traces::Line;
use crate::traces::Traces;

pub struct Module {
    pub bytes: Vec<u8>,
    /// The names of the functions that it imports from WASI and from the module `cortado`.
    pub imports: Vec<String>,
    /// The line table, by ascending offset.
    pub lines: Vec<Line>,
    /// The trace table, if the JavaScript loader must read one from a file.
    pub trace_table: Option<String>,
}

/// Compiles a linked program, whose virtual calls have been lowered, into a valid module.
pub fn emit(
    mut program: Program,
    remarks: &Remarks,
    options: Options,
    observer: Observer<'_>,
) -> Result<Module, Error> {
    let stages = Stages::new(options, observer);
    checks::lower(&mut program, options, stages)?;
    if options.is_linear {
        let heap = linear::lower(&mut program, options, stages)?;
        // The lowering has added calls of the collector, so the program is surveyed afterwards.
        compile(&program, &Survey::new(&program), remarks, &heap, options, stages)
    } else {
        let survey = Survey::new(&program);
        let layout = gc::lower(&mut program, &survey, stages)?;
        let heap = gc::Gc { program: &program, survey: &survey, layout: &layout, options };
        compile(&program, &survey, remarks, &heap, options, stages)
    }
}

/// The text form of a module that [`emit`] wrote.
pub fn text(module: &[u8]) -> Result<String, Error> {
    wasmprinter::print_bytes(module).map_err(|error| bug!("{error}").in_module("print"))
}

fn compile<S: Symbol>(
    program: &Program,
    survey: &Survey,
    remarks: &Remarks,
    heap: &dyn HeapModel<S>,
    options: Options,
    stages: Stages<'_>,
) -> Result<Module, Error> {
    let mut traces = Traces::new(program, survey, remarks);
    let (bodies, sites) = function::compile_all(Context { program, survey, traces: &traces, heap, options, stages })?;
    traces.add_suspension_sites(program, remarks, sites);
    let context = Context { program, survey, traces: &traces, heap, options, stages };
    let Assembled { bytes, marks, trace_table } = assemble::assemble(context, bodies)?;
    let imports = survey.imports.iter().filter_map(|&method| program[method].import.as_ref());
    let imports = imports.filter(|import| matches!(&*import.module, WASI | SERVICES)).map(|it| it.name.to_string());
    let lines = if options.lines { traces::lines(program, &marks) } else { Vec::new() };
    Ok(Module { bytes, imports: imports.collect(), lines, trace_table })
}
