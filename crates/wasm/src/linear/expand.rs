//! Turns exceptions and conditional calls into branches, and operations on objects into memory accesses.
//!
//! A function throws by storing the exception in a global and returning zero. Its caller tests that global, and then
//! jumps to its landing or returns too. References keep their types here, so that `roots` can tell them from ints.

use cortado_ir::{
    Block, Builder, Cfg, Condition, Constant, Edge, Exit, ExitKind, Fault, Function, Inst, Kind, Memory, MethodId, Op,
    Position, Role, Type, Value,
};
use rustc_hash::FxHashMap;

use super::lowering::Lowering;
use super::roots::Safepoint;
use super::runtime::Builtin;
use crate::analysis::{Heat, heats};
use crate::error::{Bug, bug};

/// `barrier` is the code of the write barrier, which is inlined in hot blocks.
pub fn expand(
    lowering: Lowering<'_>,
    method: MethodId,
    function: &mut Function,
    barrier: Option<&Function>,
) -> Result<(), Bug> {
    let Lowering { program, survey, runtime, effects, options, .. } = lowering;
    let cfg = Cfg::new(function);
    let heats = heats(program, method, function, &cfg, options.compact);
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
    let doomed = cfg.doomed(function);
    for &block in &cfg.order {
        function.blocks[block].is_rare |= doomed[block] && !doomed[Block::ENTRY] || function.is_landing(block);
    }
    let result = program[method].result;
    function.blocks[unwind].exit = Exit::ret((result != Type::Void).then(|| function.zero(result)));

    let mut expander = Expander {
        lowering,
        code: Builder::new(method, &[]),
        stack,
        unwind,
        landing: None,
        is_hot: false,
        is_last: false,
        throw_blocks: FxHashMap::default(),
        fresh: None,
        barriers: Vec::new(),
    };
    std::mem::swap(function, &mut expander.code.function);
    for &block in &cfg.order {
        (expander.landing, expander.is_hot) = (cfg.landing(block), heats[block] != Heat::Cold);
        expander.block(block)?;
    }
    *function = expander.code.function;
    if let Some(barrier) = barrier {
        expander.barriers.iter().rev().for_each(|&(block, at)| function.inline(block, at, None, barrier, program));
    }
    function.clean();
    Ok(())
}

pub struct Expander<'a> {
    pub lowering: Lowering<'a>,
    pub code: Builder,
    /// The top of the root stack on entry to the function.
    stack: Value,
    /// The block that returns with an exception pending.
    unwind: Block,
    /// The landing of the current block, if that is the body of a `Try`.
    landing: Option<Block>,
    pub is_hot: bool,
    /// Whether the current instruction is a call after which the function returns, and so needs no exception test.
    is_last: bool,
    /// The shared blocks that throw for failed checks. Each source position has its own only if that is recorded.
    throw_blocks: FxHashMap<(Fault, Option<Block>, Option<Position>), Block>,
    /// An object that is known to be in the nursery, because no collection can have run since its allocation.
    pub fresh: Option<Value>,
    /// The calls of the write barrier to inline, each as its block and its index there.
    pub barriers: Vec<(Block, usize)>,
}

impl Expander<'_> {
    fn block(&mut self, block: Block) -> Result<(), Bug> {
        let data = &mut self.code.function.blocks[block];
        let (insts, exit) = (std::mem::take(&mut data.insts), std::mem::take(&mut data.exit));
        (self.code.block, self.fresh) = (block, None);
        let leaves = self.landing.is_none() && matches!(exit.kind, ExitKind::Return | ExitKind::Unreachable);
        let last = insts.last().copied().filter(|&it| leaves && matches!(self.code.function[it].op, Op::Call(_)));
        for value in insts {
            let inst = self.code.function[value].clone();
            (self.code.position, self.is_last) = (inst.position, Some(value) == last);
            match self.instruction(value, &inst)? {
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
        Ok(())
    }

    fn throws(&self, call: Value) -> bool {
        let function = &self.code.function;
        matches!(function[function.resolve(call)].op, Op::Call(callee) if self.lowering.effects.of(callee).throws)
    }

    /// Lowers one instruction, and gives the value that replaces it. That is `value` itself if it stays as it is.
    fn instruction(&mut self, value: Value, inst: &Inst) -> Result<Option<Value>, Bug> {
        let Lowering { program, runtime, image, layout, .. } = self.lowering;
        let args = &inst.args[..];
        Ok(Some(match inst.op {
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::CompareUnsigned(_) | Op::Select | Op::Vector(_) => {
                value
            }
            // The `FailIf` that follows expands it, and leaves it unused.
            Op::CastFails(_) => value,
            Op::Narrow | Op::Elements(_) => args[0],
            Op::Caught => {
                let (exception, zero) =
                    (self.code.emit(Op::GetStatic(runtime.pending), &[], inst.ty), self.code.int(0));
                self.code.effect(Op::SetStatic(runtime.pending), &[zero]);
                exception
            }
            Op::FailIf(fault) => return self.fail_if(fault, args[0], &args[1..]).map(|()| None),
            Op::CallIf(callee) => {
                let (due, done) = self.code.branch(args[0]);
                self.enter_rare(due);
                self.call(callee, &[], Type::Void, Safepoint::Rare);
                self.continue_at(done, &[]);
                return Ok(None);
            }
            Op::Call(callee) => self.call_method(value, inst, callee)?,
            Op::GetStatic(field) | Op::SetStatic(field) if program[field].kind == Kind::Reference => {
                let address = self.code.int(image.address_of_static(program, field)? as i32);
                match args.first() {
                    Some(&stored) => self.store(Kind::Reference, address, 0, stored),
                    None => self.load(Kind::Reference, address, 0, inst.ty),
                }
            }
            // The rest of the runtime sees only the memory below the heap, so growing that moves the heap up.
            Op::Memory(Memory::Grow) => self.call(runtime.grow_below, args, Type::Int, Safepoint::Rare),
            Op::GetStatic(_) | Op::SetStatic(_) | Op::Memory(_) => value,
            Op::New(class) => self.new_object(class, inst.ty)?,
            Op::NewArray(kind) => self.new_array(kind, args, inst.ty)?,
            Op::Clone => self.call(runtime.copy_object, args, inst.ty, Safepoint::Usual),
            Op::InstanceOf(class) => self.is_instance(args[0], class)?,
            Op::GetClass => self.class_of(args[0], inst.ty)?,
            Op::ClassNumber => self.load_class_number(args[0]),
            Op::GetField(field) => self.load(program[field].kind, args[0], layout.offset(program, field)?, inst.ty),
            Op::SetField(field) => {
                self.store_with_barrier(program[field].kind, args[0], args[0], layout.offset(program, field)?, args[1])
            }
            Op::Length => self.load(Kind::Int, args[0], layout.length_offset(), Type::Int),
            Op::GetElement(kind) => {
                let (base, offset) = self.element(kind, args[0], args[1]);
                self.load(kind, base, offset, inst.ty)
            }
            Op::SetElement(kind) => {
                let (base, offset) = self.element(kind, args[0], args[1]);
                self.store_with_barrier(kind, args[0], base, offset, args[2])
            }
            Op::GetWide(kind) | Op::SetWide(kind) => self.access_wide(kind, args, inst.ty),
            Op::CopyElements(kind) => self.copy_elements(kind, args),
            Op::FillElements(kind) => self.fill_elements(kind, args),
            op => return Err(bug!("{op:?} has not been lowered")),
        }))
    }

    fn call_method(&mut self, value: Value, inst: &Inst, callee: MethodId) -> Result<Value, Bug> {
        let Lowering { program, runtime, image, layout, .. } = self.lowering;
        let memory = |this: &mut Self, memory| this.code.emit(Op::Memory(memory), &inst.args, inst.ty);
        let call = |this: &mut Self, callee: MethodId| {
            let safepoint = if program[callee].role == Role::Cold { Safepoint::Rare } else { Safepoint::Usual };
            this.call(callee, &inst.args, inst.ty, safepoint)
        };
        Ok(match runtime.builtin(callee) {
            Some(Builtin::Keep) => value,
            Some(Builtin::StackTop) => self.stack,
            Some(Builtin::Address) => inst.args[0],
            Some(Builtin::ObjectAt) => self.load(Kind::Reference, inst.args[0], 0, inst.ty),
            Some(Builtin::Grow) => memory(self, Memory::Grow),
            Some(Builtin::Copy) => memory(self, Memory::Copy),
            Some(Builtin::Fill) => memory(self, Memory::Fill),
            Some(Builtin::Constant(constant)) => self.code.int(image.constant(constant, program, layout)? as i32),
            Some(Builtin::Entry(entry)) => call(self, entry),
            None => call(self, callee),
        })
    }

    /// Calls a method, and tests for an exception afterwards if it can throw one.
    pub fn call(&mut self, callee: MethodId, args: &[Value], ty: Type, safepoint: Safepoint) -> Value {
        let result = self.call_unchecked(callee, args, ty, safepoint);
        if self.lowering.effects.of(callee).throws && !self.is_last {
            self.leave_if_thrown();
        }
        result
    }

    /// Calls a method. If that is a safepoint, the argument for the root stack is a marker, which `roots` replaces.
    fn call_unchecked(&mut self, callee: MethodId, args: &[Value], ty: Type, safepoint: Safepoint) -> Value {
        let effect = self.lowering.effects.of(callee);
        if effect.collects {
            self.fresh = None;
        }
        let safepoint = if self.code.function[self.code.block].is_rare { Safepoint::Rare } else { safepoint };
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

    /// The block to go to with an exception pending.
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

    fn fail_if(&mut self, fault: Fault, condition: Value, args: &[Value]) -> Result<(), Bug> {
        let failure = self.failure(fault, args)?;
        let condition_inst = &self.code.function[condition];
        let (Op::CastFails(class), &[object]) = (condition_inst.op, &condition_inst.args[..]) else {
            self.leave_if(condition, failure);
            return Ok(());
        };
        // Most objects pass the type test, and only the others are tested for null.
        let is_instance = self.is_instance(object, class)?;
        let (passed, other) = self.code.branch(is_instance);
        self.enter_rare(other);
        let null = self.code.null();
        let is_object = self.code.compare(Condition::Ne, object, null);
        self.code.exit(Exit::branch(is_object, failure, passed));
        self.code.block = passed;
        Ok(())
    }

    /// The edge to the shared block that throws `fault`, which is added on first use.
    fn failure(&mut self, fault: Fault, args: &[Value]) -> Result<Edge, Bug> {
        let Lowering { program, survey, options, .. } = self.lowering;
        let thrower = program.faults[fault as usize].ok_or_else(|| bug!("{fault:?} has no thrower"))?;
        let has_position = survey.tracing.tells_apart(program, fault) || options.lines;
        let key = (fault, self.landing, has_position.then_some(self.code.position));
        if let Some(&block) = self.throw_blocks.get(&key) {
            return Ok(Edge::new(block, args));
        }
        let block = self.code.function.add_block();
        let types: Vec<Type> = args.iter().map(|&arg| self.code.ty(arg).erased()).collect();
        let params: Vec<Value> = types.into_iter().map(|ty| self.code.function.add_param(block, ty)).collect();
        let resumed = (self.code.block, self.fresh);
        self.enter_rare(block);
        self.call_unchecked(thrower, &params, Type::Void, Safepoint::Rare);
        self.code.exit(Exit::jump(self.handler()));
        (self.code.block, self.fresh) = resumed;
        self.throw_blocks.insert(key, block);
        Ok(Edge::new(block, args))
    }

    pub fn constant(&self, value: Value) -> Option<Constant> {
        self.code.function.as_constant(self.code.function.resolve(value))
    }
}
