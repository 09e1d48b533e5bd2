//! Finds the instruction that has pushed each word of a method's operand stack.
//!
//! Like HotSpot, it goes through the code in order and takes no back edge into account for code that it has passed. So
//! a parameter that a loop assigns further down still counts as a parameter.

use cortado_classfile::{BinaryOp, Code, ConstantPool, FieldType, Instruction, InvokeKind, Kind, MethodDescriptor};

/// The state before an instruction.
#[derive(Clone, Default)]
pub struct State {
    /// For each word, the index of the instruction that has pushed it; `None` if paths that meet disagree.
    stack: Vec<Option<u16>>,
    /// A bit for each of the first slots that may have been stored to.
    assigned: u64,
}

impl State {
    /// The index of the producer of the word that lies `depth` below the top.
    pub fn producer(&self, depth: usize) -> Option<usize> {
        self.stack.iter().rev().nth(depth).copied().flatten().map(usize::from)
    }

    pub fn may_be_assigned(&self, slot: u16) -> bool {
        self.assigned.checked_shr(slot.into()).is_none_or(|bits| bits & 1 != 0)
    }

    fn merge(&mut self, other: &State) {
        self.assigned |= other.assigned;
        self.stack.iter_mut().zip(&other.stack).filter(|(own, other)| *own != *other).for_each(|(own, _)| *own = None);
    }

    /// The state after the instruction of this index.
    fn after(&self, index: usize, instruction: Instruction<'_>, pool: &ConstantPool<'_>) -> Option<State> {
        use Instruction::*;
        let mut next = self.clone();
        let height = self.stack.len();
        // Copies keep their producer, and so does the operand of a cast.
        let mut duplicate = |top: usize, under: usize| {
            let at = height.checked_sub(top + under)?;
            next.stack.splice(at..at, self.stack[height - top..].iter().copied());
            Some(())
        };
        match instruction {
            Dup => duplicate(1, 0)?,
            DupX1 => duplicate(1, 1)?,
            DupX2 => duplicate(1, 2)?,
            Dup2 => duplicate(2, 0)?,
            Dup2X1 => duplicate(2, 1)?,
            Dup2X2 => duplicate(2, 2)?,
            Swap => next.stack.swap(height.checked_sub(2)?, height - 1),
            CheckCast(_) => {}
            _ => {
                let (popped, pushed) = stack_effect(instruction, pool)?;
                next.stack.truncate(height.checked_sub(popped)?);
                next.stack.extend(std::iter::repeat_n(Some(index as u16), pushed));
            }
        }
        if let Store(kind, slot) = instruction {
            next.assigned |= (if kind.slots() == 2 { 3u64 } else { 1 }).checked_shl(slot.into()).unwrap_or(0);
        }
        Some(next)
    }
}

/// The state before each instruction, or `None` for one that is not reached.
pub fn states(code: &Code<'_>, instructions: &[(u32, Instruction<'_>)], pool: &ConstantPool<'_>) -> Vec<Option<State>> {
    let index_of = |offset: u32| instructions.binary_search_by_key(&offset, |&(at, _)| at).ok();
    let mut states = vec![None; instructions.len()];
    let mut is_passed = vec![false; instructions.len()];
    let handlers = code.handlers.iter().filter_map(|handler| index_of(handler.handler.into()));
    handlers.for_each(|handler| states[handler] = Some(State { stack: vec![None], assigned: 0 }));
    states.iter_mut().take(1).for_each(|entry| *entry = Some(State::default()));
    // Only code that a back edge alone leads to needs another round.
    let mut index = 0;
    while index < instructions.len() {
        let (current, instruction) = (index, instructions[index].1);
        index += 1;
        let Some(state) = states[current].as_ref().filter(|_| !is_passed[current]) else { continue };
        is_passed[current] = true;
        let Some(next) = state.after(current, instruction, pool) else { continue };
        if matches!(instruction, Instruction::Jsr(_)) && index < instructions.len() {
            states[index] = Some(state.clone());
        }
        let following = (instruction.falls_through() && index < instructions.len()).then_some(index);
        for successor in instruction.targets().filter_map(index_of).chain(following) {
            match &mut states[successor] {
                Some(_) if is_passed[successor] => {}
                Some(known) => known.merge(&next),
                unknown => (*unknown, index) = (Some(next.clone()), index.min(successor)),
            }
        }
    }
    states
}

/// The words that an instruction pops and pushes, unless it only rearranges them.
pub fn stack_effect(instruction: Instruction<'_>, pool: &ConstantPool<'_>) -> Option<(usize, usize)> {
    use Instruction::*;
    let words = |kind: Kind| usize::from(kind.slots());
    let field = |index| Some(words(FieldType::parse(&pool.field_ref(index).ok()?.descriptor).ok()?.kind()));
    let call = |descriptor: &str, receivers: usize| {
        let descriptor = MethodDescriptor::parse(descriptor).ok()?;
        Some((descriptor.parameter_slots() + receivers, descriptor.result().map_or(0, |ty| words(ty.kind()))))
    };
    Some(match instruction {
        Nop | Increment(..) | Goto(_) | Ret(_) | Return(_) => (0, 0),
        Null | Int(_) | Float(_) | Ldc(_) | New(_) | Jsr(_) => (0, 1),
        Long(_) | Double(_) | Ldc2(_) => (0, 2),
        Load(kind, _) => (0, words(kind)),
        Store(kind, _) => (words(kind), 0),
        ArrayLoad(element) => (2, words(element.kind())),
        ArrayStore(element) => (2 + words(element.kind()), 0),
        Pop | If(..) | IfNull(_) | IfNonNull(_) | Switch(_) | Throw | MonitorEnter | MonitorExit => (1, 0),
        Pop2 | IfInts(..) | IfSame(_) | IfNotSame(_) => (2, 0),
        Binary(kind, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr) => (words(kind) + 1, words(kind)),
        Binary(kind, _) => (2 * words(kind), words(kind)),
        Negate(kind) => (words(kind), words(kind)),
        Convert(from, to) => (words(from), words(to.kind())),
        CompareFloat(_) => (2, 1),
        CompareLong | CompareDouble(_) => (4, 1),
        GetStatic(index) => (0, field(index)?),
        PutStatic(index) => (field(index)?, 0),
        GetField(index) => (1, field(index)?),
        PutField(index) => (1 + field(index)?, 0),
        Invoke(kind, index) => call(&pool.method_ref(index).ok()?.descriptor, (kind != InvokeKind::Static).into())?,
        InvokeDynamic(index) => call(&pool.invoke_dynamic(index).ok()?.descriptor, 0)?,
        NewArray(_) | NewReferenceArray(_) | ArrayLength | InstanceOf(_) => (1, 1),
        NewMultiArray(_, dimensions) => (dimensions.into(), 1),
        Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 | Swap | CheckCast(_) => return None,
    })
}
