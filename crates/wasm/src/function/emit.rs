//! Encodes a function whose control flow, stack and locals have been planned.
//!
//! This file has the labels, branches and exits, and `instructions` has the rest.

use cortado_ir::{Block, Cfg, Condition, ExitKind, Fault, Function, MethodId, Op, Role, Type, Value};
use cranelift_entity::SecondaryMap;
use wasm_encoder::{BlockType, Catch, ValType};

use super::forms::{Form, Forms};
use super::localify::Locals;
use super::stackify::Schedule;
use super::structure::{Label, Step, label};
use super::switch::{Switch, sparseness};
use crate::Context;
use crate::analysis::Heat;
use crate::code::{Body, Callee, Code, Hole, TAG, distinct};
use crate::gc::Struct;

pub struct Plan<'a> {
    pub function: &'a Function,
    pub cfg: &'a Cfg,
    pub forms: Forms<'a>,
    pub schedule: Schedule,
    pub locals: Locals,
}

pub fn emit(context: Context<'_>, method: MethodId, plan: Plan<'_>, steps: &[Step]) -> Body {
    let function = plan.function;
    let mut emitter = Emitter {
        context,
        method,
        plan: &plan,
        code: Code::default(),
        depth: 0,
        label_depths: SecondaryMap::new(),
        flipped: flipped_conditions(&plan, steps),
        is_reachable: true,
    };
    let has_shadow = context.survey.tracing.has_shadow;
    if has_shadow {
        context.enter_shadow(&mut emitter.code, method, plan.locals.types.len() as u32);
    }
    let passes = |&block: &Block| {
        function[block].insts.iter().any(|&value| plan.forms.of(&function[value], block, function) == Form::Passing)
    };
    let shares_null_fault = plan.cfg.order.iter().any(passes);
    if shares_null_fault {
        emitter.open(|code| _ = code.op().block(BlockType::Empty));
    }
    steps.iter().for_each(|&step| emitter.step(step));
    let ends_in_return = !emitter.is_reachable && emitter.ends_in_return(steps);
    let mut code = emitter.code;
    if shares_null_fault {
        code.op().end();
        context.program.faults[Fault::NullPointer as usize].into_iter().for_each(|thrower| _ = code.call(thrower));
        code.op().unreachable();
    } else if ends_in_return {
        code.bytes.pop();
    } else if emitter.is_reachable {
        code.op().unreachable();
    }

    let (params, locals) = plan.locals.types.split_at(function.params().len());
    let result = context.layout.val_type(context.program[method].result);
    Body {
        params: params.to_vec(),
        result,
        locals: locals.iter().copied().chain(has_shadow.then_some(ValType::I32)).collect(),
        local_names: local_names(&plan),
        code,
    }
}

/// The comparisons that are computed negated, because their only use is a branch that wants them so.
fn flipped_conditions(plan: &Plan<'_>, steps: &[Step]) -> SecondaryMap<Value, Option<Condition>> {
    let mut flipped = SecondaryMap::new();
    for step in steps {
        if let Step::If(block, 1) | Step::JumpIf(block, 1, _) = *step
            && let Some(value) = plan.function[block].exit.arg.filter(|&value| plan.schedule.use_counts[value] == 1)
            && let Op::Compare(condition) | Op::CompareUnsigned(condition) = plan.function[value].op
        {
            flipped[value] = condition.negated(plan.function[plan.function[value].args[0]].ty);
        }
    }
    flipped
}

fn local_names(plan: &Plan<'_>) -> Vec<(u32, String)> {
    let named = plan.function.names.iter().filter_map(|(&value, name)| Some((plan.locals.of[value]?, value, name)));
    let mut named: Vec<_> = named.collect();
    named.sort_unstable();
    named.dedup_by_key(|&mut (local, ..)| local);
    named.iter().map(|&(local, ..)| local).zip(distinct(named.iter().map(|(.., name)| name.to_string()))).collect()
}

pub(super) struct Emitter<'a> {
    pub context: Context<'a>,
    method: MethodId,
    pub plan: &'a Plan<'a>,
    pub code: Code,
    /// The number of open blocks.
    pub depth: u32,
    /// The depth inside each block's label and inside its loop.
    label_depths: SecondaryMap<Block, [u32; 2]>,
    pub flipped: SecondaryMap<Value, Option<Condition>>,
    /// Whether the validator thinks that control can get here.
    is_reachable: bool,
}

impl Emitter<'_> {
    fn step(&mut self, step: Step) {
        let function = self.plan.function;
        match step {
            Step::Open(Label::Before(block)) => {
                let carried = function.is_landing(block).then(|| Struct::OBJECT.val_type());
                self.open(|code| _ = code.op().block(carried.map_or(BlockType::Empty, BlockType::Result)));
                self.label_depths[block][0] = self.depth;
            }
            Step::Open(Label::Loop(block)) => {
                self.open(|code| _ = code.op().loop_(BlockType::Empty));
                self.label_depths[block][1] = self.depth;
            }
            Step::Close(Label::Before(block)) if function.is_landing(block) => self.land(block),
            Step::Close(_) | Step::EndIf => self.close(),
            Step::Code(block) => self.block(block),
            Step::Moves(block, edge) => self.moves(block, edge),
            Step::Jump(label) => {
                let depth = self.depth_of(label);
                self.code.op().br(depth);
                self.is_reachable = false;
            }
            Step::JumpIf(block, edge, label) => {
                self.orient(block, edge);
                let depth = self.depth_of(label);
                self.code.op().br_if(depth);
            }
            Step::If(block, edge) => {
                self.orient(block, edge);
                self.open(|code| _ = code.op().if_(BlockType::Empty));
            }
            Step::Else => {
                self.code.op().else_();
                self.is_reachable = true;
            }
        }
    }

    fn open(&mut self, instruction: impl FnOnce(&mut Code)) {
        instruction(&mut self.code);
        self.depth += 1;
    }

    fn close(&mut self) {
        self.code.op().end();
        self.depth -= 1;
        self.is_reachable = true;
    }

    /// Ends a landing's label, and takes the exception off the stack before the landing opens labels of its own.
    fn land(&mut self, landing: Block) {
        if self.is_reachable {
            self.code.op().unreachable();
        }
        self.close();
        match self.plan.locals.of[self.plan.function[landing].insts[0]] {
            Some(local) => self.code.op().local_set(local),
            None => self.code.op().drop(),
        };
    }

    fn depth_of(&self, label: Label) -> u32 {
        self.depth
            - match label {
                Label::Before(block) => self.label_depths[block][0],
                Label::Loop(block) => self.label_depths[block][1],
            }
    }

    /// Turns the condition on the stack into one that holds if the block takes `edge`.
    fn orient(&mut self, block: Block, edge: usize) {
        if edge == 1 && self.plan.function[block].exit.arg.is_some_and(|value| self.flipped[value].is_none()) {
            self.code.op().i32_eqz();
        }
        let function = self.plan.function;
        let rare = function[block].exit.edges.iter().rposition(|edge| function[edge.target].is_rare);
        if let Some(rare) = rare.filter(|_| self.plan.forms.heat(block) != Heat::Cold) {
            self.code.hole(Hole::Hint(rare != edge));
        }
    }

    fn ends_in_return(&self, steps: &[Step]) -> bool {
        matches!(steps.last(), Some(&Step::Code(block))
            if self.plan.function[block].exit.kind == ExitKind::Return && self.tail_call(block).is_none())
    }

    fn block(&mut self, block: Block) {
        let Plan { function, cfg, forms, schedule, locals } = self.plan;
        let landing = cfg.landing(block).map(Label::Before);
        if let Some(landing) = landing {
            let catch = Catch::One { tag: TAG, label: self.depth_of(landing) };
            self.open(|code| _ = code.op().try_table(BlockType::Empty, [catch]));
        }
        self.is_reachable = true;
        let (data, entries) = (&function[block], &schedule.blocks[block]);
        let tail_call = self.tail_call(block);
        for (&value, entry) in data.insts.iter().zip(entries).skip(function.is_landing(block).into()) {
            entry.pushes.iter().rev().for_each(|&operand| self.push(operand, block));
            if let Some((_, callee)) = tail_call.filter(|&(call, _)| call == value) {
                self.code.hole(Hole::ReturnCall(Callee::Method(callee)));
                self.is_reachable = false;
                return;
            }
            let form = forms.of(&function[value], block, function);
            self.context.mark(&mut self.code, &function[value], locals.types.len() as u32);
            self.instruction(value, form, block);
            let has_result = function[value].ty != Type::Void || form == Form::Passing;
            match (locals.of[value], entry.is_kept) {
                (Some(local), true) => _ = self.code.op().local_tee(local),
                (Some(local), false) => _ = self.code.op().local_set(local),
                (None, false) if has_result => _ = self.code.op().drop(),
                (None, _) => {}
            }
        }
        let stays_inside = data.exit.edges.is_empty();
        if landing.is_some() && !stays_inside {
            self.close();
        }
        entries[data.insts.len()].pushes.iter().rev().for_each(|&operand| self.push(operand, block));
        self.exit(block, landing);
        if landing.is_some() && stays_inside {
            self.close();
            self.code.op().unreachable();
            self.is_reachable = false;
        }
    }

    /// The call, and its callee, with which a dispatcher or a loop hands over at the end of `block`.
    fn tail_call(&self, block: Block) -> Option<(Value, MethodId)> {
        let Context { program, .. } = self.context;
        let function = self.plan.function;
        let data = &function[block];
        let &last = data.insts.last()?;
        let Op::Call(callee) = function[last].op else { return None };
        let is_returned = data.exit.kind == ExitKind::Return
            && data.exit.arg.map_or(program[callee].result == Type::Void, |result| result == last);
        let is_own =
            function.origins[function[last].position].caller.is_none() && self.plan.cfg.landing(block).is_none();
        (matches!(program[self.method].role, Role::Dispatcher | Role::Loop) && is_returned && is_own)
            .then_some((last, callee))
    }

    fn exit(&mut self, block: Block, landing: Option<Label>) {
        let Plan { function, cfg, locals, .. } = self.plan;
        let exit = &function[block].exit;
        match &exit.kind {
            ExitKind::Jump | ExitKind::Branch | ExitKind::Try => return,
            ExitKind::Return => _ = self.code.op().return_(),
            ExitKind::Unreachable => _ = self.code.op().unreachable(),
            ExitKind::Throw => match landing.map(|landing| self.depth_of(landing)) {
                Some(depth) => _ = self.code.op().br(depth),
                None => _ = self.code.op().throw(TAG),
            },
            ExitKind::Switch(switch) => {
                let depth = |edge: usize| self.depth_of(label(cfg, block, exit.edges[edge].target));
                let intervals: Vec<_> = match exit.arg.and_then(|value| function.as_constant(value)?.int()) {
                    Some(value) => vec![(i32::MIN, depth(switch.edge(value)))],
                    None => switch.intervals().iter().map(|&(start, edge)| (start, depth(edge as usize))).collect(),
                };
                let local = exit.arg.and_then(|value| locals.of[value]).unwrap_or_default();
                let sparseness = sparseness(intervals.len(), self.context.options.compact);
                Switch { op: self.code.op(), local, sparseness }.emit(&intervals, 0);
            }
        }
        self.is_reachable = false;
    }

    /// All arguments are pushed before any parameter is set, so moves cannot spoil one another.
    fn moves(&mut self, block: Block, edge: usize) {
        let Plan { function, schedule, locals, .. } = self.plan;
        let (edge, stacked) = (&function[block].exit.edges[edge], &schedule.jump_operands[block]);
        let moves = || locals.moves(edge, function).filter(|(index, _)| !stacked.contains(index));
        moves().for_each(|(index, _)| self.push(edge.args[index], block));
        let below = stacked.iter().filter_map(|&index| locals.of[function[edge.target].params[index]]);
        moves().rev().map(|(_, local)| local).chain(below).for_each(|local| _ = self.code.op().local_set(local));
    }
}
