//! Gives values canonical numbers, so that functions with the same code compare equal and print the same.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::{Function, Op, Type, Value};

impl Function {
    /// Numbers the values in the order of the blocks: first results, then instructions without one, then constants.
    /// Drops the values that no block mentions, and the names of constants, which no output shows.
    pub fn renumber(&mut self) {
        let defined = self.blocks.keys().flat_map(|block| self.defined_in(block));
        let (results, effects): (Vec<Value>, Vec<Value>) = defined.partition(|&value| self[value].ty != Type::Void);
        let mut values = PrimaryMap::new();
        let mut numbers: SecondaryMap<Value, Option<Value>> = SecondaryMap::new();
        for value in results.into_iter().chain(effects).chain(self.uses()) {
            numbers[value].get_or_insert_with(|| values.push(self[value].clone()));
        }
        self.values = values;
        let rename = |value: &mut Value| *value = numbers[*value].unwrap_or(*value);
        self.values.values_mut().flat_map(|inst| &mut inst.args).for_each(rename);
        for block in self.blocks.values_mut() {
            block.params.iter_mut().chain(&mut block.insts).chain(block.exit.uses_mut()).for_each(rename);
        }
        self.constants.retain(|_, value| numbers[*value].is_some());
        self.constants.values_mut().for_each(rename);
        let names = std::mem::take(&mut self.names).into_iter().filter_map(|(old, name)| Some((numbers[old]?, name)));
        self.names = names.filter(|&(value, _)| !matches!(self[value].op, Op::Const(_))).collect();
    }
}
