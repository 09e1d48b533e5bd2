//! Merges functions whose code is the same, as that of generic and generated methods often is once types are gone.

use rustc_hash::FxHashMap;

use crate::code::{Bodies, Body, Callee, Hole};

/// Merging callees can make their callers equal, but seldom for more levels than this.
const MAX_ROUNDS: usize = 4;

/// Drops each body that equals an earlier one, unless it `is_pinned`, and redirects the calls of it.
pub fn fold_identical(bodies: &mut Bodies, is_pinned: impl Fn(Callee) -> bool) {
    for _ in 0..MAX_ROUNDS {
        let mut firsts: FxHashMap<&Body, Callee> = FxHashMap::default();
        let pairs = bodies.iter().map(|(&callee, body)| (callee, *firsts.entry(body).or_insert(callee)));
        let twins: FxHashMap<Callee, Callee> =
            pairs.filter(|&(callee, first)| callee != first && !is_pinned(callee)).collect();
        if twins.is_empty() {
            return;
        }
        bodies.retain(|callee, _| !twins.contains_key(callee));
        for (_, hole) in bodies.values_mut().flat_map(|body| &mut body.code.holes) {
            if let Hole::Call(callee) | Hole::ReturnCall(callee) = hole {
                *callee = twins.get(callee).copied().unwrap_or(*callee);
            }
        }
    }
}
