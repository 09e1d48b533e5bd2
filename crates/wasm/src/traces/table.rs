//! The trace table, and its two encodings.
//!
//! The table is a list of texts and some columns of integers. Columns that share a prefix have one row for each class,
//! method, frame and so on, and refer to rows and texts by index. Text 0 and frame 0 stand for none.
//!
//! | Columns | A row is |
//! |---|---|
//! | `classNames`, `classFiles`, `classModules` | A class |
//! | `methodClasses`, `methodNames` | A method |
//! | `frameMethods`, `frameLines`, `frameCallers` | A line, with the distance back to the frame that it was inlined into |
//! | `fillFrames` | A frame that makes the exception itself, and so cannot start its trace |
//! | `nullFrames`, `nullActions`, `nullReasons` | A null check, with the halves of its message |
//! | `keys`, `keyFrames` | The offset of a call in the module, or the negative key of a suspension site |
//!
//! Both encodings store each number as its difference from the one before, which is mostly small. The file beside a
//! module is JSON, since a page can read only text synchronously. The embedded form has each column as a vector of
//! signed LEB128, then such a column for the ends of the texts, and then their UTF-16 units, less 64, in the same form.

use std::hash::{BuildHasher, Hash};

use cortado_ir::{MethodId, Origin, Position, Program, Remark, Remarks};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::{Map, Value};
use wasm_encoder::Encode;

use crate::collections::OrderedSet;

/// The index of a frame in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame(pub(super) i32);

impl Frame {
    /// For a call in code that has no source.
    pub const NONE: Frame = Frame(0);
    /// For a call that enters a thread, or for an export on the shadow stack. A trace has none of the calls below it.
    pub const BOTTOM: Frame = Frame(-1);
}

/// The file beside a module.
pub struct SideTable {
    pub text: String,
    /// A hash of the table. The module has it too, so that the loader can tell the table of another build.
    pub build: String,
}

/// Rows refer to one another by index. Those of `frames` and `texts` count from 1.
#[derive(Default)]
pub(super) struct Table {
    texts: OrderedSet<Box<str>>,
    classes: OrderedSet<[i32; 3]>,
    methods: OrderedSet<[i32; 2]>,
    method_rows: FxHashMap<MethodId, i32>,
    frames: OrderedSet<FrameRow>,
    keys: Vec<(i32, Frame)>,
}

#[derive(PartialEq, Eq, Hash)]
struct FrameRow {
    method: i32,
    line: i32,
    caller: Frame,
    is_fill: bool,
    null_message: Option<[i32; 2]>,
}

impl Table {
    /// The innermost frame at a position in a method's function.
    pub fn frame(
        &mut self,
        program: &Program,
        remarks: &Remarks,
        (method, position): (MethodId, Option<Position>),
        is_null_check: bool,
    ) -> Frame {
        let origins: Vec<Origin> = program[method].body.iter().flat_map(|it| it.origins_at(position)).collect();
        let shown = origins.iter().enumerate().rev().filter(|(_, origin)| program.sources[origin.method].is_some());
        shown.fold(Frame::NONE, |caller, (depth, origin)| {
            let remark = remarks.get(&(origin.method, origin.offset));
            let null_message = match remark {
                Some(Remark::NullMessage { action, reason }) if is_null_check && depth == 0 => {
                    Some([self.text(Some(action)), self.text(Some(reason))])
                }
                _ => None,
            };
            let (method, is_fill) = (self.method(program, origin.method), remark == Some(&Remark::FillsInTrace));
            Frame(
                1 + index_in(
                    &mut self.frames,
                    FrameRow { method, line: origin.line as i32, caller, is_fill, null_message },
                ),
            )
        })
    }

    pub fn add_key(&mut self, key: i32, frame: Frame) {
        self.keys.push((key, frame));
    }

    pub fn to_json(&self, sites: &[(usize, Frame)]) -> SideTable {
        let columns = self.columns(sites).map(|(name, values)| (name, differences(&values)));
        let texts: Vec<&str> = [""].into_iter().chain(self.texts.iter().map(|text| &**text)).collect();
        let build = format!("cortado-{:x}", FxBuildHasher.hash_one((&columns, &texts)));
        let mut object: Map<String, Value> = columns.into_iter().map(|(name, it)| (name.into(), it.into())).collect();
        object.extend([("build".into(), build.clone().into()), ("texts".into(), texts.into())]);
        SideTable { text: format!("{}\n", Value::Object(object)), build }
    }

    pub fn to_bytes(&self, sites: &[(usize, Frame)]) -> Vec<u8> {
        let (mut bytes, mut units, mut ends) = (Vec::new(), Vec::new(), vec![0]);
        for text in &self.texts {
            // Most units are ASCII, which then takes one byte.
            text.encode_utf16().for_each(|unit| (i32::from(unit) - 64).encode(&mut units));
            ends.push(units.len() as i32);
        }
        for values in self.columns(sites).into_iter().map(|(_, values)| values).chain([ends]) {
            (values.len() as i32).encode(&mut bytes);
            differences(&values).into_iter().for_each(|difference| difference.encode(&mut bytes));
        }
        // The runtime reads whole words.
        [bytes, units, vec![0; 3]].concat()
    }

    fn columns(&self, sites: &[(usize, Frame)]) -> [(&'static str, Vec<i32>); 14] {
        let frames = || (1..).zip(&self.frames);
        let of_frames = |value: fn(i32, &FrameRow) -> i32| {
            [0].into_iter().chain(frames().map(|(at, row)| value(at, row))).collect()
        };
        let nulls = || frames().filter_map(|(index, row)| Some((index, row.null_message?)));
        let keys = || self.keys.iter().copied().chain(sites.iter().map(|&(offset, frame)| (offset as i32, frame)));
        [
            ("classNames", self.classes.iter().map(|row| row[0]).collect()),
            ("classFiles", self.classes.iter().map(|row| row[1]).collect()),
            ("classModules", self.classes.iter().map(|row| row[2]).collect()),
            ("methodClasses", self.methods.iter().map(|row| row[0]).collect()),
            ("methodNames", self.methods.iter().map(|row| row[1]).collect()),
            ("frameMethods", of_frames(|_, row| row.method)),
            ("frameLines", of_frames(|_, row| row.line)),
            ("frameCallers", of_frames(|index, row| if row.caller == Frame::NONE { 0 } else { index - row.caller.0 })),
            ("fillFrames", frames().filter(|(_, row)| row.is_fill).map(|(index, _)| index).collect()),
            ("nullFrames", nulls().map(|(index, _)| index).collect()),
            ("nullActions", nulls().map(|(_, [action, _])| action).collect()),
            ("nullReasons", nulls().map(|(_, [_, reason])| reason).collect()),
            ("keys", keys().map(|(key, _)| key).collect()),
            ("keyFrames", keys().map(|(_, frame)| frame.0).collect()),
        ]
    }

    fn method(&mut self, program: &Program, id: MethodId) -> i32 {
        if let Some(&row) = self.method_rows.get(&id) {
            return row;
        }
        let (method, source) = (&program[id], program.sources[id].as_ref());
        let file = source.and_then(|source| source.path.as_deref()?.rsplit('/').next());
        let module = source.and_then(|source| source.module.as_deref());
        let class = [Some(&*program[method.class].java_name()), file, module].map(|text| self.text(text));
        let row = [index_in(&mut self.classes, class), self.text(Some(&method.name))];
        *self.method_rows.entry(id).or_insert(index_in(&mut self.methods, row))
    }

    fn text(&mut self, text: Option<&str>) -> i32 {
        let Some(text) = text else { return 0 };
        1 + self.texts.get_index_of(text).map_or_else(|| index_in(&mut self.texts, text.into()), |index| index as i32)
    }
}

/// The index of `row`, which is added if it is new.
fn index_in<T: Eq + Hash>(rows: &mut OrderedSet<T>, row: T) -> i32 {
    rows.insert_full(row).0 as i32
}

fn differences(values: &[i32]) -> Vec<i32> {
    values.iter().scan(0, |last, &value| Some(value - std::mem::replace(last, value))).collect()
}
