//! Identical code folding. Generic and generated methods often have the same code once Java's types are gone.
//!
//! The frames of a function's calls count as part of its code, so folding never changes a stack trace.

use rustc_hash::FxHashMap;

use crate::code::{Bodies, Body, Callee, Relocation, Symbol};

/// Merging callees can make their callers equal, but seldom for more levels than this.
const MAX_ROUNDS: usize = 4;

/// Drops each body that equals an earlier one, unless it `is_pinned`, and redirects the calls of it.
pub fn fold_identical<S: Symbol>(bodies: &mut Bodies<S>, is_pinned: impl Fn(Callee<S>) -> bool) {
    for _ in 0..MAX_ROUNDS {
        let mut firsts: FxHashMap<&Body<S>, Callee<S>> = FxHashMap::default();
        let pairs = bodies.iter().map(|(&callee, body)| (callee, *firsts.entry(body).or_insert(callee)));
        let duplicates: FxHashMap<Callee<S>, Callee<S>> =
            pairs.filter(|&(callee, first)| callee != first && !is_pinned(callee)).collect();
        if duplicates.is_empty() {
            return;
        }
        bodies.retain(|callee, _| !duplicates.contains_key(callee));
        for (_, relocation) in bodies.values_mut().flat_map(|body| &mut body.code.relocations) {
            if let Relocation::Call(callee) | Relocation::ReturnCall(callee) = relocation {
                *callee = duplicates.get(callee).copied().unwrap_or(*callee);
            }
        }
    }
}
