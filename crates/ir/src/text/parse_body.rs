//! Parses the parameters and blocks of a method.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use super::literals::is_value_number;
use super::reader::{Reader, Scope};
use super::syntax::Syntax;
use super::tokens::{LINE_END, Result, Token, TokenKind};
use crate::{
    Block, Edge, Exit, ExitKind, Function, Heap, Inst, MethodId, Op, Origin, Position, Switch, Type, Value, Values,
};

#[derive(PartialEq, Eq, Hash)]
enum ValueLabel {
    /// Such as `v3`. The digits only tell values apart.
    Number(String),
    /// A name that the function keeps, with its ordinal.
    Name(String, u32),
}

pub struct BodyParser<'p, 't> {
    pub reader: &'p mut Reader<'t>,
    heap: &'p Heap,
    function: Function,
    blocks: Scope<String, Block>,
    values: FxHashMap<ValueLabel, Value>,
    /// The first use of each value that is not defined yet.
    undefined: SecondaryMap<Value, Option<Token<'t>>>,
    /// The greatest position that an instruction refers to.
    last_position: Option<(Position, Token<'t>)>,
}

impl<'p, 't> BodyParser<'p, 't> {
    pub fn new(reader: &'p mut Reader<'t>, heap: &'p Heap, method: MethodId) -> Self {
        BodyParser {
            reader,
            heap,
            function: Function::new(method, &[]),
            blocks: Scope::new("block"),
            values: FxHashMap::default(),
            undefined: SecondaryMap::new(),
            last_position: None,
        }
    }

    /// Parses a method's list of parameters: only their types, or the entry block's parameters with their labels.
    pub fn signature(&mut self) -> Result<Vec<Type>> {
        self.reader.tokens.expect("(")?;
        if self.is_at_definition() {
            self.params(Block::ENTRY)?;
            return Ok(self.function.params().iter().map(|&param| self.function[param].ty).collect());
        }
        let mut types = Vec::new();
        while self.reader.tokens.has_item(")", types.is_empty())? {
            types.push(self.reader.ty()?);
        }
        Ok(types)
    }

    /// Parses the lines after `{`, and the `}`.
    pub fn body(mut self) -> Result<Function> {
        self.reader.tokens.expect(LINE_END)?;
        let labels_entry = self.declare_blocks()?;
        for block in self.function.blocks.keys() {
            if labels_entry || block != Block::ENTRY {
                self.label(block)?;
            }
            self.function.blocks[block].exit = loop {
                match self.exit()? {
                    Some(exit) => break exit,
                    None => self.inst(block)?,
                }
            };
            self.reader.tokens.expect(LINE_END)?;
        }
        while self.reader.tokens.peek().is("@") {
            self.origin()?;
        }
        self.reader.tokens.expect("}")?;
        if let Some(place) = self.undefined.values().flatten().next() {
            return Err(place.error("this value is never defined"));
        }
        if let Some((_, place)) = self.last_position.filter(|&(last, _)| !self.function.origins.is_valid(last)) {
            return Err(place.error("this position is not in the method's table"));
        }
        self.function.renumber();
        Ok(self.function)
    }

    /// Makes a block for each label ahead, so that edges can lead forwards. Returns whether the entry has a label.
    fn declare_blocks(&mut self) -> Result<bool> {
        let (start, mut labels_entry) = (self.reader.tokens.at, false);
        while !self.reader.tokens.peek().is("}") && !self.reader.tokens.is_at_end() {
            let (is_first, label) = (self.reader.tokens.at == start, self.reader.place());
            if self.reader.tokens.skip_line().is(":") {
                if is_first && !self.function.params().is_empty() {
                    return Err(label.error("the entry block takes no label, as the header names its parameters"));
                }
                labels_entry |= is_first;
                let block = if is_first { Block::ENTRY } else { self.function.add_block() };
                self.blocks.declare(label.text.to_string(), block, &label)?;
            }
        }
        self.reader.tokens.at = start;
        Ok(labels_entry)
    }

    fn label(&mut self, block: Block) -> Result<()> {
        let label = self.reader.tokens.advance();
        if self.blocks.get(&label.text.to_string()) != Some(block) {
            return Err(label.unexpected("a label, as the block has ended"));
        }
        if self.reader.tokens.eat("(") {
            self.params(block)?;
        }
        self.function.blocks[block].is_rare = self.reader.tokens.eat("rare");
        self.reader.tokens.expect(":")?;
        self.reader.tokens.expect(LINE_END)
    }

    fn params(&mut self, block: Block) -> Result<()> {
        while self.reader.tokens.has_item(")", self.function[block].params.is_empty())? {
            let (param, ty) = self.definition()?;
            self.function.values[param] = Inst { op: Op::Param, args: Values::new(), ty, position: self.position()? };
            self.function.blocks[block].params.push(param);
        }
        Ok(())
    }

    fn inst(&mut self, block: Block) -> Result<()> {
        let (value, ty) = if self.is_at_definition() {
            let definition = self.definition()?;
            self.reader.tokens.expect("=")?;
            definition
        } else {
            (self.placeholder(), Type::Void)
        };
        let (op, mut args) = (Op::parse(self.reader)?, Values::new());
        if !self.reader.tokens.peek().is(LINE_END) && !self.reader.tokens.peek().is("@") {
            args.push(self.operand()?);
            while self.reader.tokens.eat(",") {
                args.push(self.operand()?);
            }
        }
        self.function.values[value] = Inst { op, args, ty, position: self.position()? };
        self.function.blocks[block].insts.push(value);
        self.reader.tokens.expect(LINE_END)
    }

    /// `None` if the line is no exit.
    fn exit(&mut self) -> Result<Option<Exit>> {
        let exit = if self.is_at_definition() {
            return Ok(None);
        } else if self.reader.tokens.eat("Jump") {
            Exit::jump(self.edge()?)
        } else if self.reader.tokens.eat("Branch") {
            Exit::branch(self.operand()?, self.next_edge()?, self.next_edge()?)
        } else if self.reader.tokens.eat("Switch") {
            let (switch, value, mut edges) = (self.intervals()?, self.operand()?, Vec::new());
            while self.reader.tokens.peek().is(",") {
                edges.push(self.next_edge()?);
            }
            Exit::switch(value, switch, edges)
        } else if self.reader.tokens.eat("Try") {
            Exit { kind: ExitKind::Try, arg: None, edges: [self.edge()?, self.next_edge()?].into() }
        } else if self.reader.tokens.eat("Return") {
            Exit::ret(if self.reader.tokens.peek().is(LINE_END) { None } else { Some(self.operand()?) })
        } else if self.reader.tokens.eat("Throw") {
            Exit::throw(self.operand()?)
        } else if self.reader.tokens.eat("Unreachable") {
            Exit::default()
        } else {
            return Ok(None);
        };
        Ok(Some(exit))
    }

    fn intervals(&mut self) -> Result<Switch> {
        let tokens = &mut self.reader.tokens;
        ["[", "min", ":"].into_iter().try_for_each(|text| tokens.expect(text))?;
        let (mut start, mut intervals) = (i32::MIN, vec![(i32::MIN, tokens.integer()?)]);
        while tokens.has_item("]", false)? {
            let (place, previous) = (tokens.peek().clone(), start);
            start = tokens.integer()?;
            if start <= previous {
                return Err(place.error("the intervals of a switch must ascend"));
            }
            tokens.expect(":")?;
            intervals.push((start, tokens.integer()?));
        }
        Ok(Switch::new(intervals))
    }

    fn next_edge(&mut self) -> Result<Edge> {
        self.reader.tokens.expect(",")?;
        self.edge()
    }

    fn edge(&mut self) -> Result<Edge> {
        let label = self.reader.tokens.name("a block")?;
        let mut edge = Edge::from(self.blocks.resolve(&label.text.to_string(), &label)?);
        if self.reader.tokens.eat("(") {
            while self.reader.tokens.has_item(")", edge.args.is_empty())? {
                edge.args.push(self.operand()?);
            }
        }
        Ok(edge)
    }

    /// Whether `label:` comes next.
    fn is_at_definition(&self) -> bool {
        let tokens = &self.reader.tokens;
        tokens.ahead(if tokens.ahead(1).is("#") { 3 } else { 1 }).is(":")
            && matches!(tokens.peek().kind, TokenKind::Word | TokenKind::String)
    }

    fn definition(&mut self) -> Result<(Value, Type)> {
        let (place, value) = (self.reader.place(), self.value()?);
        self.undefined[value].take().ok_or_else(|| place.error("this value is defined twice"))?;
        self.reader.tokens.expect(":")?;
        Ok((value, self.reader.ty()?))
    }

    fn operand(&mut self) -> Result<Value> {
        if self.reader.is_at_constant() {
            Ok(self.function.constant(self.reader.constant()?, self.heap))
        } else {
            self.value()
        }
    }

    fn value(&mut self) -> Result<Value> {
        let token = self.reader.tokens.name("a value")?;
        let label = match token.kind {
            TokenKind::Word if is_value_number(&token.text) => ValueLabel::Number(token.text.to_string()),
            _ => ValueLabel::Name(token.text.to_string(), self.reader.tokens.ordinal()?),
        };
        if let Some(&value) = self.values.get(&label) {
            return Ok(value);
        }
        let value = self.placeholder();
        if let ValueLabel::Name(name, _) = &label {
            self.function.names.insert(value, name.as_str().into());
        }
        self.values.insert(label, value);
        self.undefined[value] = Some(token);
        Ok(value)
    }

    /// A value whose instruction is filled in at its definition.
    fn placeholder(&mut self) -> Value {
        self.function.add_inst(Op::Param, &[], Type::Void, Position::START)
    }

    /// Parses `@N` if that comes next.
    fn position(&mut self) -> Result<Position> {
        let place = self.reader.place();
        if !self.reader.tokens.eat("@") {
            return Ok(Position::START);
        }
        // The greatest index is reserved, and no table is that long.
        let position = Position::from_u32(self.reader.tokens.integer::<u32>()?.min(u32::MAX - 1));
        if self.last_position.as_ref().is_none_or(|&(last, _)| last < position) {
            self.last_position = Some((position, place));
        }
        Ok(position)
    }

    /// Parses a line of the table of positions.
    fn origin(&mut self) -> Result<()> {
        let (place, position) = (self.reader.place(), self.position()?);
        self.reader.tokens.expect("=")?;
        let method = self.reader.method()?;
        self.reader.tokens.expect("line")?;
        let line = self.reader.tokens.integer()?;
        let offset = if self.reader.tokens.eat("offset") { self.reader.tokens.integer()? } else { 0 };
        let caller = if self.reader.tokens.eat("in") { Some(self.position()?) } else { None };
        let (origins, origin) = (&mut self.function.origins, Origin { method, line, offset, caller });
        match position {
            _ if caller >= Some(position) => return Err(place.error("a position's caller must come before it")),
            Position::START => origins[position] = origin,
            _ if position.index() == origins.len() => _ = origins.push(origin),
            _ => return Err(place.unexpected(&format!("`{}`", origins.next_key()))),
        }
        self.reader.tokens.expect(LINE_END)
    }
}
