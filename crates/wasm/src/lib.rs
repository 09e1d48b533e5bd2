//! The WebAssembly back end of the cortado compiler.
//!
//! [`emit`] surveys what the program uses, lays out its types, compiles the functions on all cores into code with
//! symbolic references, and assembles the module. All that depends on WasmGC is in `gc`. For the other heap model,
//! `linear` first rewrites the program into one without objects, which needs none of that.

mod analysis;
mod assemble;
mod code;
mod delay;
mod edges;
mod function;
mod gc;
mod linear;
mod survey;
mod text;
mod traces;

use cortado_ir::Program;
use rayon::prelude::*;

use crate::gc::Layout;
use crate::linear::Image;
use crate::survey::Survey;

const WASI: &str = "wasi_snapshot_preview1";

/// The engine that code is tuned for. Either kind of module runs on both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    V8,
    Wasmtime,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub engine: Engine,
    /// Keep objects in linear memory, and use only WebAssembly 2.0. The program must have been linked for that.
    pub is_linear: bool,
    /// The bytes of stack at which the program throws `StackOverflowError`, if it does.
    pub stack_limit: Option<u32>,
    /// Prefer small code to fast code.
    pub compact: bool,
    /// Write the name section.
    pub names: bool,
    /// Merge functions whose code is the same, which then go by one name.
    pub fold: bool,
    /// Give the source line of all code.
    pub lines: bool,
}

pub struct Module {
    pub bytes: Vec<u8>,
    /// The names of the functions that it imports from WASI and from the module `cortado`.
    pub imports: Vec<String>,
    /// By ascending offset.
    pub lines: Vec<Line>,
}

/// Where the code from an offset in the module up to the next comes from.
#[derive(Clone, Debug)]
pub struct Line {
    pub offset: usize,
    /// A path such as `java/lang/String.java`, and a line, counted from 1.
    pub source: Option<(Box<str>, u32)>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{subject} needs {count} {what}, and WebAssembly engines allow {limit}; split it up")]
    Limit { subject: String, what: &'static str, count: usize, limit: usize },
    #[error("{0} is Wasm text that takes or gives a reference, which needs `--heap gc`")]
    TextReferences(String),
    #[error("internal error: {0}")]
    Internal(String),
}

/// Compiles a linked program, whose virtual calls have been lowered, into a valid module.
pub fn emit(mut program: Program, options: Options) -> Result<Module, Error> {
    let image = options.is_linear.then(|| linear::lower(&mut program, options)).transpose()?;
    let program = &program;
    let survey = Survey::new(program);
    let layout = if options.is_linear { Layout::default() } else { Layout::new(program, &survey)? };
    let context = Context { program, survey: &survey, layout: &layout, image: image.as_ref(), options };
    let bodies = survey.functions.par_iter().map(|&method| function::compile(context, method));
    let bodies = bodies.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
    let imports = survey.imports.iter().filter_map(|&method| program[method].import.as_ref());
    let imports = imports.filter(|import| matches!(&*import.module, WASI | "cortado")).map(|it| it.name.to_string());
    let (bytes, marks) = assemble::assemble(context, bodies)?;
    Ok(Module { imports: imports.collect(), bytes, lines: context.lines(&marks) })
}

/// The text form of a module that [`emit`] wrote.
pub fn text(module: &[u8]) -> Result<String, Error> {
    wasmprinter::print_bytes(module).map_err(|error| Error::Internal(format!("the module is invalid: {error}")))
}

/// What every part of the back end reads.
#[derive(Clone, Copy)]
struct Context<'a> {
    program: &'a Program,
    survey: &'a Survey,
    layout: &'a Layout,
    /// The first contents of memory, if the heap is there.
    image: Option<&'a Image>,
    options: Options,
}

fn within_limit(count: usize, limit: usize, what: &'static str, subject: impl Fn() -> String) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::Limit { subject: subject(), what, count, limit }) }
}
