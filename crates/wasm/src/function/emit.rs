//! Encodes a function whose control flow, stack and locals have been planned.
//!
//! This file has the labels, branches and exits, and `instructions` has the rest.

use cortado_ir::{Block, Cfg, Condition, ExitKind, Fault, Function, MethodId, Op, Program, Role, Switch, Type, Value};
use cranelift_entity::SecondaryMap;
use wasm_encoder::{BlockType, Catch, ValType};

use super::frames::Frame;
use super::localify::Locals;
use super::select::Selection;
use super::stackify::{Entry, Schedule};
use super::structure::{Label, Step, label};
use super::switch::{SwitchEncoder, sparseness};
use crate::analysis::Heat;
use crate::code::{Body, Callee, Code, Relocation, Symbol, TAG, distinct};
use crate::context::Context;
use crate::error::{Bug, bug};
use crate::traces::shadow;

/// A function, and what the earlier stages have decided about it.
pub struct Plan<'a> {
    pub function: &'a Function,
    pub cfg: &'a Cfg,
    pub selection: Selection,
    pub schedule: Schedule,
    pub locals: Locals,
    /// Set if the function is resumable.
    pub frame: Option<Frame<'a>>,
}

pub fn emit<S: Symbol>(
    context: Context<'_, S>,
    method: MethodId,
    plan: &Plan<'_>,
    steps: &[Step],
) -> Result<Body<S>, Bug> {
    let mut emitter = Emitter {
        context,
        method,
        plan,
        code: Code::default(),
        depth: 0,
        label_depths: SecondaryMap::new(),
        negated: negated_conditions(plan, steps),
        is_reachable: true,
        is_guarded: false,
        shadow_local: shadow_local(context, method, plan),
    };
    emitter.function(steps)?;
    let locals = plan.locals.types[plan.function.params().len()..].iter().copied();
    Ok(Body {
        signature: context.signature(method)?,
        locals: locals.chain(emitter.shadow_local.map(|_| ValType::I32)).collect(),
        local_names: local_names(plan),
        code: emitter.code,
    })
}

/// The local for the size of the shadow stack, if the function makes a call that must be on it. It follows all others.
fn shadow_local<S>(context: Context<'_, S>, method: MethodId, plan: &Plan<'_>) -> Option<u32> {
    let Context { program, survey, .. } = context;
    let makes_only_tail_calls = || {
        plan.cfg.order.iter().all(|&block| {
            let calls =
                plan.function[block].insts.iter().filter(|&&value| program.callee(plan.function[value].op).is_some());
            calls.copied().eq(tail_call(program, method, plan, block).map(|(call, _)| call))
        })
    };
    (survey.tracing.is_shadowed(method) && !makes_only_tail_calls()).then_some(plan.locals.types.len() as u32)
}

/// The call at the end of `block`, and its callee, if it is to be a tail call. Only dispatchers and outlined loops
/// make them, and only where a JVM would have no frame.
fn tail_call(program: &Program, method: MethodId, plan: &Plan<'_>, block: Block) -> Option<(Value, MethodId)> {
    let (function, data) = (plan.function, &plan.function[block]);
    let &last = data.insts.last()?;
    let Op::Call(callee) = function[last].op else { return None };
    let is_returned = data.exit.kind == ExitKind::Return
        && data.exit.arg.map_or(program[callee].result == Type::Void, |result| result == last);
    let is_inlined = function.origins[function[last].position].caller.is_some();
    let is_frameless =
        program[method].role == Role::Dispatcher || program[method].role == Role::Loop && callee == method;
    (is_frameless && is_returned && !is_inlined && plan.cfg.landing(block).is_none()).then_some((last, callee))
}

/// The comparisons to encode negated, because their only use is a branch that is taken when they are false.
fn negated_conditions(plan: &Plan<'_>, steps: &[Step]) -> SecondaryMap<Value, Option<Condition>> {
    let mut negated = SecondaryMap::new();
    for step in steps {
        if let Step::If(block, 1) | Step::JumpIf(block, 1, _) = *step
            && let Some(value) = plan.function[block].exit.arg.filter(|&value| plan.schedule.use_counts[value] == 1)
            && let Op::Compare(condition) | Op::CompareUnsigned(condition) = plan.function[value].op
        {
            negated[value] = condition.negated(plan.function[plan.function[value].args[0]].ty);
        }
    }
    negated
}

fn local_names(plan: &Plan<'_>) -> Vec<(u32, String)> {
    let named = plan.function.names.iter().filter_map(|(&value, name)| Some((plan.locals.of[value]?, value, name)));
    let mut named: Vec<_> = named.collect();
    named.sort_unstable();
    named.dedup_by_key(|&mut (local, ..)| local);
    named.iter().map(|&(local, ..)| local).zip(distinct(named.iter().map(|(.., name)| name.to_string()))).collect()
}

pub(super) struct Emitter<'a, S> {
    pub context: Context<'a, S>,
    pub method: MethodId,
    pub plan: &'a Plan<'a>,
    pub code: Code<S>,
    /// The number of open Wasm blocks.
    pub depth: u32,
    /// For each IR block, the value of `depth` inside the Wasm `block` that it follows and inside its `loop`.
    label_depths: SecondaryMap<Block, [Option<u32>; 2]>,
    pub negated: SecondaryMap<Value, Option<Condition>>,
    /// Whether Wasm's validator considers the current position reachable.
    is_reachable: bool,
    /// Whether the current block is in a `try_table`.
    pub is_guarded: bool,
    pub shadow_local: Option<u32>,
}

impl<S: Symbol> Emitter<'_, S> {
    fn function(&mut self, steps: &[Step]) -> Result<(), Bug> {
        if let Some(local) = self.shadow_local {
            shadow::enter(self.context, &mut self.code, self.context.survey.is_export[self.method], local);
        }
        if self.plan.selection.branches_if_null {
            self.open().op().block(BlockType::Empty);
        }
        steps.iter().try_for_each(|&step| self.step(step))?;
        if self.plan.selection.branches_if_null {
            self.close();
            self.throw(Fault::NullPointer, None)?;
        } else if self.is_reachable {
            self.code.op().unreachable();
        } else if self.ends_in_return(steps) {
            // The function's `end` returns too.
            self.code.bytes.pop();
        }
        Ok(())
    }

    fn step(&mut self, step: Step) -> Result<(), Bug> {
        let function = self.plan.function;
        match step {
            Step::Open(Label::Before(block)) => {
                let exception = function.is_landing(block).then(|| self.context.val_type(Type::OBJECT)).transpose()?;
                self.open().op().block(exception.map_or(BlockType::Empty, BlockType::Result));
                self.label_depths[block][0] = Some(self.depth);
            }
            Step::Open(Label::Loop(block)) => {
                self.open().op().loop_(BlockType::Empty);
                self.label_depths[block][1] = Some(self.depth);
            }
            Step::Close(Label::Before(block)) if function.is_landing(block) => self.land(block),
            Step::Close(_) | Step::EndIf => self.close(),
            Step::Code(block) => self.block(block)?,
            Step::Moves(block, edge) => self.moves(block, edge)?,
            Step::Jump(label) => {
                let depth = self.depth_of(label)?;
                self.code.op().br(depth);
                self.is_reachable = false;
            }
            Step::JumpIf(block, edge, label) => {
                self.condition_for(block, edge);
                let depth = self.depth_of(label)?;
                self.code.op().br_if(depth);
            }
            Step::If(block, edge) => {
                self.condition_for(block, edge);
                self.open().op().if_(BlockType::Empty);
            }
            Step::Else => {
                self.code.op().else_();
                self.is_reachable = true;
            }
        }
        Ok(())
    }

    /// Counts the Wasm block that the caller is about to open.
    fn open(&mut self) -> &mut Code<S> {
        self.depth += 1;
        &mut self.code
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

    /// The relative depth with which a branch reaches `label` from here.
    pub(super) fn depth_of(&self, label: Label) -> Result<u32, Bug> {
        let inside = match label {
            Label::Before(block) => self.label_depths[block][0],
            Label::Loop(block) => self.label_depths[block][1],
        };
        inside.and_then(|inside| self.depth.checked_sub(inside)).ok_or_else(|| bug!("the label {label:?} is not open"))
    }

    /// Turns the branch condition on the stack into one that holds if the block takes `edge`, and adds a branch hint.
    fn condition_for(&mut self, block: Block, edge: usize) {
        let function = self.plan.function;
        if edge == 1 && function[block].exit.arg.is_some_and(|value| self.negated[value].is_none()) {
            self.code.op().i32_eqz();
        }
        let rare = function[block].exit.edges.iter().rposition(|edge| function[edge.target].is_rare);
        if let Some(rare) = rare.filter(|_| self.plan.selection.heats[block] != Heat::Cold) {
            self.code.relocation(Relocation::Hint(rare != edge));
        }
    }

    fn ends_in_return(&self, steps: &[Step]) -> bool {
        matches!(steps.last(), Some(&Step::Code(block))
            if self.plan.function[block].exit.kind == ExitKind::Return && self.tail_call(block).is_none())
    }

    fn block(&mut self, block: Block) -> Result<(), Bug> {
        let Plan { function, cfg, schedule, .. } = self.plan;
        let landing = cfg.landing(block).map(Label::Before);
        if let Some(landing) = landing {
            let catch = Catch::One { tag: TAG, label: self.depth_of(landing)? };
            self.open().op().try_table(BlockType::Empty, [catch]);
        }
        (self.is_reachable, self.is_guarded) = (true, landing.is_some());
        self.test_link(block)?;
        let (data, entries) = (&function[block], &schedule.blocks[block]);
        let tail_call = self.tail_call(block);
        for (&value, entry) in data.insts.iter().zip(entries).skip(function.is_landing(block).into()) {
            self.push_operands(entry, block)?;
            if let Some((_, callee)) = tail_call.filter(|&(call, _)| call == value) {
                self.shadow_local.into_iter().for_each(|local| shadow::leave(&mut self.code, local));
                self.mark_site(self.call_from(&function[value], callee));
                self.code.relocation(Relocation::ReturnCall(Callee::Method(callee)));
                self.is_reachable = false;
                return Ok(());
            }
            if self.context.options.lines {
                self.code
                    .relocation(Relocation::Mark(self.context.program.traced_position(function, &function[value])));
            }
            self.instruction(value, block)?;
            self.dispose_of_result(value, entry);
        }
        self.clear_stale_locals(block)?;
        // A `throw` must lie inside the `try_table`, and a branch outside it.
        let exit_is_guarded = data.exit.edges.is_empty();
        if landing.is_some() && !exit_is_guarded {
            self.close();
        }
        self.push_operands(&entries[data.insts.len()], block)?;
        self.exit(block, landing)?;
        if landing.is_some() && exit_is_guarded {
            self.close();
            self.code.op().unreachable();
            self.is_reachable = false;
        }
        Ok(())
    }

    fn push_operands(&mut self, entry: &Entry, block: Block) -> Result<(), Bug> {
        entry.pushes.iter().rev().try_for_each(|&operand| self.push(operand, block))
    }

    /// Stores the result that the code for `value` has left on the stack, keeps it there, does both, or drops it.
    fn dispose_of_result(&mut self, value: Value, entry: &Entry) {
        let Plan { function, locals, .. } = self.plan;
        match (locals.of[value], entry.is_kept) {
            (Some(local), true) => _ = self.code.op().local_tee(local),
            (Some(local), false) => _ = self.code.op().local_set(local),
            (None, false) if function[value].ty != Type::Void => _ = self.code.op().drop(),
            (None, _) => {}
        }
    }

    fn tail_call(&self, block: Block) -> Option<(Value, MethodId)> {
        tail_call(self.context.program, self.method, self.plan, block)
    }

    fn exit(&mut self, block: Block, landing: Option<Label>) -> Result<(), Bug> {
        let exit = &self.plan.function[block].exit;
        match &exit.kind {
            ExitKind::Jump | ExitKind::Branch | ExitKind::Try => return Ok(()),
            ExitKind::Return => _ = self.code.op().return_(),
            ExitKind::Unreachable => _ = self.code.op().unreachable(),
            ExitKind::Throw => match landing.map(|landing| self.depth_of(landing)).transpose()? {
                Some(depth) => _ = self.code.op().br(depth),
                None => _ = self.code.op().throw(TAG),
            },
            ExitKind::Switch(switch) => self.switch(block, switch)?,
        }
        self.is_reachable = false;
        Ok(())
    }

    fn switch(&mut self, block: Block, switch: &Switch) -> Result<(), Bug> {
        let Plan { function, cfg, locals, .. } = self.plan;
        let exit = &function[block].exit;
        let selector = exit.arg.ok_or_else(|| bug!("the switch of {block} has no operand"))?;
        let depth = |edge: usize| self.depth_of(label(cfg, block, exit.edges[edge].target));
        if let Some(value) = function.as_constant(selector).and_then(|constant| constant.int()) {
            let depth = depth(switch.edge(value))?;
            self.code.op().br(depth);
            return Ok(());
        }
        let intervals = switch.intervals().iter().map(|&(start, edge)| Ok((start, depth(edge as usize)?)));
        let intervals = intervals.collect::<Result<Vec<_>, Bug>>()?;
        let sparseness = sparseness(intervals.len(), self.context.options.compact);
        SwitchEncoder { op: self.code.op(), local: locals.holding(selector)?, sparseness }.emit(&intervals, 0);
        Ok(())
    }

    /// Sets the parameters of the edge's target. All arguments are pushed first, which makes the moves parallel.
    fn moves(&mut self, block: Block, edge: usize) -> Result<(), Bug> {
        let Plan { function, schedule, locals, .. } = self.plan;
        let (edge, stacked) = (&function[block].exit.edges[edge], &schedule.jump_operands[block]);
        let moves = || locals.moves(edge, function).filter(|(index, _)| !stacked.contains(index));
        moves().try_for_each(|(index, _)| self.push(edge.args[index], block))?;
        let below = stacked.iter().filter_map(|&index| locals.of[function[edge.target].params[index]]);
        moves().rev().map(|(_, local)| local).chain(below).for_each(|local| _ = self.code.op().local_set(local));
        Ok(())
    }
}
