//! Faults in text, which point at the text.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in Jasmin source or in a mapping file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    span: Range<usize>,
    message: String,
    notes: Vec<String>,
    is_warning: bool,
}

impl Error {
    pub(crate) fn new(span: Range<usize>, message: impl ToString) -> Self {
        Self { span, message: message.to_string(), notes: Vec::new(), is_warning: false }
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The message with the file, line and column, the line itself and a caret. `text` is what was being read.
    pub fn render(&self, file_name: &str, text: &str) -> String {
        // Clean the text up in pieces, so that the span moves with it.
        let clean = |piece: Option<&str>| {
            piece.unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n").replace('\u{FEFF}', "")
        };
        let (before, fault) = (clean(text.get(..self.span.start)), clean(text.get(self.span())));
        let span = before.len()..before.len() + fault.len();
        let text = before + &fault + &clean(text.get(self.span.end..));
        let snippet = Snippet::source(&text).path(file_name).annotation(AnnotationKind::Primary.span(span));
        let notes = self.notes.iter().map(|note| Level::NOTE.message(note));
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        Renderer::plain().render(&[level.primary_title(&self.message).element(snippet).elements(notes)])
    }
}
