//! Prints a `StackMapTable` in the words of `javap -v`.

use std::fmt::{self, Display, Formatter, Write};

use super::{Change, StackMapEntry, StackMapTable};
use crate::Type;

impl Display for StackMapTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "StackMapTable: number_of_entries = {}", self.entries.len())?;
        self.entries.iter().try_for_each(|entry| write_entry(entry, f))
    }
}

fn write_entry(entry: &StackMapEntry, f: &mut Formatter<'_>) -> fmt::Result {
    let one = |item| Some(std::slice::from_ref(item));
    let (kind, locals, stack) = match &entry.change {
        Change::Same => ("same", None, None),
        Change::SameExtended => ("same_frame_extended", None, None),
        Change::SameLocalsOneItem(item) => ("same_locals_1_stack_item", None, one(item)),
        Change::SameLocalsOneItemExtended(item) => ("same_locals_1_stack_item_frame_extended", None, one(item)),
        Change::Chop(_) => ("chop", None, None),
        Change::Append(added) => ("append", Some(&added[..]), None),
        Change::Full { locals, stack } => ("full_frame", Some(&locals[..]), Some(&stack[..])),
    };
    match entry.frame_type() {
        Some(frame_type) => writeln!(f, "  frame_type = {frame_type} /* {kind} */")?,
        None => writeln!(f, "  frame_type = invalid /* {kind} */")?,
    }
    if !matches!(entry.change, Change::Same | Change::SameLocalsOneItem(_)) {
        writeln!(f, "    offset_delta = {}", entry.offset_delta)?;
    }
    locals.into_iter().try_for_each(|items| write_list("locals", items, f))?;
    stack.into_iter().try_for_each(|items| write_list("stack", items, f))
}

fn write_list(label: &str, items: &[Type], f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "    {label} = [")?;
    for (position, item) in items.iter().enumerate() {
        match item {
            Type::Reference(name) if is_plain(name) => write!(f, " class {name}")?,
            Type::Reference(name) => write!(f, " class \"{}\"", escape(name))?,
            Type::UninitializedThis => f.write_str(" this")?,
            Type::Uninitialized(offset) => write!(f, " uninitialized {offset}")?,
            _ => write!(f, " {item}")?,
        }
        f.write_char(if position + 1 < items.len() { ',' } else { ' ' })?;
    }
    f.write_str("]\n")
}

/// Whether a name is Java identifiers with slashes between them.
fn is_plain(name: &str) -> bool {
    let is_start = |c: char| c.is_alphabetic() || matches!(c, '_' | '$');
    name.split('/').all(|part| part.starts_with(is_start) && part.chars().all(|c| is_start(c) || c.is_numeric()))
}

fn escape(name: &str) -> String {
    name.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\t', "\\t")
}
