//! Serialises the build-time objects, and writes the start function that deserialises them.
//!
//! Allocating them in the initialisers of globals would be simpler, but Wasmtime's compile time is cubic in the number
//! of those, and they cannot form cycles. So the objects are grouped by struct, and each group is a table with a row
//! for each object and a column for each slot. The start function has one loop per group, which reads the cells as
//! numbers from a *stream* in linear memory, and appends the objects to an array, the *pool*.
//!
//! A column whose cells are all equal becomes a constant in that loop. Forward references, and the elements of
//! reference arrays, are filled in by a second round of loops. A large group is stored column by column, which puts
//! similar numbers together, so that they are short and compress well.

mod arrays;
mod groups;
mod numbers;
mod references;
mod writer;

use std::cmp::Reverse;

use cortado_ir::ObjectId;

pub(super) use self::numbers::{append, read_number};
pub(super) use self::references::{BLOCK_SIZE as FINGER_BLOCK_SIZE, read_reference};
use super::Gc;
use super::symbols::{Bodies, Body, Code, Helper, Symbol, Variable};
use crate::code::{Global, Relocation, Signature, relocations};
use crate::collections::{OrderedMap, OrderedSet};
use crate::error::{Bug, bug};

/// Every collection scans all globals, so only this many objects get one.
const MAX_OBJECT_GLOBALS: usize = 1000;
/// From this many uses on, a global makes the code smaller than fetching the object from the pool does.
const USES_WORTH_A_GLOBAL: usize = 5;

/// The serialised objects.
#[derive(Default)]
pub struct Snapshot {
    /// The cells, for linear memory.
    pub stream: Vec<u8>,
    /// The elements of primitive arrays, for the passive data segment 0.
    pub data: Vec<u8>,
}

/// The objects, in the order of their indices in the pool.
struct Pool(OrderedSet<ObjectId>);

impl Pool {
    fn index_of(&self, object: ObjectId) -> Result<usize, Bug> {
        self.0.get_index_of(&object).ok_or_else(|| bug!("{object} is not in the pool"))
    }
}

/// Serialises the objects that `bodies` reach, resolves the references to them, and adds the start function.
pub fn add(gc: Gc<'_>, bodies: &mut Bodies) -> Result<Snapshot, Bug> {
    let mut uses: OrderedMap<ObjectId, usize> = OrderedMap::default();
    let mut globals: OrderedMap<Global<Symbol>, ObjectId> = OrderedMap::default();
    for relocation in relocations(bodies) {
        match relocation {
            Relocation::Object { object, in_loop } => {
                *uses.entry(object).or_default() += if in_loop { USES_WORTH_A_GLOBAL } else { 1 };
            }
            Relocation::Get(global @ Global::Static(field)) => {
                globals.extend(gc.program[field].value.object().map(|object| (global, object)));
            }
            _ => {}
        }
    }
    let groups = groups::groups(gc, uses.keys().chain(globals.values()).copied());
    let pool = Pool(groups.iter().flat_map(|(_, objects)| objects).copied().collect());
    let (snapshot, start) = writer::write(gc, &pool, &groups)?;

    uses.retain(|_, &mut count| count >= USES_WORTH_A_GLOBAL);
    uses.sort_by_key(|_, &count| Reverse(count));
    globals.extend(uses.keys().take(MAX_OBJECT_GLOBALS).map(|&object| (Variable::Object(object).global(), object)));
    let fetch = |code: &mut Code, object| -> Result<(), Bug> {
        code.op().i32_const(pool.index_of(object)? as i32);
        code.call_helper(Helper::Pooled(gc.struct_of_object(object)));
        Ok(())
    };
    for body in bodies.values_mut() {
        body.code = body.code.resolved(|code, relocation| {
            match relocation {
                Relocation::Object { object, .. } if globals.contains_key(&Variable::Object(object).global()) => {
                    code.load(Variable::Object(object));
                }
                Relocation::Object { object, .. } => fetch(code, object)?,
                _ => _ = code.relocation(relocation),
            }
            Ok(())
        })?;
    }
    // This is not part of the start function, since Wasmtime is slow to compile code that allocates and sets globals.
    let mut set_globals = Body::new(Signature::new(&[], None));
    for (&global, &object) in &globals {
        fetch(&mut set_globals.code, object)?;
        set_globals.code.set(global);
    }
    bodies.insert(Helper::SetGlobals.callee(), set_globals);
    bodies.insert(Helper::Start.callee(), start);
    Ok(snapshot)
}
