//! Lowers Java's checks and class initialisation, for both heap models.
//!
//! A check becomes an instruction that computes whether it fails, followed by a `FailIf`. `Initialize` becomes a test
//! of the class's flag and a `CallIf`. Neither ends its block, so the body of a `Try` stays one block.

mod outline;

use cortado_ir::{
    Block, ClassId, Condition, Fault, Function, Method, MethodId, Op, Position, Program, Reference, Type, Value, Values,
};

use self::outline::Outlined;
use crate::error::Error;
use crate::options::Options;
use crate::stages::{Stages, rewrite_functions};

pub fn lower(program: &mut Program, options: Options, stages: Stages<'_>) -> Result<(), Error> {
    // With the linear heap a call is followed by a test for an exception, so it is no smaller than the check.
    let outlined = if options.is_linear { Outlined::default() } else { Outlined::add_methods(program) };
    widen_cast_thrower(program);
    let methods: Vec<MethodId> = program.functions().map(|(method, _)| method).collect();
    rewrite_functions(program, &methods, |program, method, function| {
        stages.run("checks", program, method, function, |function| {
            outlined.rewrite(program, method, function, options);
            function.blocks.keys().for_each(|block| lower_block(program, function, block));
            Ok(())
        })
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
