//! Makes a function well-typed for Wasm, with as few casts as it can.
//!
//! The IR often knows more of a reference than the Wasm instruction that produced it: an array load gives any object.
//! Such a value is cast once, where it is defined, and only if some use needs it. Afterwards each value's type is
//! that of its Wasm local, and `Narrow` is `ref.cast`.

use cortado_ir::{Block, Cfg, ClassId, Exit, ExitKind, Function, MethodId, Op, Position, Reference, Type, Value};
use cranelift_entity::SecondaryMap;

use crate::Context;
use crate::gc::Struct;

pub fn coerce(context: Context<'_>, method: MethodId, function: &mut Function) {
    let result = context.program[method].result;
    let mut coercer = Coercer { context, function, result, wanted: SecondaryMap::new(), casts: SecondaryMap::new() };
    let order = Cfg::new(coercer.function).order;
    order.iter().for_each(|&block| coercer.note_demands(block));
    order.iter().for_each(|&block| coercer.rewrite(block));
}

struct Coercer<'a> {
    context: Context<'a>,
    function: &'a mut Function,
    result: Type,
    /// The deepest struct that a use needs.
    wanted: SecondaryMap<Value, Struct>,
    /// What to use in place of a value.
    casts: SecondaryMap<Value, Option<Value>>,
}

impl Coercer<'_> {
    /// The type that each use in the block's exit needs, in the order of `Exit::uses`.
    fn exit_types(&self, block: Block) -> Vec<Type> {
        let exit = &self.function[block].exit;
        let own = exit.arg.map(|_| if exit.kind == ExitKind::Return { self.result } else { Type::OBJECT });
        let params = exit.successors().flat_map(|target| &self.function[target].params);
        own.into_iter().chain(params.map(|&param| self.function[param].ty)).collect()
    }

    fn note_demands(&mut self, block: Block) {
        let exit_types = self.exit_types(block);
        let (context, function) = (self.context, &*self.function);
        let operands = function[block].insts.iter().map(|&value| &function[value]).flat_map(|inst| {
            inst.args
                .iter()
                .enumerate()
                .filter_map(move |(index, &arg)| Some((arg, context.operand_type(inst, index)?)))
        });
        for (value, ty) in operands.chain(function[block].exit.uses().zip(exit_types)) {
            self.wanted[value] = self.wanted[value].max(context.layout.struct_for(ty).unwrap_or_default());
        }
    }

    fn rewrite(&mut self, block: Block) {
        for value in std::mem::take(&mut self.function.blocks[block].insts) {
            for index in 0..self.function[value].args.len() {
                let inst = &self.function[value];
                let ty = self.context.operand_type(inst, index).unwrap_or(Type::OBJECT);
                self.function.values[value].args[index] = self.operand(block, inst.args[index], ty);
            }
            self.define(block, value);
        }
        let types = self.exit_types(block);
        let mut exit = std::mem::take(&mut self.function.blocks[block].exit);
        if exit.edges.len() > 1 {
            // A cast that one edge needs may fail on the way to another.
            let mut types = types.into_iter().skip(1);
            exit.arg = exit.arg.map(|arg| self.casts[arg].unwrap_or(arg));
            for edge in exit.edges.iter_mut().filter(|edge| !edge.args.is_empty()) {
                let between = self.function.add_block();
                edge.args.iter_mut().zip(&mut types).for_each(|(arg, ty)| *arg = self.operand(between, *arg, ty));
                if !self.function[between].insts.is_empty() {
                    self.function.blocks[between].exit = Exit::jump(std::mem::replace(edge, between.into()));
                }
            }
        } else {
            exit.uses_mut().zip(types).for_each(|(arg, ty)| *arg = self.operand(block, *arg, ty));
        }
        self.function.blocks[block].exit = exit;
    }

    fn define(&mut self, block: Block, value: Value) {
        let inst = &self.function[value];
        let (op, known) = (inst.op, inst.ty);
        if !known.is_reference() {
            return self.function.blocks[block].insts.push(value);
        }
        let given = self.context.result_type(inst, self.function);
        let produced = if op == Op::Narrow {
            inst.args[0]
        } else {
            let class = given.reference().map_or(ClassId::OBJECT, |given| given.class);
            self.function.values[value].ty =
                Type::Ref(Reference { class, exact: false, nullable: !known.is_non_null() });
            self.function.blocks[block].insts.push(value);
            value
        };
        let needs_cast = !self.satisfies(given, self.wanted[value]) && self.satisfies(known, self.wanted[value]);
        self.casts[value] = Some(if needs_cast { self.cast(block, produced, known) } else { produced });
    }

    fn operand(&mut self, block: Block, value: Value, ty: Type) -> Value {
        let value = self.casts[value].unwrap_or(value);
        match self.context.layout.struct_for(ty) {
            Some(wanted) if !self.satisfies(self.function[value].ty, wanted) => self.cast(block, value, ty),
            _ => value,
        }
    }

    fn satisfies(&self, ty: Type, wanted: Struct) -> bool {
        let layout = self.context.layout;
        layout.struct_for(ty).is_none_or(|have| layout.extends(have, wanted))
    }

    fn cast(&mut self, block: Block, value: Value, ty: Type) -> Value {
        if ty == Type::Null {
            return self.function.zero(ty);
        }
        self.function.append(block, Op::Narrow, &[value], ty, Position::START)
    }
}
