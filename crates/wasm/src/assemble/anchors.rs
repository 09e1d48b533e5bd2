//! Makes V8 report the right offsets for calls in a `try_table`.
//!
//! V8's optimising tier records no position for a call that has a handler in its machine frame. A stack trace then has
//! the position of some earlier instruction, with that instruction's chain of inlined functions. A load that may trap
//! does get a position, so an *anchor* goes directly before each such call:
//!
//! ```wat
//! memory.size  i32.load8_u offset=N  drop
//! ```
//!
//! V8 cannot prove that the address is valid. `N` varies, since it would drop a load that repeats an earlier one with
//! only inlined calls between them. `N` follows from the callee where it can, so that the anchor and the call compress
//! as one. The loader knows the distance from the load to the call.
//!
//! The calls of a function that V8 inlines into a `try_table` need anchors too. A large program has too many of those,
//! so it gets them for the functions that are fewest calls away. The loader leaves out what it cannot look up.

use wasm_encoder::MemArg;

use crate::code::{Bodies, Body, Callee, Code, Relocation, Symbol};
use crate::collections::OrderedSet;
use crate::error::Bug;

/// V8 inlines no function that is longer.
const MAX_INLINED_BYTES: usize = 500;
/// Among more calls than this in a row, one is taken to stay a call.
const MAX_INLINED_IN_A_ROW: usize = 16;
const ANCHOR_BYTES: usize = 6;
/// The offsets that take one byte.
const OFFSETS: u64 = 128;
/// The bytes for anchors outside any `try_table`: this many, or, unless size counts, this part of the code.
const BASE_BUDGET: usize = 16 << 10;
const BUDGET_SHARE: usize = 20;

/// `start` is the function that runs `main`. No loop is inlined into it, so V8 does not come to optimise it.
pub fn add_anchors<S: Symbol>(bodies: &mut Bodies<S>, start: Option<Callee<S>>, is_compact: bool) -> Result<(), Bug> {
    let small = small_functions(bodies);
    let share = bodies.values().map(|body| least_size(&body.code)).sum::<usize>() / BUDGET_SHARE;
    let budget = if is_compact { BASE_BUDGET } else { BASE_BUDGET.max(share) };
    let inlined = inlined_into_handlers(bodies, &small, start, budget);
    for (callee, body) in bodies.iter_mut().filter(|(callee, _)| Some(**callee) != start) {
        let is_inlined = inlined.contains(callee) || is_check(*callee);
        let mut taken = Vec::new();
        let anchor = |site: Site<S>| {
            let is_needed = site.is_guarded || is_inlined && !is_check(site.callee);
            // A call that is never inlined makes V8 forget the load before it, so all those can share an offset.
            is_needed.then(|| small.get_index_of(&site.callee).map_or(0, |index| free_offset(index, &mut taken)))
        };
        let offsets: Vec<Option<u64>> = sites(body).map(anchor).collect();
        if offsets.iter().all(Option::is_none) {
            continue;
        }
        let mut offsets = offsets.into_iter();
        body.code = body.code.resolved(|code, relocation| {
            if let Relocation::Site { .. } = relocation
                && let Some(offset) = offsets.next().flatten()
            {
                code.op().memory_size(0).i32_load8_u(MemArg { offset, align: 0, memory_index: 0 }).drop();
            }
            code.relocation(relocation);
            Ok(())
        })?;
    }
    Ok(())
}

/// The first offset, from the one that belongs to this small function, that is not among the last ones `taken`.
fn free_offset(function: usize, taken: &mut Vec<u64>) -> u64 {
    let recent = &taken[taken.len().saturating_sub(MAX_INLINED_IN_A_ROW)..];
    let mut offsets = (function as u64..).map(|number| 1 + number % (OFFSETS - 1));
    let offset = offsets.find(|offset| !recent.contains(offset)).unwrap_or_default();
    taken.push(offset);
    offset
}

/// The functions that V8 may inline.
fn small_functions<S: Symbol>(bodies: &Bodies<S>) -> OrderedSet<Callee<S>> {
    bodies.iter().filter(|(_, body)| least_size(&body.code) <= MAX_INLINED_BYTES).map(|(&callee, _)| callee).collect()
}

/// A call that a stack trace may hold.
struct Site<S> {
    callee: Callee<S>,
    is_guarded: bool,
}

fn sites<S: Symbol>(body: &Body<S>) -> impl Iterator<Item = Site<S>> {
    body.code.relocations.windows(2).filter_map(|pair| match (pair[0].1, pair[1].1) {
        (Relocation::Site { is_guarded, .. }, Relocation::Call(callee) | Relocation::ReturnCall(callee)) => {
            Some(Site { callee, is_guarded })
        }
        _ => None,
    })
}

/// The functions that V8 may inline into a `try_table`, the nearest first, as far as the budget goes.
fn inlined_into_handlers<S: Symbol>(
    bodies: &Bodies<S>,
    small: &OrderedSet<Callee<S>>,
    start: Option<Callee<S>>,
    mut budget: usize,
) -> OrderedSet<Callee<S>> {
    let is_small = |callee: &Callee<S>| small.contains(callee);
    let optimised = bodies.iter().filter(|(callee, _)| Some(**callee) != start);
    let guarded = optimised.flat_map(|(_, body)| sites(body)).filter(|site| site.is_guarded);
    let mut found: OrderedSet<Callee<S>> = guarded.map(|site| site.callee).filter(is_small).collect();
    let mut next = 0;
    while let Some(body) = found.get_index(next).map(|callee| &bodies[callee]) {
        let added = ANCHOR_BYTES * sites(body).filter(|site| !is_check(site.callee)).count();
        let Some(rest) = budget.checked_sub(added) else { break };
        // The anchors may have made the function too long to inline.
        if least_size(&body.code) + added <= MAX_INLINED_BYTES {
            found.extend(sites(body).map(|site| site.callee).filter(is_small));
        }
        (budget, next) = (rest, next + 1);
    }
    found.truncate(next);
    found
}

/// Whether this is a heap model's shared check, which is so small that V8 inlines it wherever it inlines its caller.
/// Its own anchor then serves all callers.
fn is_check<S>(callee: Callee<S>) -> bool {
    matches!(callee, Callee::Heap(_))
}

/// The length of the code if every index takes one byte.
fn least_size<S: Symbol>(code: &Code<S>) -> usize {
    let is_annotation =
        |it: &Relocation<S>| matches!(it, Relocation::Mark(_) | Relocation::Site { .. } | Relocation::Hint(_));
    code.bytes.len() + 2 * code.relocations.iter().filter(|(_, relocation)| !is_annotation(relocation)).count()
}
