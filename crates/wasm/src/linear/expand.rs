//! Turns checks and exceptions into branches, and operations on objects into accesses to memory.
//!
//! An exception travels in a global. A function that throws sets it and returns zero, and its caller tests it and goes
//! to its landing, or returns too. References keep their types here, so that `roots` can tell them from other ints.

use cortado_ir::{
    Block, Builder, Cfg, Condition, Constant, Edge, Exit, ExitKind, Fault, Function, Inst, Kind, Memory, MethodId, Op,
    Position, Role, Type, Value,
};
use rustc_hash::FxHashMap;

use super::Lowering;
use super::roots::Safepoint;
use super::runtime::Builtin;
use crate::analysis::{Heat, heats};

pub fn expand(lowering: Lowering<'_>, method: MethodId, mut function: Function) -> Function {
    let Lowering { program, survey, runtime, effects, options, .. } = lowering;
    let cfg = Cfg::new(&function);
    let heats = heats(&function, &cfg, program[method].role, options.compact);
    let stack = if survey.is_export[method] {
        let load = function.add_inst(Op::GetStatic(runtime.host_stack), &[], Type::Int, Position::START);
        function.blocks[Block::ENTRY].insts.insert(0, load);
        load
    } else if effects.of(method).uses_stack {
        function.add_param(Block::ENTRY, Type::Int)
    } else {
        function.int(0)
    };
    let unwind = function.add_block();
    function.blocks[unwind].is_rare = true;
    let doomed = cfg.doomed(&function);
    for &block in &cfg.order {
        function.blocks[block].is_rare = doomed[block] && !doomed[Block::ENTRY] || function.is_landing(block);
    }
    let result = program[method].result;
    function.blocks[unwind].exit = Exit::ret((result != Type::Void).then(|| function.zero(result)));

    let mut expander = Expander {
        lowering,
        code: Builder { function, block: Block::ENTRY, position: Position::START },
        stack,
        unwind,
        landing: None,
        is_hot: false,
        is_last: false,
        throwers: FxHashMap::default(),
        fresh: None,
        barriers: Vec::new(),
    };
    for &block in &cfg.order {
        (expander.landing, expander.is_hot) = (cfg.landing(block), heats[block] != Heat::Cold);
        expander.block(block);
    }
    let mut function = expander.code.function;
    if let Some(barrier) = &program[runtime.record_store].body {
        expander.barriers.iter().rev().for_each(|&(block, at)| function.inline(block, at, None, barrier, program));
    }
    function.clean();
    function
}

pub struct Expander<'a> {
    pub lowering: Lowering<'a>,
    pub code: Builder,
    /// The top of the root stack as the function found it.
    stack: Value,
    /// Returns with an exception pending.
    unwind: Block,
    landing: Option<Block>,
    pub is_hot: bool,
    /// Whether the function returns at once after this instruction, which leaves any exception to the caller.
    is_last: bool,
    /// The blocks that throw for failed checks. They differ by position only if there are stack traces.
    throwers: FxHashMap<(Fault, Option<Block>, Option<Position>), Block>,
    /// An object that is in the nursery, because nothing can have collected since it was made.
    pub fresh: Option<Value>,
    /// The calls of the write barrier to inline, by their place.
    pub barriers: Vec<(Block, usize)>,
}

impl Expander<'_> {
    fn block(&mut self, block: Block) {
        let data = &mut self.code.function.blocks[block];
        let (insts, exit) = (std::mem::take(&mut data.insts), std::mem::take(&mut data.exit));
        (self.code.block, self.fresh) = (block, None);
        let leaves = self.landing.is_none() && matches!(exit.kind, ExitKind::Return | ExitKind::Unreachable);
        let last = insts.last().copied().filter(|&it| leaves && matches!(self.code.function[it].op, Op::Call(_)));
        for value in insts {
            let inst = self.code.function[value].clone();
            (self.code.position, self.is_last) = (inst.position, Some(value) == last);
            match self.instruction(value, &inst) {
                Some(result) if result == value => self.code.function.blocks[self.code.block].insts.push(value),
                Some(result) => self.code.function.replace(value, result),
                None => self.code.function.remove(value),
            }
        }
        let exit = match (&exit.kind, exit.arg) {
            (ExitKind::Try, _) => Exit::jump(exit.edges[0].target),
            (ExitKind::Throw, Some(exception)) => {
                self.code.effect(Op::SetStatic(self.lowering.runtime.pending), &[exception]);
                Exit::jump(self.handler())
            }
            (ExitKind::Unreachable, _) if last.is_some_and(|call| self.throws(call)) => Exit::jump(self.unwind),
            _ => exit,
        };
        self.code.exit(exit);
    }

    fn throws(&self, call: Value) -> bool {
        let function = &self.code.function;
        matches!(function[function.resolve(call)].op, Op::Call(callee) if self.lowering.effects.of(callee).throws)
    }

    /// Gives what stands for the instruction's result, which is `value` itself if it stays as it is.
    fn instruction(&mut self, value: Value, inst: &Inst) -> Option<Value> {
        let Lowering { program, runtime, image, .. } = self.lowering;
        let args = &inst.args[..];
        Some(match inst.op {
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::CompareUnsigned(_) | Op::Select => value,
            Op::Narrow | Op::Elements(_) => args[0],
            Op::Caught => {
                let (exception, zero) =
                    (self.code.emit(Op::GetStatic(runtime.pending), &[], inst.ty), self.code.int(0));
                self.code.effect(Op::SetStatic(runtime.pending), &[zero]);
                exception
            }
            Op::NullCheck | Op::BoundsCheck | Op::ZeroCheck | Op::SizeCheck | Op::Cast(_) => return self.check(inst),
            Op::Call(callee) => return self.call_method(value, inst, callee),
            Op::Initialize(class) => {
                let initializer = program[class].initializer?;
                let started = self.code.emit(Op::GetStatic(initializer.started), &[], Type::Int);
                let (done, due) = self.code.branch(started);
                self.enter_rare(due);
                self.call(initializer.method, &[], Type::Void, Safepoint::Rare);
                self.continue_at(done, &[]);
                return None;
            }
            Op::GetStatic(field) | Op::SetStatic(field) if program[field].kind == Kind::Reference => {
                let address = self.code.int(image.address_of_static(field) as i32);
                match args.first() {
                    Some(&stored) => self.store(Kind::Reference, address, 0, stored),
                    None => self.load(Kind::Reference, address, 0, inst.ty),
                }
            }
            // To the rest of the runtime, memory ends where the heap starts.
            Op::Memory(Memory::Grow) => self.call(runtime.grow_below, args, Type::Int, Safepoint::Rare),
            Op::GetStatic(_) | Op::SetStatic(_) | Op::Memory(_) => value,
            Op::New(class) => self.new_object(class, inst.ty),
            Op::NewArray(kind) => self.new_array(kind, args, inst.ty),
            Op::Clone => self.call(runtime.copy_object, args, inst.ty, Safepoint::Usual),
            Op::InstanceOf(class) => self.is_instance(args[0], class),
            Op::GetClass => self.class_of(args[0], inst.ty),
            Op::ClassNumber => self.class_number(args[0]),
            Op::GetField(field) => self.load(program[field].kind, args[0], self.lowering.layout.offset(field), inst.ty),
            Op::SetField(field) => {
                self.set(program[field].kind, args[0], args[0], self.lowering.layout.offset(field), args[1])
            }
            Op::Length => self.load(Kind::Int, args[0], self.lowering.layout.length_offset(), Type::Int),
            Op::GetElement(kind) => {
                let (base, offset) = self.element(kind, args[0], args[1]);
                self.load(kind, base, offset, inst.ty)
            }
            Op::SetElement(kind) => {
                let (base, offset) = self.element(kind, args[0], args[1]);
                self.set(kind, args[0], base, offset, args[2])
            }
            Op::CopyElements(kind) => self.copy_elements(kind, args),
            Op::FillElements(kind) => self.fill_elements(kind, args),
            Op::Const(_)
            | Op::Param
            | Op::Alias
            | Op::StoreCheck
            | Op::ArrayLength
            | Op::CallVirtual(_)
            | Op::MonitorEnter
            | Op::MonitorExit => unreachable!("{:?} is lowered before the back end", inst.op),
        })
    }

    fn call_method(&mut self, value: Value, inst: &Inst, callee: MethodId) -> Option<Value> {
        let Lowering { program, runtime, image, layout, .. } = self.lowering;
        let memory = |this: &mut Self, memory| this.code.emit(Op::Memory(memory), &inst.args, inst.ty);
        let result = match runtime.builtin(callee) {
            Some(Builtin::Keep) => value,
            Some(Builtin::StackTop) => self.stack,
            Some(Builtin::Address) => inst.args[0],
            Some(Builtin::Grow) => memory(self, Memory::Grow),
            Some(Builtin::Copy) => memory(self, Memory::Copy),
            Some(Builtin::Fill) => memory(self, Memory::Fill),
            Some(Builtin::Number(number)) => self.code.int(image.number(number, layout) as i32),
            Some(Builtin::Entry(_)) | None => {
                let callee = runtime.callee(program, inst.op)?;
                let safepoint = if program[callee].role == Role::Cold { Safepoint::Rare } else { Safepoint::Usual };
                self.call(callee, &inst.args, inst.ty, safepoint)
            }
        };
        Some(result)
    }

    /// Calls a method, and goes on where it has returned normally.
    pub fn call(&mut self, callee: MethodId, args: &[Value], ty: Type, safepoint: Safepoint) -> Value {
        let result = self.call_unchecked(callee, args, ty, safepoint);
        if self.lowering.effects.of(callee).throws && !self.is_last {
            self.leave_if_thrown();
        }
        result
    }

    fn call_unchecked(&mut self, callee: MethodId, args: &[Value], ty: Type, safepoint: Safepoint) -> Value {
        let effect = self.lowering.effects.of(callee);
        if effect.collects {
            self.fresh = None;
        }
        let stack = match effect.collects || self.landing.is_some() {
            true => self.code.int(safepoint as i32),
            false => self.stack,
        };
        self.code.emit(Op::Call(callee), &[args, &[stack][..usize::from(effect.uses_stack)]].concat(), ty)
    }

    fn leave_if_thrown(&mut self) {
        let pending = self.code.emit(Op::GetStatic(self.lowering.runtime.pending), &[], Type::Int);
        self.leave_if(pending, self.handler().into());
    }

    fn handler(&self) -> Block {
        self.landing.unwrap_or(self.unwind)
    }

    fn leave_if(&mut self, condition: Value, edge: Edge) {
        let rest = self.code.function.add_block();
        self.code.function.blocks[rest].is_rare = self.code.function[self.code.block].is_rare;
        self.code.exit(Exit::branch(condition, edge, rest));
        self.code.block = rest;
    }

    pub fn enter_rare(&mut self, block: Block) {
        self.code.function.blocks[block].is_rare = true;
        self.code.block = block;
    }

    pub fn continue_at(&mut self, block: Block, args: &[Value]) {
        self.code.exit(Exit::jump(Edge::new(block, args)));
        self.code.block = block;
    }

    fn check(&mut self, inst: &Inst) -> Option<Value> {
        let (subject, fault) = (inst.args[0], inst.op.fault()?);
        let result = matches!(inst.op, Op::Cast(_)).then_some(subject);
        // With no method to throw it, the check cannot fail.
        let Some(thrower) = self.lowering.program.faults[fault as usize] else { return result };
        let failure = self.failure(fault, thrower, if fault.takes_arguments() { &inst.args } else { &[] });
        let zero = self.code.function.zero(self.code.ty(subject));
        let fails = match inst.op {
            Op::BoundsCheck => self.code.emit(Op::CompareUnsigned(Condition::Ge), &inst.args, Type::Int),
            Op::SizeCheck => self.code.compare(Condition::Lt, subject, zero),
            Op::Cast(class) => {
                let is_instance = self.is_instance(subject, class);
                let (passed, other) = self.code.branch(is_instance);
                self.enter_rare(other);
                let is_object = self.code.compare(Condition::Ne, subject, zero);
                self.code.exit(Exit::branch(is_object, failure, passed));
                self.code.block = passed;
                return result;
            }
            _ => self.code.compare(Condition::Eq, subject, zero),
        };
        self.leave_if(fails, failure);
        result
    }

    /// The way to the block that calls `thrower`.
    fn failure(&mut self, fault: Fault, thrower: MethodId, args: &[Value]) -> Edge {
        let Lowering { survey, options, .. } = self.lowering;
        let key = (fault, self.landing, (survey.tracing.has_table || options.lines).then_some(self.code.position));
        if let Some(&block) = self.throwers.get(&key) {
            return Edge::new(block, args);
        }
        let block = self.code.function.add_block();
        let types: Vec<Type> = args.iter().map(|&arg| self.code.ty(arg).erased()).collect();
        let params: Vec<Value> = types.into_iter().map(|ty| self.code.function.add_param(block, ty)).collect();
        let resumed = (self.code.block, self.fresh);
        self.enter_rare(block);
        self.call_unchecked(thrower, &params, Type::Void, Safepoint::Rare);
        self.code.exit(Exit::jump(self.handler()));
        (self.code.block, self.fresh) = resumed;
        self.throwers.insert(key, block);
        Edge::new(block, args)
    }

    pub fn constant(&self, value: Value) -> Option<Constant> {
        self.code.function.as_constant(self.code.function.resolve(value))
    }
}
