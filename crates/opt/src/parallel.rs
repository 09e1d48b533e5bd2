//! Reads or transforms the functions of a program on all cores.

use cortado_ir::{Function, MethodId, Program};
use rayon::prelude::*;

/// Runs `change` on every function in parallel. The program that it sees has no method bodies.
pub fn for_each_function(program: &mut Program, change: impl Fn(&Program, MethodId, &mut Function) + Sync) {
    let mut functions: Vec<_> =
        program.methods.iter_mut().filter_map(|(id, method)| Some((id, method.body.take()?))).collect();
    functions.par_iter_mut().for_each(|(method, function)| change(program, *method, function));
    functions.into_iter().for_each(|(method, function)| program.methods[method].body = Some(function));
}

/// Applies `read` to every function in parallel. The results are in the order of the methods.
pub fn map_functions<T: Send>(program: &Program, read: impl Fn(MethodId, &Function) -> T + Sync) -> Vec<(MethodId, T)> {
    let functions: Vec<_> = program.functions().collect();
    functions.into_par_iter().map(|(method, function)| (method, read(method, function))).collect()
}
