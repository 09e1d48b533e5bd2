//! The optimiser of the cortado compiler: a table of passes over the whole program.
//!
//! A pass changes each function by itself, reading only what was there before the pass or before its current wave. So
//! functions are optimised on all cores, and the result does not depend on how many there are.

mod branches;
mod calls;
mod depth;
mod dispatch;
mod effects;
mod hoist;
mod identity;
mod inline;
mod loads;
mod local;
mod merges;
mod outline;
mod peel;
mod profile;
mod prune;
mod rebind;
mod scalars;
mod simplify;
mod specialize;
mod tables;
mod threads;

use std::time::Instant;

use cortado_ir::{Function, MethodId, Printer, Program};
use rayon::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Run only the passes that the back end needs.
    None,
    Speed,
    Size,
}

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub goal: Goal,
    /// Whether the engine starts functions in a slow tier, and compiles them again when they have run for a while.
    pub has_tiers: bool,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub tuning: Tuning,
    /// Run the IR checker after each pass.
    pub check: bool,
    /// The names of optional passes to leave out.
    pub skip: Vec<String>,
    /// After each pass, print on stderr the methods whose names contain this.
    pub dump: Option<String>,
    /// Print on stderr how long each pass takes.
    pub timings: bool,
}

/// A compiler bug, found by the IR checker.
#[derive(Debug, thiserror::Error)]
#[error("internal error: after the pass `{pass}`, in {method}: {problem}\n{code}")]
pub struct Error {
    pass: &'static str,
    method: String,
    problem: String,
    code: String,
}

/// A row of [`PASSES`].
pub struct Pass {
    pub name: &'static str,
    is_required: bool,
    run: fn(&mut Program, Tuning),
}

/// All passes, in the order in which they run.
pub const PASSES: &[Pass] = &[
    // The optimiser must know where other threads can run.
    Pass { name: "yield-points", is_required: true, run: threads::add_yield_points },
    // Callees are judged by their size, so they are made small first.
    Pass { name: "simplify", is_required: false, run: local::tidy_all },
    // The checks are gone from between the stores, and a method with a table has yet to be judged by its size.
    Pass { name: "tables", is_required: false, run: tables::make_tables },
    // Only a function that repeats takes in its callees.
    Pass { name: "outline", is_required: false, run: outline::outline_loops },
    Pass { name: "inline", is_required: false, run: inline::inline_small },
    // What is still called now is too large to inline, and the classes of its arguments are as well known as can be.
    Pass { name: "specialize", is_required: false, run: specialize::specialize },
    // Inlining has made direct all the virtual calls that it can.
    Pass { name: "dispatch", is_required: true, run: dispatch::add_dispatchers },
    // Only now is every call direct, so that every signature may change.
    Pass { name: "prune", is_required: false, run: prune::prune },
    // It needs the final number of calls of each method.
    Pass { name: "inline-single", is_required: false, run: inline::inline_single },
    // Loops have all their code now.
    Pass { name: "loops", is_required: false, run: local::optimize_loops },
    Pass { name: "prune-again", is_required: false, run: prune::prune },
    // It measures the frames as they will be.
    Pass { name: "depth", is_required: true, run: depth::limit_depth },
    // It is for the back end, so it comes when no call changes any more.
    Pass { name: "mark-cold", is_required: false, run: profile::mark_cold },
    // A method that is being suspended or resumed passes zeros, whatever its types say, so nothing may follow.
    Pass { name: "resumable", is_required: true, run: threads::make_resumable },
];

pub fn optimize(program: &mut Program, options: &Options) -> Result<(), Error> {
    let is_wanted = |pass: &&Pass| {
        pass.is_required || options.tuning.goal != Goal::None && !options.skip.iter().any(|name| name == pass.name)
    };
    run_passes(program, PASSES.iter().filter(is_wanted), options)
}

/// Runs exactly these passes, whatever the goal and `options.skip` say.
pub fn run_passes<'a>(
    program: &mut Program,
    passes: impl IntoIterator<Item = &'a Pass>,
    options: &Options,
) -> Result<(), Error> {
    inspect(program, "link", options)?;
    for pass in passes {
        let start = Instant::now();
        (pass.run)(program, options.tuning);
        if options.timings {
            eprintln!("{:>8.1?}  {}", start.elapsed(), pass.name);
        }
        inspect(program, pass.name, options)?;
    }
    Ok(())
}

fn inspect(program: &Program, pass: &'static str, options: &Options) -> Result<(), Error> {
    if let Some(part) = &options.dump {
        let printer = Printer::new(program).without_positions();
        for (method, function) in program.functions().filter(|&(method, _)| program.method_name(method).contains(part))
        {
            eprintln!("{} after {pass}:\n{}", program.method_name(method), printer.function(function));
        }
    }
    let functions: Vec<_> = program.functions().filter(|_| options.check).collect();
    let failure = functions.into_par_iter().find_map_first(|(method, function)| {
        let problem = function.check(method, program).err()?;
        Some(Error { pass, method: program.method_name(method), problem, code: function.display(program) })
    });
    failure.map_or(Ok(()), Err)
}

/// Changes every function in parallel. `change` sees the program without its code.
fn for_each_function(program: &mut Program, change: impl Fn(&Program, MethodId, &mut Function) + Sync) {
    let mut functions: Vec<_> =
        program.methods.iter_mut().filter_map(|(id, method)| Some((id, method.body.take()?))).collect();
    functions.par_iter_mut().for_each(|(method, function)| change(program, *method, function));
    functions.into_iter().for_each(|(method, function)| program.methods[method].body = Some(function));
}

#[cfg(test)]
mod tests {
    use super::PASSES;

    /// `docs/ir.md` has the reasons.
    #[test]
    fn the_required_passes_keep_their_places() {
        let required: Vec<&str> = PASSES.iter().filter(|pass| pass.is_required).map(|pass| pass.name).collect();
        assert_eq!(required, ["yield-points", "dispatch", "depth", "resumable"]);
        assert!(PASSES[0].is_required && PASSES[PASSES.len() - 1].is_required);
    }
}
