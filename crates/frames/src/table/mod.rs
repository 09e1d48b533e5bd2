//! The `StackMapTable` attribute (JVMS 4.7.4), which gives each frame as a change to the one before.

mod codec;
mod javap;

use cortado_classfile::{Code, ConstantPool, PoolBuilder};

pub(crate) use codec::Decoder;

use crate::error::{reject, require};
use crate::frame::{push_value, values};
use crate::limits::Budget;
use crate::{Frame, Result, Type};

/// The largest offset delta that fits into an entry's first byte.
const SHORT_DELTA: u16 = 63;
/// The most locals that one entry can chop or append.
const FEW_LOCALS: usize = 3;

/// A `StackMapTable`. It displays as `javap -v` prints it.
///
/// ```
/// use cortado_classfile::PoolBuilder;
/// use cortado_frames::{Change, Frame, StackMapTable, Type};
///
/// let initial = Frame::initial("Sum", "of", "([I)J", true)?;
/// let in_loop = Frame::from_values([Type::reference("[I"), Type::Long], []);
/// let table = StackMapTable::from_frames(&initial, [(4, &in_loop), (20, &initial)])?;
/// assert_eq!(table.entries[0].change, Change::Append(vec![Type::Long]));
/// assert_eq!(table.frames(&initial)?, [(4, in_loop), (20, initial)]);
///
/// let bytes = table.intern(&mut PoolBuilder::default())?.encode()?;
/// assert_eq!(bytes, [0, 2, 252, 0, 4, 4, 250, 0, 15]);
/// assert_eq!(StackMapTable::decode(&bytes)?.entries[1].change, Change::Chop(1));
/// # Ok::<(), cortado_frames::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackMapTable<N = String> {
    /// In the order of their offsets.
    pub entries: Vec<StackMapEntry<N>>,
}

/// One frame of a [`StackMapTable`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackMapEntry<N = String> {
    /// The offset of the first entry. For each later one, the distance from the one before, less one.
    pub offset_delta: u16,
    /// How it differs from the frame before.
    pub change: Change<N>,
}

/// The kinds of [`StackMapEntry`]. In their lists a `long` or `double` appears once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change<N = String> {
    /// The same locals, and an empty stack. The offset delta is at most 63.
    Same,
    /// Like `Same`, with any offset delta.
    SameExtended,
    /// The same locals, and one value on the stack. The offset delta is at most 63.
    SameLocalsOneItem(Type<N>),
    /// Like `SameLocalsOneItem`, with any offset delta.
    SameLocalsOneItemExtended(Type<N>),
    /// One to three fewer locals, and an empty stack.
    Chop(u8),
    /// One to three more locals, and an empty stack.
    Append(Vec<Type<N>>),
    /// Everything anew.
    Full {
        /// The local variables.
        locals: Vec<Type<N>>,
        /// The operand stack, from the bottom.
        stack: Vec<Type<N>>,
    },
}

impl StackMapTable {
    /// The attribute's name in a class file.
    pub const NAME: &'static str = "StackMapTable";

    /// Reads the table of a method, if it has one.
    pub fn read(code: &Code<'_>, pool: &ConstantPool<'_>) -> Result<Option<Self>> {
        let Some(attribute) = code.attributes.find(pool, Self::NAME) else { return Ok(None) };
        let mut budget = Budget::default();
        let spell = |&class: &u16| {
            let name = pool.class_name(class)?;
            budget.spell(name.len()).map(|()| name.into_owned())
        };
        StackMapTable::decode(attribute.data)?.try_map(spell).map(Some)
    }

    /// Adds its classes to a pool, and names them by their indices, ready for [`encode`](StackMapTable::encode).
    pub fn intern(&self, pool: &mut PoolBuilder<'_>) -> Result<StackMapTable<u16>> {
        self.try_map(|name| Ok(pool.class(name)?))
    }
}

impl<N: Clone + PartialEq> StackMapTable<N> {
    /// The shortest table for frames at rising offsets. `initial` is the frame at the start of the method.
    pub fn from_frames<'f>(
        initial: &'f Frame<N>,
        frames: impl IntoIterator<Item = (u16, &'f Frame<N>)>,
    ) -> Result<Self> {
        let (mut entries, mut previous, mut least) = (Vec::new(), initial, 0);
        for (offset, frame) in frames {
            let Some(delta) = u32::from(offset).checked_sub(least) else {
                reject!(Format, "the frame at offset {offset} does not come after the one before it");
            };
            entries.push(StackMapEntry::shortest(delta as u16, previous, frame));
            (previous, least) = (frame, u32::from(offset) + 1);
        }
        Ok(Self { entries })
    }

    /// Each frame in full, with its offset. `initial` is the frame at the start of the method.
    pub fn frames(&self, initial: &Frame<N>) -> Result<Vec<(u16, Frame<N>)>> {
        let mut budget = Budget::default();
        let mut frames: Vec<(u16, Frame<N>)> = Vec::with_capacity(self.entries.len());
        for entry in &self.entries {
            let previous = frames.last();
            let offset = entry.offset(previous.map(|(offset, _)| *offset));
            let Ok(offset) = u16::try_from(offset) else { reject!(Format, "a frame is at offset {offset}") };
            let frame = entry.change.apply(previous.map_or(initial, |(_, frame)| frame))?;
            budget.store(frame.slot_count())?;
            frames.push((offset, frame));
        }
        Ok(frames)
    }

    /// The same table with its classes named in another way.
    pub fn try_map<M>(&self, mut rename: impl FnMut(&N) -> Result<M>) -> Result<StackMapTable<M>> {
        let map = |entry: &StackMapEntry<N>| {
            Ok(StackMapEntry { offset_delta: entry.offset_delta, change: entry.change.try_map(&mut rename)? })
        };
        Ok(StackMapTable { entries: self.entries.iter().map(map).collect::<Result<_>>()? })
    }
}

impl<N: Clone + PartialEq> StackMapEntry<N> {
    /// The shortest entry that turns `previous` into `frame`.
    pub fn shortest(offset_delta: u16, previous: &Frame<N>, frame: &Frame<N>) -> Self {
        let list = |slots| values(slots).cloned().collect::<Vec<_>>();
        let few = |slots| values(slots).nth(FEW_LOCALS).is_none();
        let is_short = offset_delta <= SHORT_DELTA;
        let added = frame.locals.strip_prefix(&previous.locals[..]);
        let removed = previous.locals.strip_prefix(&frame.locals[..]);
        let mut stack = list(&frame.stack);
        let change = match (added, removed, stack.len()) {
            (Some([]), _, 0) if is_short => Change::Same,
            (Some([]), _, 0) => Change::SameExtended,
            (Some([]), _, 1) if is_short => Change::SameLocalsOneItem(stack.remove(0)),
            (Some([]), _, 1) => Change::SameLocalsOneItemExtended(stack.remove(0)),
            (Some(added), _, 0) if few(added) => Change::Append(list(added)),
            (_, Some(removed), 0) if few(removed) => Change::Chop(values(removed).count() as u8),
            _ => Change::Full { locals: list(&frame.locals), stack },
        };
        Self { offset_delta, change }
    }

    /// Its offset, given that of the entry before it.
    pub fn offset(&self, previous: Option<u16>) -> u32 {
        previous.map_or(0, |previous| u32::from(previous) + 1) + u32::from(self.offset_delta)
    }
}

impl<N: Clone + PartialEq> Change<N> {
    /// The frame that this change makes of the one before it.
    pub fn apply(&self, previous: &Frame<N>) -> Result<Frame<N>> {
        if let Self::Full { locals, stack } = self {
            return Ok(Frame::from_values(locals.iter().cloned(), stack.iter().cloned()));
        }
        let mut frame = Frame { locals: previous.locals.clone(), stack: Vec::new() };
        match self {
            Self::Same | Self::SameExtended | Self::Full { .. } => {}
            Self::SameLocalsOneItem(item) | Self::SameLocalsOneItemExtended(item) => frame.push(item.clone()),
            Self::Append(added) => added.iter().for_each(|value| push_value(&mut frame.locals, value.clone())),
            Self::Chop(count) => {
                for _ in 0..*count {
                    require!(frame.locals.pop().is_some(), Format, "a frame chops more locals than there are");
                    frame.locals.pop_if(|first_half| first_half.is_wide());
                }
            }
        }
        Ok(frame)
    }

    /// The same change with its classes named in another way.
    pub fn try_map<M>(&self, mut rename: impl FnMut(&N) -> Result<M>) -> Result<Change<M>> {
        let mut list = |types: &[Type<N>]| types.iter().map(|item| item.try_map(&mut rename)).collect::<Result<_>>();
        Ok(match self {
            Self::Same => Change::Same,
            Self::SameExtended => Change::SameExtended,
            Self::SameLocalsOneItem(item) => Change::SameLocalsOneItem(item.try_map(rename)?),
            Self::SameLocalsOneItemExtended(item) => Change::SameLocalsOneItemExtended(item.try_map(rename)?),
            Self::Chop(count) => Change::Chop(*count),
            Self::Append(added) => Change::Append(list(added)?),
            Self::Full { locals, stack } => Change::Full { locals: list(locals)?, stack: list(stack)? },
        })
    }
}
