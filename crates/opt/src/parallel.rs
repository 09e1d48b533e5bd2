//! Transforms the functions of a program on all cores.

use cortado_ir::{Function, MethodId, Program};
use rayon::prelude::*;

/// Runs `change` on every function in parallel. The program that it sees has no method bodies.
pub fn for_each_function(program: &mut Program, change: impl Fn(&Program, MethodId, &mut Function) + Sync) {
    let mut functions: Vec<_> =
        program.methods.iter_mut().filter_map(|(id, method)| Some((id, method.body.take()?))).collect();
    functions.par_iter_mut().for_each(|(method, function)| change(program, *method, function));
    functions.into_iter().for_each(|(method, function)| program.methods[method].body = Some(function));
}
