//! Inserts the `ref.cast`s that make a function well-typed for Wasm's validator, as few as possible.
//!
//! The IR often has a more precise type for a reference than its Wasm instruction gives: `array.get` gives any object.
//! Such a value is cast once, where it is defined, and only if some use needs it. Afterwards each value's type is
//! that of its Wasm local, and `Narrow` is `ref.cast`. Where size counts, a value that all its uses take as any object
//! gets that type, so that a function declares fewer kinds of local.

use cortado_ir::{
    Block, Cfg, ClassId, Exit, ExitKind, Function, Inst, Kind, MethodId, Op, Position, Reference, Type, Value,
};
use cranelift_entity::SecondaryMap;

use super::Gc;
use super::layout::{Slot, Struct};

pub fn insert_casts(gc: Gc<'_>, method: MethodId, function: &mut Function) {
    let method = &gc.program[method];
    for (param, &ty) in function.params().to_vec().into_iter().zip(&method.params) {
        function.values[param].ty = ty;
    }
    let order = Cfg::new(function).order;
    let mut inserter = Inserter {
        gc,
        function,
        result: method.result,
        wanted: SecondaryMap::new(),
        keeps_type: SecondaryMap::new(),
        casts: SecondaryMap::new(),
    };
    order.iter().for_each(|&block| inserter.note_demands(block));
    order.iter().for_each(|&block| inserter.rewrite(block));
}

struct Inserter<'a> {
    gc: Gc<'a>,
    function: &'a mut Function,
    result: Type,
    /// For each value, the most derived struct that any of its uses needs.
    wanted: SecondaryMap<Value, Struct>,
    /// The values with a use that takes any object, but has better code for a more precise type.
    keeps_type: SecondaryMap<Value, bool>,
    /// The value, cast at its definition, that replaces each original in its uses.
    casts: SecondaryMap<Value, Option<Value>>,
}

impl Inserter<'_> {
    /// The type that each use in the block's exit needs, in the order of `Exit::uses`.
    fn exit_types(&self, block: Block) -> Vec<Type> {
        let exit = &self.function[block].exit;
        let own = exit.arg.map(|_| if exit.kind == ExitKind::Return { self.result } else { Type::OBJECT });
        let params = exit.successors().flat_map(|target| &self.function[target].params);
        own.into_iter().chain(params.map(|&param| self.function[param].ty)).collect()
    }

    fn note_demands(&mut self, block: Block) {
        let exit_types = self.exit_types(block);
        let (gc, function) = (self.gc, &*self.function);
        let operands = function[block].insts.iter().map(|&value| &function[value]).flat_map(|inst| {
            inst.args.iter().enumerate().filter_map(move |(index, &arg)| Some((arg, operand_type(gc, inst, index)?)))
        });
        let arrays = function[block].insts.iter().filter_map(|&value| narrowed_array(gc, &function[value], function));
        for (value, ty) in operands.chain(arrays).chain(function[block].exit.uses().zip(exit_types)) {
            self.wanted[value] = self.wanted[value].max(gc.layout.struct_or_object(ty));
        }
        for inst in function[block].insts.iter().map(|&value| &function[value]) {
            if let Op::Narrow | Op::Clone | Op::GetClass = inst.op {
                self.keeps_type[inst.args[0]] = true;
            }
        }
    }

    fn rewrite(&mut self, block: Block) {
        for value in std::mem::take(&mut self.function.blocks[block].insts) {
            for index in 0..self.function[value].args.len() {
                let inst = &self.function[value];
                let ty = operand_type(self.gc, inst, index).unwrap_or(Type::OBJECT);
                self.function.values[value].args[index] = self.operand(block, inst.args[index], ty);
            }
            self.define(block, value);
        }
        let types = self.exit_types(block);
        let mut exit = std::mem::take(&mut self.function.blocks[block].exit);
        if exit.edges.len() > 1 {
            // A cast for one edge's argument may trap when another edge is taken, so it goes in a block on that edge.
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

    /// Puts `value` back in its block, with a cast after it if its uses need more than its Wasm instruction gives.
    fn define(&mut self, block: Block, value: Value) {
        let inst = &self.function[value];
        let (op, known) = (inst.op, inst.ty);
        if !known.is_reference() {
            return self.function.blocks[block].insts.push(value);
        }
        let given = result_type(self.gc, inst, self.function);
        let produced = if op == Op::Narrow {
            inst.args[0]
        } else {
            let is_widened = self.gc.options.compact
                && self.wanted[value] == Struct::OBJECT
                && !self.keeps_type[value]
                && !self.gc.layout.is_host_value(given);
            let class = given.reference().filter(|_| !is_widened).map_or(ClassId::OBJECT, |given| given.class);
            self.function.values[value].ty =
                Type::Ref(Reference { class, exact: false, nullable: !known.is_non_null() });
            self.function.blocks[block].insts.push(value);
            value
        };
        let needs_cast = !self.satisfies(given, self.wanted[value]) && self.satisfies(known, self.wanted[value]);
        self.casts[value] = Some(if needs_cast { self.cast(block, produced, known) } else { produced });
    }

    /// `value` as an operand of type `ty`, cast at the end of `block` if it has not been at its definition.
    fn operand(&mut self, block: Block, value: Value, ty: Type) -> Value {
        let value = self.casts[value].unwrap_or(value);
        match self.gc.layout.struct_for(ty) {
            Some(wanted) if !self.satisfies(self.function[value].ty, wanted) => self.cast(block, value, ty),
            _ => value,
        }
    }

    fn satisfies(&self, ty: Type, wanted: Struct) -> bool {
        let layout = self.gc.layout;
        layout.struct_for(ty).is_none_or(|have| layout.extends(have, wanted))
    }

    fn cast(&mut self, block: Block, value: Value, ty: Type) -> Value {
        if ty == Type::Null {
            return self.function.zero(ty);
        }
        self.function.append(block, Op::Narrow, &[value], ty, Position::START)
    }
}

/// The type that the Wasm code for `inst` needs as operand `index`, if it needs more than any object.
fn operand_type(gc: Gc<'_>, inst: &Inst, index: usize) -> Option<Type> {
    let Gc { program, layout, .. } = gc;
    match (inst.op, index) {
        (Op::GetField(field) | Op::SetField(field), 0) => Some(instance_of(program[field].class)),
        (Op::SetField(field), 1) | (Op::SetStatic(field), 0) => Some(program[field].ty),
        (Op::Construct(class), _) => match layout.shape(layout.struct_of(class)).slots[index] {
            Slot::Field(field) => Some(program[field].ty),
            _ => None,
        },
        (Op::Elements(kind), 0) => Some(instance_of(ClassId::array_of(kind))),
        (Op::Call(method), _) => Some(program[method].params[index]),
        (Op::Select, 0 | 1) => Some(inst.ty),
        _ => None,
    }
}

/// The operand of a `Clone` or `GetClass` and its type, if it was narrowed to an array. These operations take any
/// object, but have faster code for an array's struct, so the cast is worth keeping.
fn narrowed_array(gc: Gc<'_>, inst: &Inst, function: &Function) -> Option<(Value, Type)> {
    let (Op::Clone | Op::GetClass, &[array]) = (inst.op, &inst.args[..]) else { return None };
    let Inst { op: Op::Narrow, ty, .. } = function[array] else { return None };
    let kind = gc.program[ty.reference()?.class].element_kind()?;
    (inst.op == Op::Clone || kind == Kind::Reference).then_some((array, ty))
}

/// The type that the Wasm code for `inst` gives, which may be less precise than the instruction's.
fn result_type(gc: Gc<'_>, inst: &Inst, function: &Function) -> Type {
    let Gc { program, layout, .. } = gc;
    match inst.op {
        Op::GetField(field) | Op::GetStatic(field) => program[field].ty,
        Op::Call(method) => program[method].result,
        Op::Caught | Op::GetClass | Op::GetElement(Kind::Reference) => Type::OBJECT,
        Op::New(class) | Op::Construct(class) => instance_of(class),
        Op::NewArray(kind) => instance_of(ClassId::array_of(kind)),
        Op::Narrow => function[inst.args[0]].ty,
        Op::Clone => instance_of(layout.shape(layout.struct_or_object(function[inst.args[0]].ty)).class),
        _ => inst.ty,
    }
}

fn instance_of(class: ClassId) -> Type {
    Type::Ref(Reference::subtype_of(class))
}
