//! Makes other threads wait for a class whose initialiser may suspend (JVMS 5.5).
//!
//! `Initialize` does nothing once the class's flag is set. So such a class gets a new flag, which is set only when
//! initialisation has finished, and a wrapper that runs the original initialiser under a lock.

use cortado_ir::{
    Builder, ClassId, Constant, Exit, Field, FieldId, Function, Initializer, LockingHooks, MethodId, Op, Program, Type,
};

use super::callers::Callers;
use super::entries::add_variant;

pub fn add_locks(program: &mut Program, hooks: LockingHooks, suspending: &Callers) {
    for class in program.classes.keys() {
        let Some(inner) = program[class].initializer.filter(|inner| suspending.contains(inner.method)) else {
            continue;
        };
        let (name, value) = ("initialization.finished".into(), Constant::Int(0));
        let finished = Field { name, value, is_read: true, is_mutable: true, ..program[inner.started] };
        let finished = program.fields.push(finished);
        let method =
            add_variant(program, inner.method, "locked", |_, method| locked(method, hooks, class, inner, finished));
        program.classes[class].initializer = Some(Initializer { started: finished, method });
    }
}

fn locked(method: MethodId, hooks: LockingHooks, class: ClassId, inner: Initializer, finished: FieldId) -> Function {
    let mut builder = Builder::new(method, &[]);
    let (number, yes) = (builder.int(class.as_u32() as i32), builder.int(1));
    let leave = |builder: &mut Builder, exit| {
        builder.effect(Op::Call(hooks.exit_initializer), &[number]);
        builder.exit(exit);
    };
    builder.effect(Op::Call(hooks.enter_initializer), &[number]);
    // Either another thread has initialised the class meanwhile, or this is a recursive request of the same thread.
    let has_started = builder.emit(Op::GetStatic(inner.started), &[], Type::Int);
    builder.leave_if(has_started, |builder| leave(builder, Exit::ret(None)));

    let ((body, landing), done) = (builder.attempt(), builder.function.add_block());
    builder.block = body;
    builder.effect(Op::Call(inner.method), &[]);
    builder.exit(Exit::jump(done));
    builder.block = done;
    builder.effect(Op::SetStatic(finished), &[yes]);
    leave(&mut builder, Exit::ret(None));
    builder.block = landing;
    let exception = builder.emit(Op::Caught, &[], Type::NON_NULL);
    leave(&mut builder, Exit::throw(exception));
    builder.function.clean();
    builder.function
}
