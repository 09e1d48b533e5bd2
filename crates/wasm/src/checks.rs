//! Lowers Java's checks and class initialisation, for both heap models.
//!
//! A check becomes an instruction that computes whether it fails, followed by a `FailIf`. `Initialize` becomes a test
//! of the class's flag and a `CallIf`. Neither ends its block, so the body of a `Try` stays one block.
//!
//! Where size counts for more than speed, a bounds check or a cast is *outlined*: it becomes a call of a shared method,
//! whose code is that one check.

use cortado_ir::{
    Block, Builder, Cfg, ClassId, Condition, Fault, Function, Method, MethodId, Op, Position, Program, Reference, Role,
    Type, Value, Values,
};

use crate::analysis::{Heat, heats};
use crate::collections::{OrderedMap, OrderedSet};
use crate::error::Error;
use crate::options::Options;
use crate::stages::{Stages, rewrite_functions};

/// The shared method for each check that can be outlined.
type Outlined = OrderedMap<Op, MethodId>;

pub fn lower(program: &mut Program, options: Options, stages: Stages<'_>) -> Result<(), Error> {
    // With the linear heap a call is followed by a test for an exception, so it is no smaller than the check.
    let outlined = if options.is_linear { Outlined::default() } else { add_outlined_checks(program) };
    widen_cast_thrower(program);
    let methods: Vec<MethodId> = program.functions().map(|(method, _)| method).collect();
    rewrite_functions(program, &methods, |program, method, function| {
        stages.run("checks", program, method, function, |function| {
            outline_checks(program, method, function, &outlined, options);
            function.blocks.keys().for_each(|block| lower_block(program, function, block));
            Ok(())
        })
    })
}

fn can_outline(op: Op) -> bool {
    matches!(op, Op::BoundsCheck | Op::Cast(_))
}

/// Adds a method for each such check that can fail. Those that nothing comes to call stay out of the module.
fn add_outlined_checks(program: &mut Program) -> Outlined {
    let ops = program.functions().flat_map(|(_, function)| function.insts()).map(|inst| inst.op);
    let checks: OrderedSet<Op> = ops.filter(|&op| can_outline(op) && program.callee(op).is_some()).collect();
    checks.into_iter().map(|check| (check, add_outlined_check(program, check))).collect()
}

fn add_outlined_check(program: &mut Program, check: Op) -> MethodId {
    let (name, params, result, role) = match check {
        Op::Cast(class) => {
            let name = format!("checkCast.{}", program[class].java_name());
            (name, vec![Type::OBJECT], Type::Ref(Reference::subtype_of(class)), Role::Ordinary)
        }
        _ => ("checkIndex".to_owned(), vec![Type::Int; 2], Type::Void, Role::Cold),
    };
    let mut builder = Builder::new(program.methods.next_key(), &params);
    let mut args = builder.params();
    if let Op::Cast(class) = check {
        args.push(builder.function.constant(program[class].mirror.into(), &program.heap));
    }
    let checked = builder.emit(check, &args, result);
    builder.ret(checked);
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

/// Lets the method that throws for a failed cast take any object.
///
/// The analysis may have narrowed its parameter to the classes that fail. The arguments of a `FailIf` are evaluated
/// for the objects that pass too, so they must not need a cast to that type.
fn widen_cast_thrower(program: &mut Program) {
    let Some(thrower) = program.faults[Fault::Cast as usize] else { return };
    let Method { params, body: Some(function), .. } = &mut program.methods[thrower] else { return };
    if let Some(param @ Type::Ref(_)) = params.first_mut().filter(|param| param.nullable() != Type::OBJECT) {
        *param = Type::OBJECT;
        function.retype_param(0, Type::OBJECT, Op::Narrow);
    }
}

/// Outlines the bounds checks in cold blocks, and the casts outside loops.
fn outline_checks(program: &Program, method: MethodId, function: &mut Function, outlined: &Outlined, options: Options) {
    if outlined.is_empty() || !function.insts().any(|inst| can_outline(inst.op)) {
        return;
    }
    let heats = heats(function, &Cfg::new(function), program[method].role, options.compact);
    for (block, data) in function.blocks.iter() {
        for &value in &data.insts {
            let inst = &mut function.values[value];
            let is_worthwhile = match inst.op {
                Op::BoundsCheck => heats[block] == Heat::Cold,
                Op::Cast(_) => heats[block] != Heat::InLoop,
                _ => false,
            };
            if is_worthwhile && let Some(&callee) = outlined.get(&inst.op).filter(|&&callee| callee != method) {
                inst.op = Op::Call(callee);
                inst.args.truncate(program[callee].params.len());
            }
        }
    }
}

fn lower_block(program: &Program, function: &mut Function, block: Block) {
    for value in std::mem::take(&mut function.blocks[block].insts) {
        let (op, position) = (function[value].op, function[value].position);
        let mut code = Appender { function, block, position };
        match (op, op.fault()) {
            (Op::Initialize(class), _) => code.initialize(program, class),
            // A fault has no thrower if the analysis has proved that none of its checks can fail.
            (_, Some(fault)) if program.faults[fault as usize].is_none() => {}
            (_, Some(fault)) => code.check(program, value, fault),
            _ => function.blocks[block].insts.push(value),
        }
        if let Op::Cast(class) = op {
            let inst = &mut function.values[value];
            (inst.op, inst.ty) = (Op::Narrow, program.meet(Type::Ref(Reference::subtype_of(class)), inst.ty));
            inst.args.truncate(1);
            function.blocks[block].insts.push(value);
        }
    }
}

/// Appends instructions to a block, all with one source position.
struct Appender<'a> {
    function: &'a mut Function,
    block: Block,
    position: Position,
}

impl Appender<'_> {
    fn initialize(&mut self, program: &Program, class: ClassId) {
        if let Some(initializer) = program[class].initializer {
            let started = self.append(Op::GetStatic(initializer.started), &[], Type::Int);
            let is_due = self.compare_with_zero(Condition::Eq, started);
            self.append(Op::CallIf(initializer.method), &[is_due], Type::Void);
        }
    }

    fn check(&mut self, program: &Program, check: Value, fault: Fault) {
        let (op, mut args) = (self.function[check].op, self.function[check].args.clone());
        let fails = match op {
            Op::BoundsCheck => self.append(Op::CompareUnsigned(Condition::Ge), &args, Type::Int),
            Op::SizeCheck => self.compare_with_zero(Condition::Lt, args[0]),
            Op::Cast(class) => {
                // As a constant, the class object has the type that the thrower wants.
                args[1] = self.function.constant(program[class].mirror.into(), &program.heap);
                self.append(Op::CastFails(class), &args[..1], Type::Int)
            }
            _ => self.compare_with_zero(Condition::Eq, args[0]),
        };
        let operands: Values =
            [fails].into_iter().chain(args.into_iter().filter(|_| fault.takes_arguments())).collect();
        self.append(Op::FailIf(fault), &operands, Type::Void);
    }

    fn compare_with_zero(&mut self, condition: Condition, value: Value) -> Value {
        let zero = self.function.zero(self.function[value].ty);
        self.append(Op::Compare(condition), &[value, zero], Type::Int)
    }

    fn append(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.function.append(self.block, op, args, ty, self.position)
    }
}
