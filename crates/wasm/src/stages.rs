//! Runs the stages that rewrite IR, and checks what each of them leaves.

use cortado_ir::{Function, Level, MethodId, Program};
use rayon::prelude::*;

use crate::error::{Bug, Error, bug};
use crate::options::Options;

/// Receives the name of each stage that rewrites IR, and each function as that stage left it. It is called from
/// several threads, and with a program whose methods may be without their code.
pub type Observer<'a> = &'a (dyn Fn(&str, &Program, MethodId, &Function) + Sync);

#[derive(Clone, Copy)]
pub struct Stages<'a> {
    /// The level at which to check the IR, unless checking is off.
    level: Option<Level>,
    observer: Observer<'a>,
}

impl<'a> Stages<'a> {
    pub fn new(options: Options, observer: Observer<'a>) -> Self {
        let level = if options.is_linear { Level::Addresses } else { Level::Lowered };
        Stages { level: options.check.then_some(level), observer }
    }

    /// Runs one stage on `function`, the code of `method`.
    pub fn run(
        self,
        stage: &'static str,
        program: &Program,
        method: MethodId,
        function: &mut Function,
        rewrite: impl FnOnce(&mut Function) -> Result<(), Bug>,
    ) -> Result<(), Error> {
        rewrite(function).map_err(|bug| bug.in_method(stage, program, method))?;
        (self.observer)(stage, program, method, function);
        let Some(level) = self.level else { return Ok(()) };
        let verdict = function.check_at(level, method, program);
        verdict.map_err(|problem| bug!("{problem}\n{}", function.display(program)).in_method(stage, program, method))
    }
}

/// Rewrites the code of these methods in parallel. `rewrite` sees the program without that code.
pub fn rewrite_functions(
    program: &mut Program,
    methods: &[MethodId],
    rewrite: impl Fn(&Program, MethodId, &mut Function) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let mut bodies: Vec<_> = methods.iter().filter_map(|&id| Some((id, program.methods[id].body.take()?))).collect();
    let failure = bodies.par_iter_mut().find_map_first(|(method, body)| rewrite(program, *method, body).err());
    for (method, body) in bodies {
        program.methods[method].body = Some(body);
    }
    failure.map_or(Ok(()), Err)
}
