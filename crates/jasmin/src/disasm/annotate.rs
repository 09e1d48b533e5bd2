//! The comments that show what the verifier and a debugger know at each point of a method.

use std::collections::BTreeMap;

use cortado_classfile::attribute::LocalVariable;
use cortado_classfile::{ConstantPool, Method};
use cortado_frames::{Frame, Verdict};

use super::Printer;
use super::text::Text;
use crate::Mapping;

/// The comments of one method.
pub(super) struct Notes<'a> {
    frames: BTreeMap<u32, Frame>,
    /// The verifier's complaint, and the offset that it is about.
    fault: Option<(u32, String)>,
    /// Sorted by slot.
    variables: Vec<LocalVariable>,
    pool: &'a ConstantPool<'a>,
    mapping: Option<&'a Mapping>,
}

impl<'a> Printer<'a> {
    pub(super) fn notes(&mut self, method: &Method<'a>, variables: &[LocalVariable]) -> Option<Notes<'a>> {
        let (frames, verdict) = self.verifier.as_mut().filter(|_| !self.out.is_full())?.trace(method);
        let fault = match verdict {
            Verdict::Invalid(error) => Some((error.offset.unwrap_or_default(), error.message.clone())),
            Verdict::Valid | Verdict::Missing(_) => None,
        };
        let mut variables = variables.to_vec();
        variables.sort_by_key(|variable| variable.slot);
        Some(Notes { frames, fault, variables, pool: &self.class.pool, mapping: self.names.0 })
    }
}

impl Notes<'_> {
    /// The named locals that have a value there.
    pub fn at_label(&self, offset: u32, out: &mut Text) {
        let is_live = |variable: &&LocalVariable| {
            offset.checked_sub(variable.start.into()).is_some_and(|age| age < variable.length.into())
        };
        let describe =
            |variable: &LocalVariable| Some(format!("{} {}", variable.slot, self.pool.utf8(variable.name).ok()?));
        for (position, text) in self.variables.iter().filter(is_live).filter_map(describe).enumerate() {
            match position {
                _ if out.is_full() => break,
                0 => out.comment("live: "),
                _ => out.glue(", "),
            }
            .extend_comment(&text);
        }
    }

    /// The index and offset of an instruction, and the frame before it.
    pub fn at_instruction(&mut self, index: usize, offset: u32, out: &mut Text) {
        let frame = self.frames.remove(&offset).map(|frame| match self.mapping {
            Some(mapping) => frame.rename(|name| mapping.class(name).map(str::to_owned)).to_string(),
            None => frame.to_string(),
        });
        out.comment(&format!("#{index} @{offset} {}", frame.as_deref().unwrap_or("no frame")));
        if let Some((_, message)) = self.fault.take_if(|(at, _)| *at <= offset) {
            out.line("").comment(&format!("does not verify: {message}"));
        }
    }
}
