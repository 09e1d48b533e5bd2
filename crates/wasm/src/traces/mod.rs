//! Maps places in the module back to Java's classes, methods and lines, for stack traces and source maps.
//!
//! A program learns which calls are under way in one of two ways, and may use both. If the host can walk its own stack,
//! it reports the offset of each call in the module, which costs no code. Otherwise the module keeps a `shadow` stack.
//! Either way, only the calls that can lead to a capture matter (`tracing`), and a `table` has their frames.
//!
//! The JavaScript loader reads its table from a file beside the module. Any other table is embedded in a data segment.

mod lines;
pub mod shadow;
mod table;
mod tracing;

use cortado_abi::trace_builtins as names;
use cortado_ir::{Fault, MethodId, Position, Program, Remarks};
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_encoder::{MemArg, ValType};

pub use self::lines::{Line, Mark, lines};
use self::table::Table;
pub use self::table::{Frame, SideTable};
use self::tracing::Reach;
pub use self::tracing::Tracing;
use crate::code::{Body, Global, Relocation, Signature, Symbol};
use crate::context::Context;
use crate::survey::Survey;

const WORD: MemArg = MemArg { offset: 0, align: 2, memory_index: 0 };

/// A call in a function's code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Call {
    pub method: MethodId,
    /// As [`Program::traced_position`] gives it.
    pub position: Option<Position>,
    pub callee: MethodId,
}

/// A call at which a thread can be suspended, with the negative key that stands for its saved frame in a trace.
pub struct SuspensionSite {
    key: i32,
    method: MethodId,
    position: Position,
}

impl SuspensionSite {
    /// The low bits of a key tell the sites of one method apart, as in the runtime's `Frames`. The other twenty
    /// hold the method's number, since engines allow a million functions at most.
    const SITE_BITS: u32 = 11;

    /// Takes the method's number, and the site's, which counts from one. `None` if that is too large for a key.
    pub fn new(method: MethodId, number: u32, site: u32, position: Position) -> Option<Self> {
        let key = !(number << Self::SITE_BITS | site) as i32;
        (site >> Self::SITE_BITS == 0).then_some(SuspensionSite { key, method, position })
    }
}

/// The frames of the calls that traces can hold.
pub struct Traces {
    embedded: Option<Table>,
    beside: Option<Table>,
    /// For the calls that the host reports. The frames are in the table beside the module, if there is one.
    by_host: FxHashMap<Call, Frame>,
    /// For the calls that the shadow stack holds. The frames are in the embedded table.
    by_shadow: FxHashMap<Call, Frame>,
}

impl Traces {
    pub fn new(program: &Program, survey: &Survey, remarks: &Remarks) -> Self {
        let Tracing { has_embedded_table, has_side_table, by_host, by_shadow } = &survey.tracing;
        let [mut embedded, mut beside] = [has_embedded_table, has_side_table].map(|has| has.then(Table::default));
        let add = |table: Option<&mut Table>, reach| {
            table.map(|table| add_calls(program, survey, remarks, reach, table)).unwrap_or_default()
        };
        let (by_shadow, by_host) =
            (add(embedded.as_mut(), by_shadow), add(beside.as_mut().or(embedded.as_mut()), by_host));
        Traces { embedded, beside, by_host, by_shadow }
    }

    pub fn add_suspension_sites(&mut self, program: &Program, remarks: &Remarks, mut sites: Vec<SuspensionSite>) {
        sites.sort_unstable_by_key(|site| site.key);
        let add = |table: &mut Table, site: &SuspensionSite| {
            let frame = table.frame(program, remarks, (site.method, Some(site.position)), false);
            table.add_key(site.key, frame);
        };
        self.beside.iter_mut().for_each(|table| sites.iter().for_each(|site| add(table, site)));
        // If there is a table beside the module, the embedded one serves only the code that asks for its callers.
        if self.beside.is_some() {
            let shadowed: FxHashSet<_> = self.by_shadow.keys().map(|call| (call.method, call.position)).collect();
            sites.retain(|site| shadowed.contains(&(site.method, Some(site.position))));
        }
        self.embedded.iter_mut().for_each(|table| sites.iter().for_each(|site| add(table, site)));
    }

    /// The frame of a call, if the host may report the call.
    pub fn host_frame(&self, call: Call) -> Option<Frame> {
        self.by_host.get(&call).copied()
    }

    /// The frame of a call, if the call must be on the shadow stack.
    pub fn shadow_frame(&self, call: Call) -> Option<Frame> {
        self.by_shadow.get(&call).copied()
    }

    /// The contents of the data segment with the embedded table. `sites` are the calls' offsets, ascending.
    pub fn embedded_table(&self, sites: &[(usize, Frame)]) -> Option<Vec<u8>> {
        Some(self.embedded.as_ref()?.to_bytes(if self.beside.is_none() { sites } else { &[] }))
    }

    pub fn side_table(&self, sites: &[(usize, Frame)]) -> Option<SideTable> {
        Some(self.beside.as_ref()?.to_json(sites))
    }
}

/// Adds to `table` the frames of all calls that have a callee in `reach`.
fn add_calls(
    program: &Program,
    survey: &Survey,
    remarks: &Remarks,
    reach: &Reach,
    table: &mut Table,
) -> FxHashMap<Call, Frame> {
    let mut frames = FxHashMap::default();
    for &method in survey.functions.iter().filter(|&&method| reach.contains(method)) {
        let Some(function) = &program[method].body else { continue };
        for inst in function.insts() {
            let Some(callee) = program.callee(inst.op).filter(|&callee| reach.contains(callee)) else { continue };
            let position = program.traced_position(function, inst);
            let is_null_check = program.faults[Fault::NullPointer as usize] == Some(callee);
            let frame = match program.resumer() == Some(method) {
                true => Frame::BOTTOM,
                false => table.frame(program, remarks, (method, position), is_null_check),
            };
            frames.insert(Call { method, position, callee }, frame);
        }
    }
    frames
}

/// The code of `method`, if it is one of the imports through which the runtime reads the table or the shadow stack.
pub fn built_in<S: Symbol>(context: Context<'_, S>, method: MethodId) -> Option<Body<S>> {
    let method = &context.program[method];
    let import = method.import.as_ref().filter(|import| &*import.module == names::MODULE)?;
    let mut body = Body::new(Signature::new(&vec![ValType::I32; method.params.len()], Some(ValType::I32)));
    if &*import.name != names::TRACE_WORD {
        body.code.get(Global::ShadowSize);
    } else {
        let scratch = context.memory_base() as i32;
        body.code.op().i32_const(scratch).local_get(0).i32_const(4);
        body.code.relocation(Relocation::CopyFromTraceTable).op().i32_const(scratch).i32_load(WORD);
    }
    Some(body)
}
