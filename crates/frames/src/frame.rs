//! The types of the local variables and of the operand stack at one instruction.

use std::fmt;

use cortado_classfile::{BaseType, FieldType, Kind, MethodDescriptor};

use crate::{Result, Type};

/// The types in every slot. A `long` or `double` is followed by [`Type::Top`], so positions are slot numbers.
///
/// ```
/// use cortado_frames::{Frame, Type};
///
/// let mut frame = Frame::from_values([Type::Long], [Type::Uninitialized(3), Type::Uninitialized(3)]);
/// assert_eq!(frame.locals, [Type::Long, Type::Top]);
/// frame.initialize(&Type::Uninitialized(3), &Type::reference("Point"));
/// frame.set_local(1, Type::Int);
/// assert_eq!(frame.to_string(), "locals [top, int] stack [Point, Point]");
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Frame<N = String> {
    /// The local variables. Those past the end are [`Type::Top`].
    pub locals: Vec<Type<N>>,
    /// The operand stack, from the bottom.
    pub stack: Vec<Type<N>>,
}

/// A position in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A local variable.
    Local(usize),
    /// A word of the operand stack, counted from the bottom.
    Stack(usize),
}

impl<N: Clone + PartialEq> Frame<N> {
    /// Makes a frame from lists in which a `long` or `double` appears once, as in a `StackMapTable`.
    pub fn from_values(locals: impl IntoIterator<Item = Type<N>>, stack: impl IntoIterator<Item = Type<N>>) -> Self {
        let mut frame = Self::default();
        locals.into_iter().for_each(|value| push_value(&mut frame.locals, value));
        stack.into_iter().for_each(|value| push_value(&mut frame.stack, value));
        frame
    }

    /// The local variables, with a `long` or `double` listed once.
    pub fn local_values(&self) -> impl Iterator<Item = &Type<N>> + Clone {
        values(&self.locals)
    }

    /// The operand stack, with a `long` or `double` listed once.
    pub fn stack_values(&self) -> impl Iterator<Item = &Type<N>> + Clone {
        values(&self.stack)
    }

    /// The type in a slot.
    pub fn get(&self, slot: Slot) -> Type<N> {
        let found = match slot {
            Slot::Local(index) => self.locals.get(index),
            Slot::Stack(index) => self.stack.get(index),
        };
        found.cloned().unwrap_or(Type::Top)
    }

    /// Pushes a value of one or two words.
    pub fn push(&mut self, value: Type<N>) {
        push_value(&mut self.stack, value);
    }

    /// Stores a value of one or two words. A `long` or `double` that loses its second half becomes unusable.
    pub fn set_local(&mut self, index: usize, value: Type<N>) {
        let end = index + 1 + usize::from(value.is_wide());
        if self.locals.len() < end {
            self.locals.resize(end, Type::Top);
        }
        if let Some(before) = self.locals[..index].last_mut().filter(|before| before.is_wide()) {
            *before = Type::Top;
        }
        self.locals[end - 1] = Type::Top;
        self.locals[index] = value;
    }

    /// Replaces every copy of an uninitialised object, as the call of its constructor does.
    pub fn initialize(&mut self, object: &Type<N>, initialized: &Type<N>) {
        let slots = self.locals.iter_mut().chain(&mut self.stack);
        slots.filter(|slot| *slot == object).for_each(|slot| slot.clone_from(initialized));
    }

    /// Drops the unusable locals at the end, which a `StackMapTable` need not list.
    pub fn trim(&mut self) {
        let last = self.locals.iter().rposition(|local| *local != Type::Top);
        self.locals.truncate(last.map_or(0, |last| last + 1 + usize::from(self.locals[last].is_wide())));
    }

    /// The same frame with its classes named in another way.
    pub fn map<M>(&self, mut rename: impl FnMut(&N) -> M) -> Frame<M> {
        let mut map = |slots: &[Type<N>]| slots.iter().map(|slot| slot.map(&mut rename)).collect();
        Frame { locals: map(&self.locals), stack: map(&self.stack) }
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.locals.len() + self.stack.len()
    }
}

impl Frame {
    /// The frame at the start of a method of `class`. The first entry of a `StackMapTable` is relative to it.
    ///
    /// ```
    /// use cortado_frames::Frame;
    ///
    /// let frame = Frame::initial("Point", "<init>", "(D[Z)V", false)?;
    /// assert_eq!(frame.to_string(), "locals [uninitializedThis, double, [Z] stack []");
    /// # Ok::<(), cortado_frames::Error>(())
    /// ```
    pub fn initial(class: &str, method: &str, descriptor: &str, is_static: bool) -> Result<Self> {
        let is_uninitialized = method == "<init>" && class != "java/lang/Object";
        let this = if is_uninitialized { Type::UninitializedThis } else { Type::reference(class) };
        let parameters = MethodDescriptor::parse(descriptor)?.parameters().map(type_of);
        Ok(Self::from_values((!is_static).then_some(this).into_iter().chain(parameters), []))
    }

    /// Renames classes as [`Type::rename`] does.
    pub fn rename(&self, mut rename: impl FnMut(&str) -> Option<String>) -> Self {
        let mut map = |slots: &[Type]| slots.iter().map(|slot| slot.rename(&mut rename)).collect();
        Self { locals: map(&self.locals), stack: map(&self.stack) }
    }
}

impl<N> Default for Frame<N> {
    fn default() -> Self {
        Self { locals: Vec::new(), stack: Vec::new() }
    }
}

impl<N: Clone> Clone for Frame<N> {
    fn clone(&self) -> Self {
        Self { locals: self.locals.clone(), stack: self.stack.clone() }
    }

    // The derived one would not reuse the buffers.
    fn clone_from(&mut self, source: &Self) {
        self.locals.clone_from(&source.locals);
        self.stack.clone_from(&source.stack);
    }
}

impl<N: fmt::Display> fmt::Display for Frame<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |slots| values(slots).map(Type::<N>::to_string).collect::<Vec<_>>().join(", ");
        write!(f, "locals [{}] stack [{}]", list(&self.locals), list(&self.stack))
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(index) => write!(f, "local {index}"),
            Self::Stack(index) => write!(f, "stack slot {index}"),
        }
    }
}

pub(crate) fn push_value<N>(slots: &mut Vec<Type<N>>, value: Type<N>) {
    let is_wide = value.is_wide();
    slots.push(value);
    if is_wide {
        slots.push(Type::Top);
    }
}

pub(crate) fn values<N>(mut slots: &[Type<N>]) -> impl Iterator<Item = &Type<N>> + Clone {
    std::iter::from_fn(move || {
        let value = slots.first()?;
        slots = slots.get(1 + usize::from(value.is_wide())..).unwrap_or_default();
        Some(value)
    })
}

fn type_of(field_type: FieldType<'_>) -> Type {
    match (field_type.kind(), field_type) {
        (Kind::Int, _) => Type::Int,
        (Kind::Long, _) => Type::Long,
        (Kind::Float, _) => Type::Float,
        (Kind::Double, _) => Type::Double,
        (Kind::Reference, FieldType { dimensions: 0, base: BaseType::Class(name) }) => Type::reference(name),
        (Kind::Reference, array) => Type::Reference(array.to_string()),
    }
}
