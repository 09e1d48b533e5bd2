//! Moves each `New`, and the stores that initialise it, down to its first other use in the block.
//!
//! Stores of zero are then not needed at all. With WasmGC the others become operands of `struct.new`, and in linear
//! memory they need no barrier, because no collection can come between.
//!
//! Nothing can see the object before that use, not even a handler, since a body's values do not reach its landing.

use cortado_ir::{Constant, FieldId, Function, Op, Value};

use crate::survey::OrderedMap;

/// How much may wait at once.
#[derive(Clone, Copy)]
pub struct Patience {
    pub objects: usize,
    /// For each object.
    pub stores: usize,
}

/// A weak reference does not wait beyond getting its `referent`, since the collector must see it from then on.
pub fn delay_allocations(function: &mut Function, patience: Patience, referent: Option<FieldId>) {
    for block in function.blocks.keys() {
        let mut waiting: OrderedMap<Value, Vec<Value>> = OrderedMap::default();
        let mut placed = Vec::new();
        for value in std::mem::take(&mut function.blocks[block].insts) {
            let (op, args) = (function[value].op, &function[value].args);
            let initializes = matches!(op, Op::SetField(field) if Some(field) != referent)
                && args[0] != args[1]
                && waiting.get(&args[0]).is_some_and(|stores| stores.len() < patience.stores);
            for arg in &args[usize::from(initializes)..] {
                placed.extend(waiting.shift_remove_entry(arg).into_iter().flat_map(in_order));
            }
            if initializes {
                let stores = &mut waiting[&args[0]];
                stores.retain(|&earlier| function[earlier].op != op);
                stores.extend((!function.as_constant(args[1]).is_some_and(Constant::is_zero)).then_some(value));
            } else if matches!(op, Op::New(_)) && waiting.len() < patience.objects {
                waiting.insert(value, Vec::new());
            } else {
                placed.push(value);
            }
        }
        // An exit that leads nowhere uses nothing.
        if !function[block].exit.edges.is_empty() || function[block].exit.arg.is_some() {
            placed.extend(waiting.into_iter().flat_map(in_order));
        }
        function.blocks[block].insts = placed;
    }
}

fn in_order((new, stores): (Value, Vec<Value>)) -> impl Iterator<Item = Value> {
    [new].into_iter().chain(stores)
}
