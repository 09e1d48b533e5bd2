//! The types, globals, data segments and names that this heap model contributes to a module.

use rustc_hash::FxHashMap;
use wasm_encoder::{ConstExpr, DataSection, TypeSection, ValType};
use wasmparser::WasmFeatures;

use super::Gc;
use super::layout::{Struct, nullable};
use super::snapshot::{FINGER_BLOCK_SIZE, Snapshot};
use super::symbols::{Bodies, Helper, NONE, Symbol, Variable};
use super::warm_up::WARM_UP_ITERATIONS;
use crate::code::{Callee, Global, Relocation, number_type, relocations};
use crate::collections::OrderedSet;
use crate::heap::{GlobalDefinition, HeapSections};

pub fn sections(gc: Gc<'_>, bodies: &Bodies, snapshot: Snapshot) -> HeapSections<Symbol> {
    let Gc { program, survey, layout, options } = gc;
    let mut types = TypeSection::new();
    types.ty().rec(layout.types(program));

    // The stream is dead once the start function has run, so the runtime's scratch space may overlap it.
    let memory = [survey.type_tables(program, program.numbered.len()), snapshot.stream].concat();
    let data_end = memory.len();
    let mut data = DataSection::new();
    data.passive(snapshot.data).active(0, &ConstExpr::i32_const(0), memory);

    let helper_name = |callee: &Callee<Symbol>| match *callee {
        Callee::Heap(symbol @ Symbol::Helper(helper)) => Some((symbol, gc.helper_name(helper))),
        _ => None,
    };
    HeapSections {
        features: WasmFeatures::default(),
        types,
        type_count: layout.pool_type() + 1,
        exception: Some(Struct::OBJECT.val_type()),
        globals: globals(gc, bodies),
        start: Some(Symbol::Helper(Helper::Start)),
        data,
        data_end,
        function_names: bodies.keys().filter_map(helper_name).collect(),
        type_names: options.names.then(|| layout.names(program)),
    }
}

fn globals(gc: Gc<'_>, bodies: &Bodies) -> FxHashMap<Global<Symbol>, GlobalDefinition> {
    let accessed = relocations(bodies).filter_map(|relocation| match relocation {
        Relocation::Get(global) | Relocation::Set(global) => Some(global),
        _ => None,
    });
    let accessed: OrderedSet<_> = accessed.collect();
    accessed.into_iter().filter_map(|global| Some((global, define(gc, global)?))).collect()
}

/// Defines a global that is this model's own or holds a reference. References start as null, and the start function
/// sets them.
fn define(gc: Gc<'_>, global: Global<Symbol>) -> Option<GlobalDefinition> {
    let Gc { program, layout, .. } = gc;
    let reference = |name, ty| Some(GlobalDefinition { name, ty, initial: ConstExpr::ref_null(NONE) });
    match global {
        Global::Static(field) if number_type(program[field].ty).is_none() => {
            reference(program.field_name(field), layout.val_type(program[field].ty))
        }
        Global::Heap(Symbol::Variable(Variable::Object(object))) => {
            let of = gc.struct_of_object(object);
            reference(format!("constant.{}", layout.name(of, program)), of.val_type())
        }
        Global::Heap(Symbol::Variable(Variable::Pool)) => {
            reference("cortado.Pool".into(), nullable(layout.pool_type()))
        }
        Global::Heap(Symbol::Variable(variable)) => {
            let initial = ConstExpr::i32_const(match variable {
                Variable::Fingers => gc.type_tables_size() as i32,
                Variable::Cursor => (gc.type_tables_size() + FINGER_BLOCK_SIZE) as i32,
                Variable::WarmUp(_) => WARM_UP_ITERATIONS,
                _ => 0,
            });
            Some(GlobalDefinition { name: format!("cortado.{variable:?}"), ty: ValType::I32, initial })
        }
        _ => None,
    }
}
