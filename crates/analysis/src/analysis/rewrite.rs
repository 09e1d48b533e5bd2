//! Writes what the analysis found into the program: it cuts what cannot run, puts in constants and types, binds calls,
//! and drops the checks that cannot fail.

use std::rc::Rc;

use cortado_abi as abi;
use cortado_classfile::FieldFlags;
use cortado_image::objects;
use cortado_ir::{
    Binary, Block, ClassId, Condition, Constant, Dispatch, DispatchId, Exit, ExitKind, Function, Kind, MethodId, Op,
    Type, Value,
};
use cortado_universe::{Error, Universe};
use cranelift_entity::EntityRef;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Analysis;
use super::calls::Facts;
use crate::fact::Fact;
use crate::method_flow::MethodFlow;
use crate::supplier::Supplier;

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// Ends the analysis. The supplier's program then has the code of all reachable methods, and of no others.
    ///
    /// `clears_references` says whether the target's collector clears weak references.
    pub fn finish(mut self, clears_references: bool) -> Result<S, Error> {
        self.number_classes()?;
        self.list_locks();
        self.rewrite_fields();
        self.type_host_values();
        if clears_references && self.can_observe_deaths() {
            self.retain_unread_fields();
        }
        objects::forget_string_hashes(self.supplier.universe_mut())?;
        let mut dispatches = FxHashMap::default();
        for method in std::mem::take(&mut self.reached) {
            self.rewrite_method(method, &mut dispatches)?;
        }
        let functions = self.supplier.program_mut().methods.values_mut().filter_map(|method| method.body.as_mut());
        functions.collect::<Vec<_>>().into_par_iter().for_each(Function::clean);

        self.root_stack_limit();
        Ok(self.supplier)
    }

    fn rewrite_fields(&mut self) {
        let Universe { program, fields, has_threads, .. } = self.supplier.universe_mut();
        for (field, info) in fields.iter() {
            let state = &self.heap.fields[field];
            if program[field].is_read {
                program.fields[field].ty = self.sets.type_of(program, state.all, program[field].ty);
            }
            // The method that allocates an object may publish it to another thread, and store to it afterwards.
            let may_race = *has_threads && state.is_stored && !info.flags.contains(FieldFlags::FINAL);
            program.fields[field].is_mutable = state.updates != Fact::Never || may_race;
        }
    }

    /// Whether the program has weak or phantom references. Those of `ThreadLocal`s are cleared unobservably.
    fn can_observe_deaths(&self) -> bool {
        let universe = self.supplier.universe();
        let references = [abi::weak_reference::CLASS, abi::phantom_reference::CLASS].map(|name| universe.loaded(name));
        let mut instances = references.into_iter().flatten().flat_map(|class| &self.heap.classes[class].instances);
        instances.any(|&class| &*universe.program[class].name != abi::thread_local_entry::CLASS)
    }

    /// Has a field that nothing reads still keep its object alive (JLS 12.6.1).
    fn retain_unread_fields(&mut self) {
        for (id, field) in self.supplier.program_mut().fields.iter_mut() {
            if matches!(self.heap.fields[id].all, Fact::Objects { .. }) {
                field.is_retaining = true;
                // What an unread field holds at build time is not part of the module.
                field.value = if field.is_read { field.value } else { Constant::Null };
            }
        }
    }

    /// Gives a method its final types, and code that has yet to be cleaned.
    fn rewrite_method(
        &mut self,
        method: MethodId,
        dispatches: &mut FxHashMap<Dispatch, DispatchId>,
    ) -> Result<(), Error> {
        let Some(state) = self.methods[method].take() else { return Ok(()) };
        let MethodFlow { function, facts, blocks, result, .. } = *state;
        self.supplier.release_body(method);
        let mut rewriter = Rewriter { analysis: self, function: Rc::unwrap_or_clone(function), facts, dispatches };
        let params = rewriter.rewrite_params();
        for (block, state) in blocks.iter().enumerate().filter(|(_, state)| state.is_reached) {
            rewriter.rewrite_block(Block::new(block), state.progress as usize)?;
        }
        let (body, program) = (Some(rewriter.function), self.supplier.program_mut());
        let result = self.sets.type_of(program, result, program[method].result);
        let method = &mut program.methods[method];
        (method.params, method.result, method.body) = (params, result, body);
        Ok(())
    }
}

struct Rewriter<'r, S> {
    analysis: &'r mut Analysis<S>,
    function: Function,
    facts: Vec<Fact>,
    dispatches: &'r mut FxHashMap<Dispatch, DispatchId>,
}

impl<'a, S: Supplier<'a>> Rewriter<'_, S> {
    /// Refines the types of the parameters, and returns them.
    fn rewrite_params(&mut self) -> Vec<Type> {
        for index in 0..self.function.params().len() {
            let param = self.function.params()[index];
            self.refine(param);
            // A constant takes the parameter's uses, but callers still pass it.
            if self.function[param].op == Op::Alias {
                let ty = self.function[self.function.resolve(param)].ty;
                let ty = if ty == Type::Null { Type::OBJECT } else { ty };
                let unused = self.function.add_inst(Op::Param, &[], ty, self.function[param].position);
                self.function.blocks[Block::ENTRY].params[index] = unused;
            }
        }
        self.function.params().iter().map(|&param| self.function[param].ty).collect()
    }

    /// Gives a value the type that its fact allows, or replaces it by its constant.
    fn refine(&mut self, value: Value) {
        let (fact, erased, program) =
            (self.facts[value.index()], self.function[value].ty, self.analysis.supplier.program());
        match fact.constant().filter(|_| !matches!(erased, Type::Elements(_) | Type::Void)) {
            Some(constant) => {
                let constant = self.function.constant(constant, &program.heap);
                self.function.replace(value, constant);
            }
            None => self.function.values[value].ty = self.analysis.sets.type_of(program, fact, erased),
        }
    }

    fn rewrite_block(&mut self, block: Block, progress: usize) -> Result<(), Error> {
        if block != Block::ENTRY {
            self.function[block].params.clone().into_iter().for_each(|param| self.refine(param));
        }
        let insts = std::mem::take(&mut self.function.blocks[block].insts);
        // The first instruction that cannot complete may still have to throw.
        let last = insts.get(progress).filter(|&&value| self.function[value].op.may_throw());
        for &value in insts[..progress].iter().chain(last) {
            self.rewrite_inst(block, value)?;
        }
        let exit = &mut self.function.blocks[block].exit;
        let decided = exit.arg.and_then(|arg| self.facts[arg.index()].constant()?.int());
        match (&exit.kind, decided) {
            _ if progress < insts.len() => *exit = Exit::default(),
            (ExitKind::Branch | ExitKind::Switch(_), Some(value)) => {
                *exit = Exit::jump(exit.edges[exit.taken(value)].clone())
            }
            _ => {}
        }
        Ok(())
    }

    fn rewrite_inst(&mut self, block: Block, value: Value) -> Result<(), Error> {
        let (op, args) = (self.function[value].op, self.function[value].args.clone());
        let facts: Facts = args.iter().map(|arg| self.facts[arg.index()]).collect();
        let is_known = self.facts[value.index()].constant().is_some();
        let universe = self.analysis.supplier.universe();
        let lowered = match op {
            Op::NullCheck | Op::BoundsCheck | Op::ZeroCheck | Op::SizeCheck => {
                (self.analysis.verdict(op, &facts) != Some(true)).then_some(op)
            }
            Op::StoreCheck | Op::Cast(_) => self.rewrite_type_check(block, value, &facts)?,
            Op::InstanceOf(class) if !is_known => Some(self.rewrite_instance_of(value, class, facts[0])?),
            Op::SetField(field) | Op::SetStatic(field) => {
                (universe.program[field].is_read || universe.program[field].is_retaining).then_some(op)
            }
            Op::Initialize(class) => universe.program[class].initializer.map(|_| op),
            Op::MonitorEnter | Op::MonitorExit if self.analysis.tracks_monitors => {
                Some(Op::Call(self.analysis.monitor_tracker(op)?))
            }
            Op::MonitorEnter | Op::MonitorExit => universe.has_threads.then_some(op),
            Op::Call(method) if self.analysis.folded(method, &facts)?.is_some() => None,
            Op::Call(method) => Some(self.rewrite_call(block, value, method)),
            Op::CallVirtual(selector) => self.rewrite_virtual_call(block, value, selector, &facts)?,
            Op::NewArray(kind) => {
                self.limit_array(block, value, kind, facts[0]);
                Some(op)
            }
            Op::ArrayLength if !is_known => {
                let kind = self.element_kind(facts[0]).unwrap_or(Kind::Reference);
                self.function.values[value].args[0] =
                    self.insert(block, value, Op::Elements(kind), &args, Type::Elements(kind));
                Some(Op::Length)
            }
            Op::Elements(Kind::Byte) | Op::GetElement(Kind::Byte) | Op::SetElement(Kind::Byte)
                if self.element_kind(facts[0]) == Some(Kind::Boolean) =>
            {
                Some(self.rewrite_for_booleans(block, value))
            }
            _ => Some(op),
        };
        if let Some(op) = lowered {
            self.function.values[value].op = op;
            // A constant replaces the result, but not the effect.
            if is_known && op.has_effect() && self.function[value].ty != Type::Void {
                let (args, ty) =
                    (self.function[value].args.clone(), if op.is_call() { Type::Void } else { Type::OBJECT });
                self.insert(block, value, op, &args, ty);
            } else {
                self.function.blocks[block].insts.push(value);
            }
        }
        if self.function[value].op != Op::Alias {
            self.refine(value);
        }
        Ok(())
    }

    /// Adds an instruction ahead of `user`, which has yet to be put back into its block.
    fn insert(&mut self, block: Block, user: Value, op: Op, args: &[Value], ty: Type) -> Value {
        self.function.append(block, op, args, ty, self.function[user].position)
    }

    fn limit_array(&mut self, block: Block, array: Value, kind: Kind, length: Fact) {
        let limit = super::limits::max_length(kind);
        let fits = length.constant().and_then(Constant::int).is_some_and(|length| length <= limit);
        if let Some(check) = self.analysis.array_check.filter(|_| !fits) {
            let args = [self.function[array].args[0], self.function.int(limit)];
            self.insert(block, array, Op::Call(check), &args, Type::Void);
        }
    }

    fn element_kind(&mut self, array: Fact) -> Option<Kind> {
        let program = self.analysis.supplier.program();
        let classes = self.analysis.sets.classes(program, array)?;
        program[self.analysis.sets.bound(program, classes)].element_kind()
    }

    fn rewrite_for_booleans(&mut self, block: Block, value: Value) -> Op {
        match self.function[value].op {
            Op::Elements(_) => {
                self.function.values[value].ty = Type::Elements(Kind::Boolean);
                Op::Elements(Kind::Boolean)
            }
            Op::GetElement(_) => Op::GetElement(Kind::Boolean),
            _ => {
                // `bastore` keeps only the lowest bit for a boolean array.
                let masked = [self.function[value].args[2], self.function.int(1)];
                self.function.values[value].args[2] =
                    self.insert(block, value, Op::Binary(Binary::And), &masked, Type::Int);
                Op::SetElement(Kind::Boolean)
            }
        }
    }

    fn rewrite_type_check(&mut self, block: Block, value: Value, facts: &[Fact]) -> Result<Option<Op>, Error> {
        let (op, args) = (self.function[value].op, self.function[value].args.clone());
        if self.analysis.verdict(op, facts) != Some(true) {
            let Some(method) = self.analysis.reference_array_check(op)? else { return Ok(Some(op)) };
            self.insert(block, value, Op::Call(method), &args, Type::Void);
        }
        self.function.values[value].args.truncate(1);
        Ok((op != Op::StoreCheck).then_some(Op::Narrow))
    }

    fn rewrite_instance_of(&mut self, value: Value, class: ClassId, fact: Fact) -> Result<Op, Error> {
        let op = Op::InstanceOf(class);
        let (op, second) = if self.analysis.sets.conforms(self.analysis.supplier.program(), fact, class) {
            (Op::Compare(Condition::Ne), Constant::Null)
        } else if let Some(method) = self.analysis.reference_array_check(op)? {
            (Op::Call(method), Constant::Object(self.analysis.supplier.mirror(class)?))
        } else {
            return Ok(op);
        };
        let second = self.function.constant(second, &self.analysis.supplier.program().heap);
        self.function.values[value].args.push(second);
        Ok(op)
    }

    /// Takes the result of a method that returns its parameter from the argument, whose type is more precise.
    fn rewrite_call(&mut self, block: Block, call: Value, method: MethodId) -> Op {
        let returns = self.facts[call.index()] != Fact::Never;
        let Some(&index) = self.analysis.passed_through.get(&method).filter(|_| returns) else {
            return Op::Call(method);
        };
        let args = self.function[call].args.clone();
        self.insert(block, call, Op::Call(method), &args, Type::Void);
        self.function.values[call].args = [args[index]].into_iter().collect();
        Op::Narrow
    }

    fn rewrite_virtual_call(
        &mut self,
        block: Block,
        call: Value,
        selector: DispatchId,
        facts: &[Fact],
    ) -> Result<Option<Op>, Error> {
        let universe = self.analysis.supplier.universe_mut();
        if let Fact::Constant(Constant::Object(receiver)) = facts[0] {
            let target = universe.select_for(receiver, universe.selectors[selector])?;
            return Ok(self.analysis.folded(target, facts)?.is_none().then(|| self.rewrite_call(block, call, target)));
        }
        let Some(receivers) = self.analysis.sets.classes(&universe.program, facts[0]) else { return Ok(None) };
        if self.analysis.may_lack_interface(receivers, selector) {
            let (interface, check) =
                (self.analysis.supplier.universe().selectors[selector].class, self.analysis.interface_check()?);
            let implements =
                self.insert(block, call, Op::InstanceOf(interface), &[self.function[call].args[0]], Type::Int);
            self.insert(block, call, Op::Call(check), &[implements], Type::Void);
        }
        let (groups, program) = (&self.analysis.groups, self.analysis.supplier.program_mut());
        let selections = groups.by_key.get(&(receivers, selector)).map_or(&[][..], |&id| &groups.groups[id].selections);
        let number = |class| program[program.numbered_as(class)].number;
        let mut targets: Vec<(u32, MethodId)> =
            selections.iter().filter_map(|&(class, target)| Some((number(class)?, target))).collect();
        targets.sort_unstable();
        targets.dedup();
        Ok(match targets[..] {
            [] => None,
            [(_, only), ..] if targets.iter().all(|&(_, target)| target == only) => Some(Op::Call(only)),
            _ => {
                let entry = self.dispatches.entry(Dispatch { targets });
                Some(Op::CallVirtual(*entry.or_insert_with_key(|dispatch| program.dispatches.push(dispatch.clone()))))
            }
        })
    }
}
