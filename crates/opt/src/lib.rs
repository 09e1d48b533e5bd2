//! The optimiser of the cortado compiler: a table of passes over the whole program.
//!
//! A pass transforms each function independently, and reads only the state from before the pass or its current wave. So
//! functions are optimised in parallel, and the result does not depend on the number of threads.

mod branches;
mod calls;
mod cold;
mod counted;
mod cycles;
mod depth;
mod dispatch;
mod duplicate;
mod effects;
mod factories;
mod guard;
mod hoist;
mod identity;
mod inline;
mod loads;
mod local;
mod merges;
mod outline;
mod parallel;
mod peel;
mod profile;
mod prune;
mod ranges;
mod rebind;
mod scalars;
mod simplify;
mod specialize;
mod tables;
mod threads;
mod tuning;
mod vectorize;

use std::time::Instant;

use cortado_ir::{Printer, Program};
use rayon::prelude::*;

use self::parallel::{for_each_function, map_functions};
pub use self::tuning::{Goal, Tuning};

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
    // First, so that later passes see the calls at which other threads can run.
    Pass { name: "yield-points", is_required: true, run: threads::add_yield_points },
    // Before `inline`, which judges callees by their size.
    Pass { name: "simplify", is_required: false, run: local::simplify_all },
    // After `simplify` has removed the checks between the stores, and before `inline` measures the methods.
    Pass { name: "tables", is_required: false, run: tables::make_tables },
    // Before `inline`: for V8, a function that runs once has no inlining budget, so its loops must become functions
    // first.
    Pass { name: "outline", is_required: false, run: outline::outline_loops },
    // Before `inline`, which then finds direct calls.
    Pass { name: "guard", is_required: false, run: guard::guard_likely_receivers },
    Pass { name: "inline", is_required: false, run: inline::inline_small },
    // After `inline`: the remaining callees are too large to inline, and their arguments' types are at their most
    // precise.
    Pass { name: "specialize", is_required: false, run: specialize::specialize },
    // After `inline` and `specialize`, which devirtualise calls.
    Pass { name: "dispatch", is_required: true, run: dispatch::add_dispatchers },
    // After `inline`, which lets objects be replaced by scalars, and before `prune` may drop a constructor's receiver.
    Pass { name: "factories", is_required: false, run: factories::add_factories },
    // After `dispatch`: the targets of a virtual call must all keep one signature.
    Pass { name: "prune", is_required: false, run: prune::prune },
    // After `prune`, which removes dead callers.
    Pass { name: "inline-single", is_required: false, run: inline::inline_single },
    // After all inlining into loop bodies, and before `loops` peels an iteration that a short array would then lack.
    Pass { name: "vectorize", is_required: false, run: vectorize::vectorize },
    // After all inlining into loop bodies.
    Pass { name: "loops", is_required: false, run: local::optimize_loops },
    // After `loops`, which makes the lengths of arrays invariant.
    Pass { name: "ranges", is_required: false, run: ranges::check_ranges_first },
    Pass { name: "prune-again", is_required: false, run: prune::prune },
    // After all inlining, since it estimates frame sizes.
    Pass { name: "depth", is_required: true, run: depth::limit_depth },
    // Only the back end reads its marks, so it sees the final call graph.
    Pass { name: "mark-cold", is_required: false, run: cold::mark_cold },
    // Last: the back end relies on the calls that it finds, and `resume` passes nulls that break the parameters' types.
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
