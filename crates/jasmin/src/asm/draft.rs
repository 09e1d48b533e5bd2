//! A class whose source has been read, and which may still lack frames and limits.

use std::ops::Range;

use cortado_classfile::ClassFile;
use cortado_frames::{ErrorKind, Hierarchy, Recompute};

use crate::error::{Error, Result};

pub(super) const NOTHING: Recompute = Recompute { frames: false, max_stack: false, max_locals: false };

/// An assembled class, before the frames and limits that its source left out are computed.
///
/// Frames depend on which class extends which. So a program's classes are all drafted first, and then finished.
#[derive(Clone, Debug)]
pub struct Draft {
    bytes: Vec<u8>,
    name: String,
    name_span: Range<usize>,
    /// In the order of the methods.
    gaps: Vec<Gaps>,
}

/// A finished class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembled {
    /// The class file.
    pub bytes: Vec<u8>,
    /// Where its code was found to be unsound, if that came to light. The assembler does not look for it.
    pub warning: Option<Error>,
}

/// What the source of one method left out, and where to point if that cannot be computed.
#[derive(Clone, Debug)]
pub(super) struct Gaps {
    /// Its position in the class.
    pub method: usize,
    pub wanted: Recompute,
    pub header: Range<usize>,
    /// By offset.
    pub instructions: Vec<(u32, Range<usize>)>,
}

impl Draft {
    pub(super) fn new(bytes: Vec<u8>, name_span: Range<usize>, mut gaps: Vec<Gaps>) -> Result<Self> {
        let unreadable = |error: cortado_classfile::Error| {
            Error::new(name_span.clone(), format_args!("this class would be unreadable: {}", error.message()))
        };
        let name = ClassFile::parse(&bytes).map_err(unreadable)?.name.into_owned();
        gaps.retain(|gaps| gaps.wanted != NOTHING);
        Ok(Self { bytes, name, name_span, gaps })
    }

    /// The internal name of the class. It can be any text, so check it before it becomes part of a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// An error that points at the name of the class in its source.
    pub fn error(&self, message: &str) -> Error {
        Error::new(self.name_span.clone(), message)
    }

    /// The class as it stands, which is enough for the [`Hierarchy`] of other drafts.
    pub fn outline(&self) -> ClassFile<'_> {
        ClassFile::parse(&self.bytes).expect("it was read when the draft was made")
    }

    /// Whether [`finish`](Self::finish) has frames to compute. If not, it asks nothing of its hierarchy.
    pub fn needs_hierarchy(&self) -> bool {
        self.gaps.iter().any(|gaps| gaps.wanted.frames)
    }

    /// Computes what is missing.
    pub fn finish(&self, hierarchy: &impl Hierarchy) -> Result<Assembled> {
        if self.gaps.is_empty() {
            return Ok(Assembled { bytes: self.bytes.clone(), warning: None });
        }
        let (gaps, error) = match self.fill_gaps(hierarchy, usize::MAX) {
            Ok(bytes) => return Ok(Assembled { bytes, warning: None }),
            Err(failure) => failure,
        };
        if gaps.wanted.frames || !gaps.wanted.max_stack {
            return Err(gaps.failure(&error));
        }
        // Jasmin assembles unsound code, which is how verifiers are tested. The class is lost to a JVM in any case, so
        // the rest of it can do with the rough limit that each method starts with.
        let bytes = self.fill_gaps(hierarchy, gaps.method).map_err(|(gaps, error)| gaps.failure(&error))?;
        Ok(Assembled { bytes, warning: Some(gaps.point_at("this code will not verify", &error).into_warning()) })
    }

    /// Methods from `first_rough` on keep their rough limit for the stack, unless they need frames.
    fn fill_gaps(
        &self,
        hierarchy: &impl Hierarchy,
        first_rough: usize,
    ) -> Result<Vec<u8>, (&Gaps, cortado_frames::Error)> {
        let mut current = &self.gaps[0];
        let filled = cortado_frames::recompute_with(&self.outline(), hierarchy, |method| {
            let Ok(found) = self.gaps.binary_search_by_key(&method, |gaps| gaps.method) else { return NOTHING };
            current = &self.gaps[found];
            let wanted = current.wanted;
            Recompute { max_stack: wanted.max_stack && (wanted.frames || method < first_rough), ..wanted }
        });
        filled.map_err(|error| (current, error))
    }
}

impl Gaps {
    fn failure(&self, error: &cortado_frames::Error) -> Error {
        let headline = if self.wanted.frames { "cannot compute the frames" } else { "cannot compute the limits" };
        self.point_at(headline, error).with_note(match (error.kind, self.wanted.frames) {
            (ErrorKind::Missing, _) => "assemble the missing class together with this one, or put it on the class path",
            (_, true) => "to write the method as it is, add `.stack none`",
            (_, false) => "to write the method as it is, give it both `.limit` directives",
        })
    }

    fn point_at(&self, headline: &str, error: &cortado_frames::Error) -> Error {
        let reached = error.offset.map_or(0, |offset| self.instructions.partition_point(|&(at, _)| at <= offset));
        let span = self.instructions[..reached].last().map_or(&self.header, |(_, span)| span);
        let fault = Error::new(span.clone(), format_args!("{headline}: {}", error.message));
        error.found.iter().fold(fault, |fault, frame| fault.with_note(format!("here the frame is: {frame}")))
    }
}
