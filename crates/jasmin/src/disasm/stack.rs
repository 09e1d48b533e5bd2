//! Prints a `StackMapTable` as `.stack` directives.

use cortado_classfile::{Method, MethodFlags, mutf8};
use cortado_frames::{Frame, StackMapTable, Type};

use super::Printer;
use super::attributes::Table;
use super::labels::Labels;

/// A class in a frame. Names are compared by their text, since those in a method's descriptor have no index.
#[derive(Clone, Copy)]
pub(super) enum Class<'a> {
    Named(&'a [u8]),
    Index(u16),
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            // A name that one frame keeps from another is the same slice, however long.
            (Self::Named(a), Self::Named(b)) => std::ptr::eq(a, b) || a == b,
            (Self::Index(a), Self::Index(b)) => a == b,
            _ => false,
        }
    }
}

pub(super) type Frames<'a> = Vec<(u16, Frame<Class<'a>>)>;

impl<'a> Printer<'a> {
    /// Every frame in full. The names in the method's descriptor are kept in `names`.
    pub(super) fn take_frames<'n>(
        &self,
        method: &Method<'a>,
        table: &mut Table<'a>,
        names: &'n mut Vec<Vec<u8>>,
    ) -> Option<Frames<'n>>
    where
        'a: 'n,
    {
        self.take_with(table, StackMapTable::NAME, |attribute| {
            let class = |&index: &u16| Ok(self.class_at(index).map_or(Class::Index(index), Class::Named));
            let stored = StackMapTable::decode(attribute.data).ok()?.try_map(class).ok()?;
            let initial = self.initial_frame(method, names)?;
            let frames = stored.frames(&initial).ok()?;
            // The assembler writes each frame in its shortest form.
            let shortest = || StackMapTable::from_frames(&initial, frames.iter().map(|(at, frame)| (*at, frame)));
            (!self.is_exact() || shortest().ok()? == stored).then_some(frames)
        })
    }

    fn initial_frame<'n>(&self, method: &Method<'a>, names: &'n mut Vec<Vec<u8>>) -> Option<Frame<Class<'n>>> {
        // The assembler must see the same names, and decoding must have lost nothing of them.
        let is_intact = |stored: &[u8], decoded| *stored == *mutf8::encode(decoded);
        let can_follow = is_intact(self.class_at(self.class.class_index)?, &self.class.name)
            && is_intact(self.text_at(method.name_index)?, &method.name)
            && is_intact(self.text_at(method.descriptor_index)?, &method.descriptor);
        let is_static = method.flags.contains(MethodFlags::STATIC);
        let frame = Frame::initial(&self.class.name, &method.name, &method.descriptor, is_static).ok()?;
        let numbered = frame.map(|name| {
            names.push(mutf8::encode(name).into_owned());
            names.len() - 1
        });
        let names = &*names;
        can_follow.then(|| numbered.map(|&number| Class::Named(&names[number])))
    }

    /// Prints one frame, in terms of the one before. Where it has no instruction to precede, it gives its offset.
    pub(super) fn frame(&mut self, frames: &Frames<'_>, position: usize, labels: &Labels) {
        let (offset, frame) = &frames[position];
        let previous = frames[..position].last().map(|(_, previous)| previous.local_values()).into_iter().flatten();
        let kept = previous.clone().zip(frame.local_values()).take_while(|(old, new)| old == new).count();
        match kept {
            0 => self.out.line(".stack"),
            _ if kept == previous.count() => self.out.line(".stack use locals"),
            _ => self.out.line(".stack use").number(kept).word("locals"),
        }
        .indent();
        if !labels.is_boundary((*offset).into()) {
            self.line("offset").place(labels, (*offset).into());
        }
        frame.local_values().skip(kept).for_each(|value| self.line("locals").verification_type(value, labels));
        frame.stack_values().for_each(|value| self.line("stack").verification_type(value, labels));
        self.out.outdent().line(".end stack");
    }

    fn verification_type(&mut self, value: &Type<Class<'_>>, labels: &Labels) {
        match *value {
            _ if self.out.is_full() => self,
            Type::Top | Type::ReturnAddress(_) => self.word("Top"),
            Type::Int => self.word("Integer"),
            Type::Float => self.word("Float"),
            Type::Long => self.word("Long"),
            Type::Double => self.word("Double"),
            Type::Null => self.word("Null"),
            Type::UninitializedThis => self.word("UninitializedThis"),
            Type::Uninitialized(offset) => self.word("Uninitialized").place(labels, offset.into()),
            Type::Reference(Class::Index(index)) => self.word("Object").by_index(index),
            Type::Reference(Class::Named(name)) => {
                self.out.word("Object").type_name(&self.names.class(name));
                self
            }
        };
    }
}

/// The offsets of the `new` instructions that frames refer to.
pub(super) fn allocations<'f>(frames: &'f Frames<'_>) -> impl Iterator<Item = u32> + 'f {
    let values = frames.iter().flat_map(|(_, frame)| frame.locals.iter().chain(&frame.stack));
    values.filter_map(|value| if let Type::Uninitialized(offset) = *value { Some(offset.into()) } else { None })
}
