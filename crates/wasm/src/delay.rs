//! Sinks each `New`, with the stores that initialise the object, to the object's first other use in the block.
//!
//! Stores of zero are then not needed at all. With WasmGC the others become operands of `struct.new`, and in linear
//! memory they need no barrier, because no collection can come between.
//!
//! Nothing can see the object before that use, not even a handler, since a body's values do not reach its landing.

use cortado_ir::{Constant, FieldId, Function, Op, Value};

use crate::collections::OrderedMap;

/// How many allocations may be delayed at once, and how many stores with each.
#[derive(Clone, Copy)]
pub struct Limits {
    pub objects: usize,
    pub stores: usize,
}

/// A store to the `referent` of a weak reference ends the delay, since the collector must see the object from then on.
pub fn delay_allocations(function: &mut Function, limits: Limits, referent: Option<FieldId>) {
    for block in function.blocks.keys() {
        let mut delayed: OrderedMap<Value, Vec<Value>> = OrderedMap::default();
        let mut placed = Vec::new();
        for value in std::mem::take(&mut function.blocks[block].insts) {
            let (op, args) = (function[value].op, &function[value].args);
            let initializes = matches!(op, Op::SetField(field) if Some(field) != referent)
                && args[0] != args[1]
                && delayed.get(&args[0]).is_some_and(|stores| stores.len() < limits.stores);
            for arg in &args[usize::from(initializes)..] {
                placed.extend(delayed.shift_remove_entry(arg).into_iter().flat_map(in_order));
            }
            if initializes {
                let stores = &mut delayed[&args[0]];
                stores.retain(|&earlier| function[earlier].op != op);
                stores.extend((!function.as_constant(args[1]).is_some_and(Constant::is_zero)).then_some(value));
            } else if matches!(op, Op::New(_)) && delayed.len() < limits.objects {
                delayed.insert(value, Vec::new());
            } else {
                placed.push(value);
            }
        }
        // No later code can use the objects if the block has no successor and returns or throws nothing.
        if !function[block].exit.edges.is_empty() || function[block].exit.arg.is_some() {
            placed.extend(delayed.into_iter().flat_map(in_order));
        }
        function.blocks[block].insts = placed;
    }
}

fn in_order((new, stores): (Value, Vec<Value>)) -> impl Iterator<Item = Value> {
    [new].into_iter().chain(stores)
}
