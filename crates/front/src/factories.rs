//! Replaces `new` by a call of the static method that `@Replace` or `@JsConstructor` gives for the constructor.

use cortado_ir::{Function, Kind, MethodId, Op, Type};
use cortado_universe::{Error, Universe};
use rustc_hash::FxHashMap;

/// Turns each `new` of `method` whose constructor has a factory into a call of that, except in the factory itself.
pub fn call_factories(universe: &mut Universe<'_>, method: MethodId, function: &mut Function) -> Result<(), Error> {
    if !universe.has_factories() {
        return Ok(());
    }
    function.clean();
    let mut constructions: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (block, data) in function.blocks.iter() {
        for &call in &data.insts {
            if matches!(function[call].op, Op::Call(callee) if universe.program[callee].is_constructor()) {
                constructions.entry(function[call].args[0]).or_default().push((block, call));
            }
        }
    }
    for (new, calls) in constructions {
        // If two constructor calls share one `new`, neither dominates the object's uses. No Java compiler writes such
        // code.
        let (Op::New(_), &[(block, call)]) = (function[new].op, &calls[..]) else { continue };
        let Op::Call(constructor) = function[call].op else { continue };
        let Some(factory) = universe.factory_for(constructor)? else { continue };
        if factory != method {
            let (args, position) = (function[call].args.clone(), function[call].position);
            let initialize = Op::Initialize(universe.program[factory].class);
            let made = function.add_inst(Op::Call(factory), &args[1..], Kind::Reference.ty(), position);
            let before = function.add_inst(initialize, &[], Type::Void, position);
            let after = function.add_inst(Op::NullCheck, &[made], Type::Void, position);
            let insts = &mut function.blocks[block].insts;
            *insts = insts
                .iter()
                .flat_map(|&inst| if inst == call { vec![before, made, after] } else { vec![inst] })
                .collect();
            function.replace(new, made);
        }
    }
    Ok(())
}
