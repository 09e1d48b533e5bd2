//! Verification by type checking (JVMS 4.10.1): one pass over the code, against the frames that the class declares.

use cortado_classfile::Instruction;

use crate::body::Body;
use crate::error::{reject, require};
use crate::lattice::{Name, Value};
use crate::step::{Machine, Observer, Rules, State};
use crate::symbols::Symbols;
use crate::table::Decoder;
use crate::{Change, Error, ErrorKind, Frame, Result, Slot, StackMapTable, Type, constraints};

pub(crate) fn check<'m>(symbols: &'m mut Symbols<'_>, body: &'m Body<'m>, observer: Observer<'m>) -> Result<()> {
    let caught = body.check_catch_types(symbols)?;
    body.check_variable_ranges(symbols)?;
    let mut machine = Machine::new(symbols, body, Rules::Checking, observer);
    let declared = read_frames(&mut machine)?;
    let mut checker = Checker { machine, declared: &declared, ahead: &declared, caught, is_reachable: true };
    let mut last = 0;
    for item in body.instructions() {
        let (offset, instruction) = item?;
        checker.instruction(offset, &instruction).map_err(|error| checker.machine.locate(error, offset))?;
        last = offset;
    }
    if checker.is_reachable {
        return Err(Error::new(ErrorKind::Verify, "execution runs off the end of the code").at(last));
    }
    Ok(())
}

struct Checker<'m, 'a, 'd> {
    machine: Machine<'m, 'a>,
    declared: &'d [(u16, State)],
    /// The declared frames that the pass has yet to reach.
    ahead: &'d [(u16, State)],
    /// By handler.
    caught: Vec<Value>,
    /// Whether the instruction before falls through.
    is_reachable: bool,
}

impl<'d> Checker<'_, '_, 'd> {
    #[inline]
    fn instruction(&mut self, offset: u32, instruction: &Instruction<'_>) -> Result<()> {
        match self.ahead.split_first() {
            Some(((at, state), rest)) if u32::from(*at) == offset => {
                if self.is_reachable {
                    self.check_edge("the instruction before", offset, state)?;
                }
                self.machine.enter(state)?;
                self.ahead = rest;
            }
            _ => require!(self.is_reachable, Verify, "it follows a jump, return or throw, but has no stack-map frame"),
        }
        constraints::check(self.machine.symbols, self.machine.body, offset, instruction)?;
        if self.machine.locals_changed || self.machine.body.starts_try(offset) {
            self.check_handlers(offset, self.machine.state.must_construct)?;
        }
        let must_construct = self.machine.state.must_construct;
        self.machine.step(offset, instruction)?;
        // A constructor may throw at any point, so its handlers see the object both ways.
        if self.machine.locals_changed && matches!(instruction, Instruction::Invoke(..)) {
            self.check_handlers(offset, must_construct)?;
            self.machine.locals_changed = true;
        }
        for target in instruction.targets() {
            self.check_edge("the jump", target, self.declared_at(target, "jump target")?)?;
        }
        self.is_reachable = instruction.falls_through();
        Ok(())
    }

    fn declared_at(&self, offset: u32, role: &str) -> Result<&'d State> {
        match self.declared.binary_search_by_key(&offset, |(at, _)| u32::from(*at)) {
            Ok(position) => Ok(&self.declared[position].1),
            Err(_) => reject!(Verify, "the {role} at offset {offset} has no stack-map frame"),
        }
    }

    fn check_edge(&mut self, source: &str, offset: u32, target: &State) -> Result<()> {
        let machine = &mut self.machine;
        machine.symbols.visit(target.frame.slot_count())?;
        if let Some(slot) = machine.symbols.lattice.first_mismatch(&machine.state.frame, &target.frame) {
            return Err(self.mismatch(source, offset, &self.machine.state.frame, target, slot));
        }
        check_construction(machine.state.must_construct, offset, target)
    }

    fn check_handlers(&mut self, offset: u32, must_construct: bool) -> Result<()> {
        self.machine.locals_changed = false;
        let handlers = &self.machine.body.code.handlers;
        self.machine.symbols.visit(handlers.len())?;
        for (entry, &caught) in handlers.iter().zip(&self.caught) {
            if !(u32::from(entry.start)..u32::from(entry.end)).contains(&offset) {
                continue;
            }
            let target = self.declared_at(entry.handler.into(), "handler")?;
            let (symbols, locals) = (&mut *self.machine.symbols, &self.machine.state.frame.locals);
            symbols.visit(target.frame.slot_count())?;
            let catches = matches!(target.frame.stack[..], [taken] if symbols.lattice.is_assignable(caught, taken));
            let slot = symbols.lattice.mismatch_in(locals, &target.frame.locals).map(Slot::Local);
            if let Some(slot) = slot.or((!catches).then_some(Slot::Stack(0))) {
                let thrown = Frame { locals: locals.clone(), stack: vec![caught] };
                return Err(self.mismatch("an exception here", entry.handler.into(), &thrown, target, slot));
            }
            check_construction(must_construct, entry.handler.into(), target)?;
        }
        Ok(())
    }

    #[cold]
    fn mismatch(&self, source: &str, offset: u32, found: &Frame<Name>, target: &State, slot: Slot) -> Error {
        let show = |frame: &Frame<Name>| self.machine.symbols.lattice.show(frame.get(slot));
        let (given, declared) = match (found.stack.len(), target.frame.stack.len()) {
            (given, declared) if given != declared => (format!("a stack of height {given}"), declared.to_string()),
            _ => (format!("{} in {slot}", show(found)), show(&target.frame).to_string()),
        };
        let message = format!("{source} brings {given}, but the stack-map frame at offset {offset} has {declared}");
        self.machine.with_frames(Error::new(ErrorKind::Verify, message), found, &target.frame, slot)
    }
}

fn check_construction(must_construct: bool, offset: u32, target: &State) -> Result<()> {
    let is_kept = !must_construct || target.must_construct;
    require!(is_kept, Verify, "`this` is not initialised yet, but the stack-map frame at offset {offset} omits that");
    Ok(())
}

/// The frames of the `StackMapTable`, starting from the machine's state.
fn read_frames(machine: &mut Machine<'_, '_>) -> Result<Vec<(u16, State)>> {
    let Machine { symbols, body, state: initial, .. } = machine;
    let mut declared: Vec<(u16, State)> = Vec::new();
    let attribute = body.code.attributes.find(symbols.pool(), StackMapTable::NAME);
    // HotSpot looks no further into a table that has no frames.
    let Some(attribute) = attribute.filter(|attribute| !matches!(attribute.data, [] | [0, 0, ..])) else {
        return Ok(declared);
    };
    let mut decoder = Decoder::new(attribute.data)?;
    while let Some(entry) = decoder.next()? {
        let offset = entry.offset(declared.last().map(|(offset, _)| *offset));
        let previous = declared.last().map_or(&*initial, |(_, state)| state);
        let state = apply(symbols, body, previous, &entry.change)
            .map_err(|error| error.within(format_args!("the stack-map frame for offset {offset}")))?;
        require!(body.is_instruction(offset), Verify, "a stack-map frame is at {offset}, where no instruction starts");
        declared.push((offset as u16, state));
    }
    Ok(declared)
}

fn apply(symbols: &mut Symbols<'_>, body: &Body<'_>, previous: &State, change: &Change<u16>) -> Result<State> {
    let change = change.try_map(|&class| symbols.class(class).map_err(|error| error.with_kind(ErrorKind::Format)))?;
    let frame = change.apply(&previous.frame)?;
    symbols.budget.store(frame.slot_count())?;
    let (max_locals, max_stack) = (body.code.max_locals, body.code.max_stack);
    require!(frame.locals.len() <= max_locals.into(), Format, "it has more locals than max_locals, {max_locals}");
    require!(frame.stack.len() <= max_stack.into(), Format, "its stack is higher than max_stack, {max_stack}");
    let mut must_construct = previous.must_construct && !matches!(change, Change::Chop(_) | Change::Full { .. });
    for &value in frame.locals.iter().chain(&frame.stack) {
        must_construct |= value == Type::UninitializedThis;
        if let Type::Uninitialized(offset) = value {
            require!(body.class_created_at(offset).is_some(), Format, "there is no `new` at offset {offset}");
        }
    }
    Ok(State { frame, must_construct })
}
