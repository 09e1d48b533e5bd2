//! Replaces a call by the body of the function that it calls.

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::{Block, Edge, Exit, ExitKind, Function, Op, Origin, Position, Program, Type, Value, Values};

impl Function {
    /// Inlines `callee` at instruction `index` of `block`, whose exceptions go to `landing`.
    ///
    /// The instructions before the call keep their indices, so several calls can be inlined from last to first.
    pub fn inline(&mut self, block: Block, index: usize, landing: Option<Block>, callee: &Function, program: &Program) {
        let call = self[block].insts[index];
        let (args, position) = (self[call].args.clone(), self[call].position);
        let rest = self.open(block, index, landing);
        let args =
            args.iter().zip(callee.params()).map(|(&arg, &param)| self.narrow(block, arg, callee[param].ty, program));
        let args: Values = args.collect();
        let entry = self.import(callee, position);
        self.blocks[block].exit = Exit::jump(Edge { target: entry, args });

        let mut is_guarded: SecondaryMap<Block, bool> = SecondaryMap::new();
        let copies = || (entry.index()..).take(callee.blocks.len()).map(Block::new);
        for copy in copies() {
            let exit = &self[copy].exit;
            match exit.kind {
                ExitKind::Try => is_guarded[exit.edges[0].target] = true,
                ExitKind::Return => {
                    let result = exit.arg.filter(|_| !self[rest].params.is_empty());
                    let result = result.map(|result| self.narrow(copy, result, self[call].ty, program));
                    self.blocks[copy].exit = Exit::jump(Edge::new(rest, result.as_slice()));
                }
                _ => {}
            }
        }
        if let Some(landing) = landing {
            for copy in copies().filter(|&copy| !is_guarded[copy]) {
                if self.may_throw(copy) {
                    self.guard(copy, landing);
                }
            }
        }
    }

    /// Splits `block` at instruction `index`, which is removed, and returns the block with the instructions after it.
    /// The removed instruction's result, if any, becomes that block's parameter. The caller must give `block` a new
    /// exit.
    pub fn open(&mut self, block: Block, index: usize, landing: Option<Block>) -> Block {
        let rest = self.split(block, index + 1);
        let value = self.blocks[block].insts.remove(index);
        if self[value].ty != Type::Void {
            self.values[value].op = Op::Param;
            self.values[value].args.clear();
            self.blocks[rest].params.push(value);
        }
        if let Some(landing) = landing {
            self.guard(rest, landing);
        }
        rest
    }

    /// Returns `value`, or a `Narrow` of it at the end of `block` if `ty` has a more precise class.
    fn narrow(&mut self, block: Block, value: Value, ty: Type, program: &Program) -> Value {
        let value = self.resolve(value);
        match (self[value].ty, ty) {
            (Type::Ref(have), Type::Ref(want)) if !have.exact && !program.is_subtype(have.class, want.class) => {
                self.append(block, Op::Narrow, &[value], ty, self[value].position)
            }
            _ => value,
        }
    }

    /// Copies all of `callee` into this function, and returns the copy of its entry block.
    fn import(&mut self, callee: &Function, call: Position) -> Block {
        let (first_block, first_origin) = (self.blocks.len(), self.origins.len());
        let moved = |position: Position| Position::new(first_origin + position.index());
        for origin in callee.origins.values() {
            self.origins.push(Origin { caller: Some(origin.caller.map_or(call, moved)), ..*origin });
        }
        let first_value = self.values.len();
        let copies: Vec<Value> = (callee.values.values())
            .map(|inst| match inst.op {
                Op::Const(constant) => self.typed_constant(constant, inst.ty),
                op => self.add_inst(op, &inst.args, inst.ty, moved(inst.position)),
            })
            .collect();
        let rename = |value: &mut Value| *value = copies[value.index()];
        self.values.values_mut().skip(first_value).flat_map(|inst| &mut inst.args).for_each(rename);
        self.names.extend(callee.names.iter().map(|(value, name)| (copies[value.index()], name.clone())));
        for mut data in callee.blocks.values().cloned() {
            data.params.iter_mut().chain(&mut data.insts).chain(data.exit.uses_mut()).for_each(rename);
            data.exit.edges.iter_mut().for_each(|edge| edge.target = Block::new(first_block + edge.target.index()));
            self.blocks.push(data);
        }
        Block::new(first_block)
    }
}
