//! The bytes of a `StackMapTable`.

use super::{Change, FEW_LOCALS, SHORT_DELTA, StackMapEntry, StackMapTable};
use crate::error::{reject, require};
use crate::{Result, Type};

const ONE_ITEM: u8 = 64;
const RESERVED: u8 = 128;
const ONE_ITEM_EXTENDED: u8 = 247;
/// Chops lie just below this, and appends just above.
const SAME_EXTENDED: u8 = 251;
const FULL: u8 = 255;

impl StackMapTable<u16> {
    /// Decodes the contents of the attribute. Classes are named by their indices in the pool.
    pub fn decode(data: &[u8]) -> Result<Self> {
        let mut decoder = Decoder::new(data)?;
        Ok(Self { entries: std::iter::from_fn(|| decoder.next().transpose()).collect::<Result<_>>()? })
    }

    /// The contents of the attribute, with each entry in the form that it has.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        write_count(self.entries.len(), &mut out)?;
        self.entries.iter().try_for_each(|entry| write_entry(entry, &mut out))?;
        Ok(out)
    }
}

impl<N> StackMapEntry<N> {
    /// Its first byte, or `None` if its offset delta or its number of locals does not fit its kind.
    pub fn frame_type(&self) -> Option<u8> {
        let short = (self.offset_delta <= SHORT_DELTA).then_some(self.offset_delta as u8);
        let few = |count: usize| (1..=FEW_LOCALS).contains(&count).then_some(count as u8);
        Some(match &self.change {
            Change::Same => short?,
            Change::SameLocalsOneItem(_) => ONE_ITEM + short?,
            Change::SameLocalsOneItemExtended(_) => ONE_ITEM_EXTENDED,
            Change::Chop(count) => SAME_EXTENDED - few(usize::from(*count))?,
            Change::SameExtended => SAME_EXTENDED,
            Change::Append(added) => SAME_EXTENDED + few(added.len())?,
            Change::Full { .. } => FULL,
        })
    }
}

/// Reads one entry at a time, so that the verifier meets faults in the same order as a JVM.
pub(crate) struct Decoder<'a> {
    rest: &'a [u8],
    remaining: u16,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(data: &'a [u8]) -> Result<Self> {
        let mut decoder = Self { rest: data, remaining: 0 };
        decoder.remaining = decoder.number()?;
        Ok(decoder)
    }

    pub(crate) fn next(&mut self) -> Result<Option<StackMapEntry<u16>>> {
        if self.remaining == 0 {
            require!(self.rest.is_empty(), Format, "the StackMapTable has bytes after its last frame");
            return Ok(None);
        }
        self.remaining -= 1;
        let [frame_type] = self.bytes()?;
        let offset_delta = match frame_type {
            ..RESERVED => u16::from(frame_type % ONE_ITEM),
            RESERVED..ONE_ITEM_EXTENDED => {
                reject!(Format, "the StackMapTable has the reserved frame type {frame_type}")
            }
            ONE_ITEM_EXTENDED.. => self.number()?,
        };
        let change = match frame_type {
            ..ONE_ITEM => Change::Same,
            ONE_ITEM..ONE_ITEM_EXTENDED => Change::SameLocalsOneItem(self.item()?),
            ONE_ITEM_EXTENDED => Change::SameLocalsOneItemExtended(self.item()?),
            SAME_EXTENDED => Change::SameExtended,
            FULL => Change::Full { locals: self.counted_items()?, stack: self.counted_items()? },
            _ if frame_type < SAME_EXTENDED => Change::Chop(SAME_EXTENDED - frame_type),
            _ => Change::Append(self.items((frame_type - SAME_EXTENDED).into())?),
        };
        Ok(Some(StackMapEntry { offset_delta, change }))
    }

    fn counted_items(&mut self) -> Result<Vec<Type<u16>>> {
        let count = self.number()?;
        self.items(count)
    }

    fn items(&mut self, count: u16) -> Result<Vec<Type<u16>>> {
        (0..count).map(|_| self.item()).collect()
    }

    fn item(&mut self) -> Result<Type<u16>> {
        Ok(match self.bytes()? {
            [0] => Type::Top,
            [1] => Type::Int,
            [2] => Type::Float,
            [3] => Type::Double,
            [4] => Type::Long,
            [5] => Type::Null,
            [6] => Type::UninitializedThis,
            [7] => Type::Reference(self.number()?),
            [8] => Type::Uninitialized(self.number()?),
            [tag] => reject!(Format, "the StackMapTable has the unknown type tag {tag}"),
        })
    }

    fn number(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_be_bytes)
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else {
            reject!(Format, "the StackMapTable ends too early");
        };
        self.rest = rest;
        Ok(*bytes)
    }
}

fn write_entry(entry: &StackMapEntry<u16>, out: &mut Vec<u8>) -> Result<()> {
    let Some(frame_type) = entry.frame_type() else {
        reject!(Format, "a frame's offset delta or number of locals does not fit its kind");
    };
    out.push(frame_type);
    if frame_type >= ONE_ITEM_EXTENDED {
        out.extend(entry.offset_delta.to_be_bytes());
    }
    match &entry.change {
        Change::Same | Change::SameExtended | Change::Chop(_) => Ok(()),
        Change::SameLocalsOneItem(item) | Change::SameLocalsOneItemExtended(item) => write_item(*item, out),
        Change::Append(added) => added.iter().try_for_each(|&item| write_item(item, out)),
        Change::Full { locals, stack } => [locals, stack].into_iter().try_for_each(|items| {
            write_count(items.len(), out)?;
            items.iter().try_for_each(|&item| write_item(item, out))
        }),
    }
}

fn write_item(item: Type<u16>, out: &mut Vec<u8>) -> Result<()> {
    let (tag, operand) = match item {
        Type::Top => (0, None),
        Type::Int => (1, None),
        Type::Float => (2, None),
        Type::Double => (3, None),
        Type::Long => (4, None),
        Type::Null => (5, None),
        Type::UninitializedThis => (6, None),
        Type::Reference(class) => (7, Some(class)),
        Type::Uninitialized(offset) => (8, Some(offset)),
        Type::ReturnAddress(_) => reject!(Format, "a StackMapTable cannot hold a return address"),
    };
    out.push(tag);
    out.extend(operand.into_iter().flat_map(u16::to_be_bytes));
    Ok(())
}

fn write_count(count: usize, out: &mut Vec<u8>) -> Result<()> {
    let Ok(count) = u16::try_from(count) else { reject!(Format, "a StackMapTable cannot list {count} items") };
    out.extend(count.to_be_bytes());
    Ok(())
}
