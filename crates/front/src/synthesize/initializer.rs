//! The procedure that initialises a class at run time (JVMS 5.5), for one thread.

use cortado_abi as abi;
use cortado_classfile::FieldFlags;
use cortado_ir::{ClassId, Exit, Initializer, Op, Role, Type};
use cortado_universe::{Error, Universe};

use crate::emitter::Recipes;

pub fn run_time_initializer<'a>(
    universe: &mut Universe<'a>,
    recipes: &mut Recipes<'a>,
    class: ClassId,
) -> Result<Initializer, Error> {
    if let Some(initializer) = universe.program[class].initializer {
        return Ok(initializer);
    }
    let started = universe.define_field(class, "initialization.started", "Z", FieldFlags::STATIC)?;
    let failed = universe.define_field(class, "initialization.failed", "Z", FieldFlags::STATIC)?;
    let method = recipes.synthesize(universe, class, ("initialize", "()V"), move |emitter| {
        let (no, yes) = (emitter.int(0), emitter.int(1));
        let has_failed = emitter.emit(Op::GetStatic(failed), &[], Type::Int);
        let (erroneous, fresh) = emitter.branch(has_failed);
        emitter.block = erroneous;
        let name = emitter.symbol(&emitter.universe.program[class].java_name())?;
        emitter.call_known(abi::linkage_errors::COULD_NOT_INITIALIZE, &[name])?;

        emitter.block = fresh;
        emitter.effect(Op::SetStatic(started), &[yes]);
        let (body, landing) = emitter.attempt();
        emitter.block = body;
        emitter
            .universe
            .initialized_before(class)
            .into_iter()
            .for_each(|above| emitter.effect(Op::Initialize(above), &[]));
        emitter.universe.class_initializer(class)?.into_iter().for_each(|own| emitter.effect(Op::Call(own), &[]));
        emitter.exit(Exit::ret(None));

        emitter.block = landing;
        let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
        emitter.effect(Op::SetStatic(started), &[no]);
        emitter.effect(Op::SetStatic(failed), &[yes]);
        emitter.call_known(abi::linkage_errors::INITIALIZER_THREW, &[exception])?;
        Ok(())
    })?;
    universe.program.methods[method].role = Role::Cold;
    Ok(*universe.program.classes[class].initializer.insert(Initializer { started, method }))
}
