//! What one instruction does to a frame. Type checking, type inference and the computing of frames share this step.

mod members;
mod operands;

use cortado_classfile::{ArrayKind, BinaryOp, Instruction, Kind, Primitive};

use crate::body::Body;
use crate::error::{reject, require};
use crate::lattice::{Name, Value};
use crate::symbols::Symbols;
use crate::{Frame, Result, Type};

/// Few methods have a higher stack than this.
const USUAL_HEIGHT: usize = 16;

/// Which analysis takes the step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    /// JVMS 4.10.1.
    Checking,
    /// JVMS 4.10.2.
    Inference,
    /// Inference that only finds types. It takes any reference for any class, so it loads classes only for joins.
    Computing,
    /// Computing for the height of the stack alone. It tells no classes or arrays apart, so it loads nothing.
    Measuring,
}

impl Rules {
    pub(crate) fn verifies(self) -> bool {
        matches!(self, Self::Checking | Self::Inference)
    }
}

/// All that is known at one instruction.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) frame: Frame<Name>,
    /// Whether a constructor has yet to call another. That stays so even if it overwrites `this`.
    pub(crate) must_construct: bool,
}

impl State {
    pub(crate) fn initial(frame: Frame<Name>) -> Self {
        Self { must_construct: frame.locals.first() == Some(&Type::UninitializedThis), frame }
    }
}

/// Gets the frame before each instruction, by offset. Inference may come by again, and replace one.
pub(crate) type Observer<'o> = Option<&'o mut std::collections::BTreeMap<u32, Frame<Name>>>;

/// Runs a method's instructions on types.
pub(crate) struct Machine<'m, 'a> {
    pub(crate) symbols: &'m mut Symbols<'a>,
    pub(crate) body: &'m Body<'m>,
    pub(crate) rules: Rules,
    pub(crate) state: State,
    /// Set when the locals change, since only then do the handlers need another look.
    pub(crate) locals_changed: bool,
    observer: Observer<'m>,
    /// The height of the stack after the pops so far. The words stay until a push, so an error can show them.
    height: usize,
}

impl<'m, 'a> Machine<'m, 'a> {
    pub(crate) fn new(symbols: &'m mut Symbols<'a>, body: &'m Body<'m>, rules: Rules, observer: Observer<'m>) -> Self {
        let mut state = State::initial(body.initial_frame(symbols));
        state.frame.stack.reserve(USUAL_HEIGHT);
        Self { symbols, body, rules, state, locals_changed: true, observer, height: 0 }
    }

    /// Goes on from another state.
    pub(crate) fn enter(&mut self, state: &State) -> Result<()> {
        self.symbols.visit(self.state.frame.slot_count() + state.frame.slot_count())?;
        self.state.frame.clone_from(&state.frame);
        self.state.must_construct = state.must_construct;
        self.locals_changed = true;
        Ok(())
    }

    /// Turns the state before an instruction into the state after it.
    #[inline]
    pub(crate) fn step(&mut self, offset: u32, instruction: &Instruction<'_>) -> Result<()> {
        self.symbols.visit(1)?;
        if let Some(observer) = &mut self.observer {
            self.symbols.budget.spell(self.symbols.lattice.spelled_size(&self.state.frame))?;
            self.symbols.budget.store(self.state.frame.slot_count())?;
            observer.insert(offset, self.state.frame.clone());
        }
        self.height = self.state.frame.stack.len();
        self.execute(offset, instruction)?;
        self.state.frame.stack.truncate(self.height);
        let max_stack = if self.rules.verifies() { self.body.code.max_stack } else { u16::MAX };
        let height = self.height;
        require!(height <= max_stack.into(), Verify, "the stack grows to {height}, but max_stack is {max_stack}");
        Ok(())
    }

    #[inline]
    fn execute(&mut self, offset: u32, instruction: &Instruction<'_>) -> Result<()> {
        use Instruction::*;
        match *instruction {
            Nop | Goto(_) => Ok(()),
            Null => self.replace([], Some(Type::Null)),
            Int(_) => self.replace([], Some(Type::Int)),
            Long(_) => self.replace([], Some(Type::Long)),
            Float(_) => self.replace([], Some(Type::Float)),
            Double(_) => self.replace([], Some(Type::Double)),
            Ldc(index) | Ldc2(index) => self.symbols.loadable(index).map(|value| self.push(value)),
            Load(kind, slot) => self.local(kind, slot).map(|value| self.push(value)),
            Store(kind, slot) => self.store(kind, slot),
            Increment(slot, _) => self.local(Kind::Int, slot).map(drop),
            ArrayLoad(kind) => self.load_element(kind),
            ArrayStore(kind) => self.store_element(kind),
            Pop => self.pop_words(1),
            Pop2 => self.pop_words(2),
            Dup => self.duplicate(1, 0),
            DupX1 => self.duplicate(1, 1),
            DupX2 => self.duplicate(1, 2),
            Dup2 => self.duplicate(2, 0),
            Dup2X1 => self.duplicate(2, 1),
            Dup2X2 => self.duplicate(2, 2),
            // a b → b a b → b a
            Swap => self.duplicate(1, 1).and_then(|()| self.pop_words(1)),
            Binary(kind, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr) => {
                self.replace([type_of(kind), Type::Int], Some(type_of(kind)))
            }
            Binary(kind, _) => self.replace([type_of(kind); 2], Some(type_of(kind))),
            Negate(kind) => self.replace([type_of(kind)], Some(type_of(kind))),
            Convert(from, to) => self.replace([type_of(from)], Some(type_of(to.kind()))),
            CompareLong => self.replace([Type::Long; 2], Some(Type::Int)),
            CompareFloat(_) => self.replace([Type::Float; 2], Some(Type::Int)),
            CompareDouble(_) => self.replace([Type::Double; 2], Some(Type::Int)),
            If(..) | Switch(_) => self.replace([Type::Int], None),
            IfInts(..) => self.replace([Type::Int; 2], None),
            IfSame(_) | IfNotSame(_) => self.pop_identity().and_then(|()| self.pop_identity()),
            MonitorEnter | MonitorExit => self.pop_identity(),
            IfNull(_) | IfNonNull(_) => self.pop_reference().map(drop),
            Jsr(_) | Ret(_) if self.rules == Rules::Checking => {
                reject!(Verify, "`jsr` and `ret` cannot be used with stack-map frames, as versions after 50 must have")
            }
            Jsr(target) => self.replace([], Some(Type::ReturnAddress(target as u16))),
            Ret(slot) => self.subroutine_in(slot).map(drop),
            Return(kind) => self.leave(kind),
            Throw => {
                let throwable = self.symbols.throwable();
                self.pop(throwable).map(drop)
            }
            GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) => self.access(instruction, index),
            Invoke(kind, index) => self.invoke(Some(kind), index),
            InvokeDynamic(index) => self.invoke(None, index),
            New(_) => self.replace([], Some(Type::Uninitialized(offset as u16))),
            NewArray(element) => self.new_primitive_array(element),
            NewReferenceArray(element) => {
                let array = self.symbols.class(element).map(|element| self.symbols.lattice.array_of(element))?;
                self.replace([Type::Int], Some(Type::Reference(array)))
            }
            NewMultiArray(class, lengths) => {
                (0..lengths).try_for_each(|_| self.pop(Type::Int).map(drop))?;
                self.symbols.class(class).map(|array| self.push(Type::Reference(array)))
            }
            ArrayLength => self.pop_array(None, |_| true).map(|_| self.push(Type::Int)),
            CheckCast(class) => {
                let class = self.symbols.class(class)?;
                self.replace([type_of(Kind::Reference)], Some(Type::Reference(class)))
            }
            InstanceOf(_) => self.replace([type_of(Kind::Reference)], Some(Type::Int)),
        }
    }

    /// operands → result
    #[inline]
    fn replace<const N: usize>(&mut self, operands: [Value; N], result: Option<Value>) -> Result<()> {
        for operand in operands.into_iter().rev() {
            self.pop(operand)?;
        }
        result.into_iter().for_each(|result| self.push(result));
        Ok(())
    }

    /// value →
    fn store(&mut self, kind: Kind, slot: u16) -> Result<()> {
        let value = match (kind, self.peek()) {
            (Kind::Reference, Some(address @ Type::ReturnAddress(_))) => self.pop(address)?,
            (Kind::Reference, _) => self.pop_reference()?,
            _ => self.pop(type_of(kind))?,
        };
        self.symbols.visit(usize::from(slot).saturating_sub(self.state.frame.locals.len()))?;
        self.locals_changed |= self.state.frame.locals.get(usize::from(slot)) != Some(&value);
        self.state.frame.set_local(slot.into(), value);
        Ok(())
    }

    /// array index → element
    fn load_element(&mut self, kind: ArrayKind) -> Result<()> {
        self.pop(Type::Int)?;
        let element = match self.pop_array_of(kind)? {
            _ if kind != ArrayKind::Reference => type_of(kind.kind()),
            array => array.and_then(|array| self.symbols.lattice.component(array)).map_or(Type::Null, Type::Reference),
        };
        self.push(element);
        Ok(())
    }

    /// array index element →
    fn store_element(&mut self, kind: ArrayKind) -> Result<()> {
        self.replace([Type::Int, type_of(kind.kind())], None)?;
        self.pop_array_of(kind).map(drop)
    }

    /// length → array
    fn new_primitive_array(&mut self, element: Primitive) -> Result<()> {
        let names = ["[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"];
        let array = self.symbols.named(names[element as usize - Primitive::Boolean as usize]);
        self.replace([Type::Int], Some(array))
    }

    /// under copied → copied under copied, each counted in words
    fn duplicate(&mut self, copied: usize, under: usize) -> Result<()> {
        self.pop_words(copied)?;
        self.pop_words(under)?;
        let stack = &mut self.state.frame.stack;
        stack.extend_from_within(self.height + under..);
        stack[self.height..].rotate_right(copied);
        self.height = stack.len();
        Ok(())
    }

    /// result →
    fn leave(&mut self, kind: Option<Kind>) -> Result<()> {
        let result = self.body.signature.result;
        if !self.rules.verifies() {
            return kind.map_or(Ok(()), |kind| self.replace([type_of(kind)], None));
        }
        if kind.map(type_of) != result.map(|result| result.map(|_| Name::OBJECT)) {
            let result = result.map_or("void".to_owned(), |result| self.symbols.lattice.show(result).to_string());
            reject!(Verify, "this kind of return does not fit a method that returns {result}");
        }
        let is_premature = self.body.is_constructor && self.state.must_construct;
        require!(!is_premature, Verify, "the constructor returns before it has called super() or this()");
        result.map_or(Ok(()), |result| self.replace([result], None))
    }
}

/// The widest type of a kind.
#[inline]
fn type_of(kind: Kind) -> Value {
    match kind {
        Kind::Int => Type::Int,
        Kind::Long => Type::Long,
        Kind::Float => Type::Float,
        Kind::Double => Type::Double,
        Kind::Reference => Type::Reference(Name::OBJECT),
    }
}
