//! Keeps the member table in step with the analysis, so that it holds only what the program can use.

use cortado_abi::{Access, Demands, MemberKind};
use cortado_analysis::Supplier;
use cortado_ir::ClassId;
use cortado_universe::Error;

use crate::supplier::ProgramAnalysis;

/// Packs the waiting lists that the program can decode, and the grants that it can use.
pub fn pack(analysis: &mut ProgramAnalysis<'_>, demands: Demands) -> Result<(), Error> {
    if !analysis.supplier.front.reflection.packing.is_on() {
        return Ok(());
    }
    if demands.contains(Demands::MENTIONED_NAMES) {
        analysis.supplier.front.reflector().pack_signatures();
    }
    let (kinds, accesses) = (decoded_kinds(analysis)?, used_accesses(analysis)?);
    let is_held = |class: ClassId| analysis.supplier.program()[class].mirror.is_some_and(|it| analysis.is_included(it));
    let waiting = analysis.supplier.front.reflection.packing.waiting_lists();
    for list in waiting.filter(|&(class, kind)| kinds.contains(&kind) && is_held(class)).collect::<Vec<_>>() {
        // The table is written last, but policies and the analysis must see what it will hold.
        for object in analysis.supplier.front.reflector().pack_list(list)? {
            analysis.add_object(object);
        }
    }
    analysis.supplier.front.reflector().pack_grants(&accesses)
}

/// Encodes the table. Returns whether it has changed, so that the analysis has more to see.
pub fn write(analysis: &mut ProgramAnalysis<'_>) -> Result<bool, Error> {
    let front = &analysis.supplier.front;
    if !front.reflection.packing.is_on() {
        return Ok(false);
    }
    let table = front.reflection.table(&front.universe.program, |string| analysis.is_included(string));
    analysis.supplier.front.reflector().set_table(table)
}

fn decoded_kinds(analysis: &mut ProgramAnalysis<'_>) -> Result<Vec<MemberKind>, Error> {
    let mut kinds = Vec::new();
    for kind in MemberKind::ALL {
        let unpacker = analysis.supplier.universe_mut().known_method(kind.unpacker())?;
        kinds.extend(analysis.is_reached(unpacker).then_some(kind));
    }
    Ok(kinds)
}

fn used_accesses(analysis: &mut ProgramAnalysis<'_>) -> Result<Vec<Access>, Error> {
    let mut accesses = Vec::new();
    for access in Access::ALL {
        let field = analysis.supplier.universe_mut().known_field(access.accessor().0)?;
        accesses.extend(analysis.supplier.program()[field].is_read.then_some(access));
    }
    Ok(accesses)
}
