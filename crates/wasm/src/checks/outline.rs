//! *Outlines* checks where size counts for more than speed: a bounds check or a cast becomes a call of a shared method,
//! whose code is that one check. If the access to the element follows a bounds check, the method does that too.

use cortado_ir::{Builder, Cfg, ClassId, Function, Kind, Method, MethodId, Op, Program, Reference, Role, Type, Value};

use crate::analysis::{Heat, heats};
use crate::collections::{OrderedMap, OrderedSet};
use crate::options::Options;

/// The shared method for each check, and for each access to an element.
#[derive(Default)]
pub struct Outlined(OrderedMap<Op, MethodId>);

impl Outlined {
    /// Adds a method for each check that can fail. Those that nothing comes to call stay out of the module.
    pub fn add_methods(program: &mut Program) -> Self {
        let can_fail = |op| program.callee(op).is_some();
        let ops = program.functions().flat_map(|(_, function)| function.insts()).map(|inst| inst.op);
        let ops: OrderedSet<Op> = (ops.filter(|&op| match op {
            Op::BoundsCheck | Op::Cast(_) => can_fail(op),
            Op::GetElement(_) | Op::SetElement(_) => can_fail(Op::BoundsCheck),
            _ => false,
        }))
        .collect();
        Outlined(ops.into_iter().map(|op| (op, add_method(program, op))).collect())
    }

    /// Outlines the bounds checks and casts in cold blocks.
    pub fn rewrite(&self, program: &Program, method: MethodId, function: &mut Function, options: Options) {
        let is_check = |op| matches!(op, Op::BoundsCheck | Op::Cast(_));
        if !function.insts().any(|inst| is_check(inst.op)) || self.0.values().any(|&shared| shared == method) {
            return;
        }
        let heats = heats(program, method, function, &Cfg::new(function), options.compact);
        for block in function.blocks.keys() {
            let mut insts = std::mem::take(&mut function.blocks[block].insts).into_iter().peekable();
            while let Some(mut value) = insts.next() {
                let op = function[value].op;
                if is_check(op) && heats[block] == Heat::Cold && self.0.contains_key(&op) {
                    let access = insts.peek().and_then(|&next| Some((next, accessed_array(function, value, next)?)));
                    if let Some((access, array)) = access {
                        (function.values[access].args[0], function.values[access].position) =
                            (array, function[value].position);
                        value = access;
                        insts.next();
                    }
                    let inst = &mut function.values[value];
                    let callee = self.0[&inst.op];
                    inst.op = Op::Call(callee);
                    inst.args.truncate(program[callee].params.len());
                }
                function.blocks[block].insts.push(value);
            }
        }
    }
}

/// The array, if `check` is the bounds check for the `access` to one of its elements.
fn accessed_array(function: &Function, check: Value, access: Value) -> Option<Value> {
    let (check, access) = (&function[check], &function[access]);
    let (Op::BoundsCheck, Op::GetElement(kind) | Op::SetElement(kind)) = (check.op, access.op) else { return None };
    let (elements, length) = (&function[access.args[0]], &function[check.args[1]]);
    let is_same = check.args[0] == access.args[1] && length.op == Op::Length && length.args[0] == access.args[0];
    (is_same && elements.op == Op::Elements(kind)).then(|| elements.args[0])
}

fn add_method(program: &mut Program, op: Op) -> MethodId {
    let array = |kind| Type::Ref(Reference::subtype_of(ClassId::array_of(kind)));
    let name = |verb, kind: Kind| format!("{verb}Element.{}", kind.name());
    let (name, params, result, role) = match op {
        Op::Cast(class) => {
            let name = format!("checkCast.{}", program[class].java_name());
            (name, vec![Type::OBJECT], Type::Ref(Reference::subtype_of(class)), Role::Ordinary)
        }
        Op::GetElement(kind) => (name("get", kind), vec![array(kind), Type::Int], kind.ty(), Role::Cold),
        Op::SetElement(kind) => (name("set", kind), vec![array(kind), Type::Int, kind.ty()], Type::Void, Role::Cold),
        _ => ("checkIndex".to_owned(), vec![Type::Int; 2], Type::Void, Role::Cold),
    };
    let mut builder = Builder::new(program.methods.next_key(), &params);
    let mut args = builder.params();
    match op {
        Op::Cast(class) => args.push(builder.function.constant(program[class].mirror.into(), &program.heap)),
        Op::GetElement(kind) | Op::SetElement(kind) => {
            args[0] = builder.elements(kind, args[0]);
            let length = builder.emit(Op::Length, &args[..1], Type::Int);
            builder.effect(Op::BoundsCheck, &[args[1], length]);
        }
        _ => {}
    }
    let value = builder.emit(op, &args, result);
    builder.ret(value);
    program.methods.push(Method {
        class: ClassId::OBJECT,
        name: name.into(),
        descriptor: "".into(),
        params,
        result,
        body: Some(builder.function),
        import: None,
        role,
    })
}
