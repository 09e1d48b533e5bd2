//! Prints the blocks of a function.

use cranelift_entity::SecondaryMap;

use super::labels::{Labels, Ordinals, comma_separated};
use super::literals::{print_constant, print_name};
use super::syntax::Syntax;
use crate::{Block, Edge, Exit, ExitKind, Function, Inst, MethodId, Origin, Position, Type, Value};

pub struct BodyPrinter<'a> {
    labels: &'a Labels,
    function: &'a Function,
    shows_positions: bool,
    /// The values that are printed by name and not by number.
    names: SecondaryMap<Value, Option<String>>,
}

impl<'a> BodyPrinter<'a> {
    /// A printer that shows every value by its number.
    pub fn new(labels: &'a Labels, function: &'a Function, shows_positions: bool) -> Self {
        BodyPrinter { labels, function, shows_positions, names: SecondaryMap::new() }
    }

    pub fn with_names(mut self) -> Self {
        let mut ordinals = Ordinals::default();
        for value in self.function.values.keys() {
            self.names[value] = self.function.names.get(&value).map(|name| ordinals.unique(print_name(name)));
        }
        self
    }

    /// The entry's label may be left out if the method's header shows its parameters.
    pub fn blocks(&self, labels_entry: bool) -> String {
        let mut text = String::new();
        for (block, data) in self.function.blocks.iter() {
            if labels_entry || block != Block::ENTRY {
                text += &format!("{block}{}{}:\n", parenthesized(self.params(block)), flag(data.is_rare, "rare"));
            }
            text.extend(data.insts.iter().map(|&value| format!("    {}\n", self.inst(value))));
            text += &format!("    {}\n", self.exit(&data.exit));
        }
        text
    }

    /// The table of positions, without the first if that is what every new function of `method` has.
    pub fn origins(&self, method: MethodId) -> String {
        let is_default = |position, origin| (position, origin) == (Position::START, Origin::start_of(method));
        let shown =
            self.function.origins.iter().filter(|&(at, &origin)| self.shows_positions && !is_default(at, origin));
        let line = |(position, &Origin { method, line, offset, caller }): (Position, &Origin)| {
            let caller = caller.map(|caller| format!(" in {caller}")).unwrap_or_default();
            let offset = flag(offset != 0, &format!("offset {offset}"));
            format!("{position} = {} line {line}{offset}{caller}\n", self.labels.methods[method])
        };
        shown.map(line).collect()
    }

    pub fn params(&self, block: Block) -> String {
        let param = |&value: &Value| format!("{}{}", self.definition(value), self.position(value));
        comma_separated(self.function[block].params.iter().map(param))
    }

    fn inst(&self, value: Value) -> String {
        let Inst { op, args, ty, position: _ } = &self.function[value];
        let is_defined = *ty != Type::Void || self.names[value].is_some();
        let result = if is_defined { format!("{} = ", self.definition(value)) } else { String::new() };
        format!("{result}{}{}", with_operands(op.print(self.labels), self.values(args)), self.position(value))
    }

    fn exit(&self, Exit { kind, arg, edges }: &Exit) -> String {
        let name = match kind {
            ExitKind::Switch(switch) => {
                let interval = |&(start, edge): &(i32, u32)| match start {
                    i32::MIN => format!("min: {edge}"),
                    _ => format!("{start}: {edge}"),
                };
                format!("Switch[{}]", comma_separated(switch.intervals().iter().map(interval)))
            }
            _ => format!("{kind:?}"),
        };
        let edge = |Edge { target, args }: &Edge| format!("{target}{}", parenthesized(self.values(args)));
        with_operands(name, comma_separated(arg.iter().map(|&arg| self.value(arg)).chain(edges.iter().map(edge))))
    }

    fn definition(&self, value: Value) -> String {
        format!("{}: {}", self.value(value), self.labels.ty(self.function[value].ty))
    }

    fn position(&self, value: Value) -> String {
        let position = self.function[value].position;
        flag(self.shows_positions && position != Position::START, &position.to_string())
    }

    fn values(&self, values: &[Value]) -> String {
        comma_separated(values.iter().map(|&value| self.value(value)))
    }

    fn value(&self, value: Value) -> String {
        let label = || self.names[value].clone().unwrap_or_else(|| value.to_string());
        self.function.as_constant(value).map_or_else(label, print_constant)
    }
}

/// A space and the word if the flag is set, or else nothing.
pub fn flag(is_set: bool, word: &str) -> String {
    if is_set { format!(" {word}") } else { String::new() }
}

fn parenthesized(list: String) -> String {
    if list.is_empty() { list } else { format!("({list})") }
}

fn with_operands(name: String, operands: String) -> String {
    name + &flag(!operands.is_empty(), &operands)
}
