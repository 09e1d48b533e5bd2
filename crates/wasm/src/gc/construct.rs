//! Turns a `New` and the stores that initialise the object into one `Construct`, which is a `struct.new`.

use cortado_ir::{Block, Function, Op, Program, Value};

use super::layout::Layout;
use crate::delay::{Limits, delay_allocations};
use crate::error::{Bug, bug};
use crate::survey::class_number;

/// An operand of `struct.new` is always smaller than a store, so these limits only keep the compile time linear.
const LIMITS: Limits = Limits { objects: 256, stores: 256 };

pub fn construct(program: &Program, layout: &Layout, function: &mut Function) -> Result<(), Bug> {
    delay_allocations(function, LIMITS, None);
    function.blocks.keys().try_for_each(|block| merge_stores(program, layout, function, block))
}

fn merge_stores(program: &Program, layout: &Layout, function: &mut Function, block: Block) -> Result<(), Bug> {
    let mut placed: Vec<Value> = Vec::new();
    for value in std::mem::take(&mut function.blocks[block].insts) {
        match (function[value].op, &function[value].args[..]) {
            // `Construct` has no operands for the fields of other classes, which a flattened struct has too.
            (Op::New(class), _) if !layout.is_flattened(layout.struct_of(class)) => {
                let number = function.int(class_number(program, class)?);
                let zeros = layout.fields_of(class).map(|field| function.zero(program[field].ty));
                function.values[value].args = [number].into_iter().chain(zeros).collect();
                function.values[value].op = Op::Construct(class);
                placed.push(value);
            }
            (Op::SetField(field), &[object, stored])
                if placed.last() == Some(&object)
                    && object != stored
                    && let Op::Construct(class) = function[object].op =>
            {
                // On a path that is never taken, the object may be of a class without the field.
                if program.is_subtype(class, program[field].class) {
                    let index = layout.index_of(field);
                    let index = index.ok_or_else(|| bug!("{} is in no struct", program.field_name(field)))?;
                    function.values[object].args[index as usize] = stored;
                }
            }
            _ => placed.push(value),
        }
    }
    function.blocks[block].insts = placed;
    Ok(())
}
