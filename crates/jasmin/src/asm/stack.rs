//! Reads `.stack` blocks, and makes a table of them.

use std::collections::BTreeMap;
use std::rc::Rc;

use cortado_classfile::{Constant, mutf8};
use cortado_frames::{Change, Frame, StackMapEntry, StackMapTable, Type, limits};

use super::attributes::Table;
use super::layout::Offsets;
use super::method::Header;
use super::{Parser, since};
use crate::error::Result;

/// A class in a frame. A name joins the pool only if the shortest form of the table has to mention it.
#[derive(Clone, PartialEq)]
enum Class {
    Named(Rc<[u8]>),
    Index(u16),
}

/// The frames of one method.
#[derive(Default)]
pub(super) struct Frames {
    by_offset: BTreeMap<u16, Frame<Class>>,
    /// The offset of the frame that was read last, whose locals the next can use.
    last: Option<u16>,
    slots: usize,
}

impl Frames {
    pub fn is_empty(&self) -> bool {
        self.by_offset.is_empty()
    }
}

impl<'s> Parser<'s> {
    /// What follows `.stack`. The frame is at `offset` unless it names another.
    pub(super) fn frame(&mut self, frames: &mut Frames, mut offset: u16, offsets: &Offsets<'s>) -> Result<()> {
        self.require(since::FRAMES);
        let start = self.input;
        let (mut locals, mut stack) = (self.reused_locals(frames)?, Vec::new());
        while self.input.next_line_of("stack")? {
            if self.input.eat("offset") {
                offset = offsets.place(&mut self.input)?;
            } else {
                let list = self.input.choice(
                    [("locals", &mut locals), ("stack", &mut stack)],
                    "`offset`, `locals`, `stack` or `.end stack`",
                )?;
                list.push(self.verification_type(offsets)?);
            }
        }
        let frame = Frame::from_values(locals, stack);
        frames.slots += frame.locals.len() + frame.stack.len();
        if frames.slots > limits::STORED_SLOTS {
            return Err(
                start.fault(format_args!("the frames of this method pass the limit of {} slots", limits::STORED_SLOTS))
            );
        }
        frames.last = Some(offset);
        match frames.by_offset.insert(offset, frame) {
            None => Ok(()),
            Some(_) => Err(start.fault("this instruction already has a frame")),
        }
    }

    /// `use [COUNT] locals`
    fn reused_locals(&mut self, frames: &Frames) -> Result<Vec<Type<Class>>> {
        if !self.input.eat("use") {
            return Ok(Vec::new());
        }
        let previous = frames.last.and_then(|offset| frames.by_offset.get(&offset));
        let previous = previous.ok_or_else(|| self.input.fault("no `.stack` comes before this one"))?.local_values();
        let available = previous.clone().count();
        let count =
            if self.input.word() == "locals" { available } else { self.input.integer("a count or `locals`")? };
        if count > available {
            return Err(self.input.fault(format_args!("the frame before this one has only {available} locals")));
        }
        self.input.expect("locals").map(|()| previous.take(count).cloned().collect())
    }

    fn verification_type(&mut self, offsets: &Offsets<'s>) -> Result<Type<Class>> {
        let start = self.input;
        self.input.advance();
        Ok(match start.word() {
            "Top" => Type::Top,
            "Integer" => Type::Int,
            "Float" => Type::Float,
            "Long" => Type::Long,
            "Double" => Type::Double,
            "Null" => Type::Null,
            "UninitializedThis" => Type::UninitializedThis,
            "Uninitialized" => Type::Uninitialized(offsets.place(&mut self.input)?),
            "Object" => Type::Reference(match self.input.index() {
                Some(index) => Class::Index(index),
                None => Class::Named(self.input.type_name("a class name")?.into()),
            }),
            _ => {
                let types = "`Top`, `Integer`, `Float`, `Long`, `Double`, `Null`, `UninitializedThis`, \
                    `Uninitialized` or `Object`";
                return Err(start.expected(types));
            }
        })
    }

    pub(super) fn add_frames(&mut self, table: &mut Table<'s>, frames: &Frames, header: &Header) -> Result<()> {
        let is_modern = self.version().major >= since::FRAMES;
        let data = if is_modern { self.stack_map_table(frames, header) } else { self.cldc_stack_map(frames) };
        let data = data.map_err(|error| header.fault(format_args!("cannot write this method's frames: {error}")))?;
        self.add_encoded(table, if is_modern { StackMapTable::NAME } else { "StackMap" }, data)
    }

    fn stack_map_table(&mut self, frames: &Frames, header: &Header) -> cortado_frames::Result<Vec<u8>> {
        let initial = Frame::initial(&self.class_name, &header.name, &header.descriptor, header.is_static)?;
        let initial = initial.map(|name| Class::Named(mutf8::encode(name).into()));
        let frames = frames.by_offset.iter().map(|(&offset, frame)| (offset, frame));
        self.encode_table(&StackMapTable::from_frames(&initial, frames)?)
    }

    /// The attribute of Java ME, which Jasmin writes for old versions. An entry is a full frame at an absolute offset,
    /// without the byte that says so.
    fn cldc_stack_map(&mut self, frames: &Frames) -> cortado_frames::Result<Vec<u8>> {
        const COUNT_AND_FRAME_TYPE: usize = 3;
        let mut data = (frames.by_offset.len() as u16).to_be_bytes().to_vec();
        for (&offset, frame) in &frames.by_offset {
            let (locals, stack) = (frame.local_values().cloned().collect(), frame.stack_values().cloned().collect());
            let entry = StackMapEntry { offset_delta: offset, change: Change::Full { locals, stack } };
            data.extend(&self.encode_table(&StackMapTable { entries: vec![entry] })?[COUNT_AND_FRAME_TYPE..]);
        }
        Ok(data)
    }

    fn encode_table(&mut self, table: &StackMapTable<Class>) -> cortado_frames::Result<Vec<u8>> {
        let pool = &mut self.class.pool;
        let numbered = table.try_map(|class| match class {
            Class::Index(index) => Ok(*index),
            Class::Named(name) => {
                Ok(pool.intern(Constant::Utf8(name)).and_then(|name| pool.intern(Constant::Class(name)))?)
            }
        });
        numbered?.encode()
    }
}
