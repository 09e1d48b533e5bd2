//! Writes the build-time objects as data, with the code that turns the data back into objects at start-up.
//!
//! Allocating globals would be simpler, but Wasmtime's compile time is cubic in their number, and they cannot form
//! cycles. So objects are grouped by struct, and one loop per group reads rows of numbers from linear memory and
//! appends to a pool. A column with one value is a constant in that loop. References to later objects, and the
//! elements of reference arrays, are filled in by a second round of loops. A large group's numbers lie column by
//! column, where like follows like and a reference is near the one before it, so that they are short and compress well.

mod arrays;
mod groups;
mod numbers;
mod writer;

use std::cmp::Reverse;

use cortado_ir::ObjectId;

pub(super) use self::numbers::{read_number, read_reference};
use super::Helper;
use crate::Context;
use crate::code::{Bodies, Body, Callee, Code, Global, Hole, holes};
use crate::survey::{OrderedMap, OrderedSet};

/// Each global is a root for every collection, so only so many objects get one.
const MAX_OBJECT_GLOBALS: usize = 1000;
/// From this many uses on, a global is also smaller than fetching from the pool.
const USES_WORTH_A_GLOBAL: usize = 5;

pub struct Snapshot {
    /// The objects, in the pool's order.
    pool: OrderedSet<ObjectId>,
    /// The numbers, for linear memory.
    pub stream: Vec<u8>,
    /// The elements of primitive arrays, for passive data segment 0.
    pub data: Vec<u8>,
    start: Body,
}

impl Snapshot {
    /// Decides how code gets at each build-time object, and adds the functions that make them.
    pub fn add(context: Context<'_>, bodies: &mut Bodies) -> Self {
        let program = context.program;
        let mut weights: OrderedMap<ObjectId, usize> = OrderedMap::default();
        let mut initialized: OrderedMap<Global, ObjectId> = OrderedMap::default();
        for hole in holes(bodies) {
            match hole {
                Hole::Object { object, in_loop } => {
                    *weights.entry(object).or_default() += if in_loop { USES_WORTH_A_GLOBAL } else { 1 };
                }
                Hole::Get(global @ Global::Static(field)) => {
                    initialized.extend(program[field].value.object().map(|object| (global, object)));
                }
                _ => {}
            }
        }
        let roots = weights.keys().chain(initialized.values()).copied();
        let mut snapshot = writer::write(context, &groups::groups(context, roots));
        weights.retain(|_, &mut weight| weight >= USES_WORTH_A_GLOBAL);
        weights.sort_by_key(|_, &weight| Reverse(weight));
        initialized.extend(weights.keys().take(MAX_OBJECT_GLOBALS).map(|&object| (Global::Object(object), object)));

        let fetch = |code: &mut Code, object| {
            code.op().i32_const(snapshot.pool.get_index_of(&object).unwrap_or_default() as i32);
            code.help(Helper::Pooled(context.struct_of_object(object)));
        };
        for body in bodies.values_mut() {
            body.code = body.code.filled(|code, hole| match hole {
                Hole::Object { object, .. } if initialized.contains_key(&Global::Object(object)) => {
                    code.get(Global::Object(object));
                }
                Hole::Object { object, .. } => fetch(code, object),
                _ => _ = code.hole(hole),
            });
        }
        // Apart from the allocations: Wasmtime is slow to compile a function that has both.
        let mut set_globals = Body::default();
        for (&global, &object) in &initialized {
            fetch(&mut set_globals.code, object);
            set_globals.code.set(global);
        }
        bodies.insert(Callee::Helper(Helper::SetGlobals), set_globals);
        bodies.insert(Callee::Helper(Helper::Start), std::mem::take(&mut snapshot.start));
        snapshot
    }
}
