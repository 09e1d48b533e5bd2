//! Warnings and errors on stderr, for people or for other tools.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use clap::ValueEnum;
use cortado_link::MissingReference;
use serde::Serialize;

static FORMAT: OnceLock<Format> = OnceLock::new();

/// The value of `--format`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For other tools
    Json,
}

#[derive(Clone, Copy, PartialEq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// `docs/cli.md` describes its JSON.
#[derive(PartialEq, Debug, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub method: Option<String>,
    pub file: Option<String>,
    pub line: Option<u32>,
}

/// Arguments that parse, but contradict each other. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongUsage(pub String);

/// Chooses the format for the rest of the process.
pub fn set_format(format: Format) {
    FORMAT.get_or_init(|| format);
}

pub fn are_json() -> bool {
    FORMAT.get() == Some(&Format::Json)
}

pub fn error(message: impl ToString) {
    Diagnostic::new(Severity::Error, message).report();
}

pub fn warning(message: impl ToString) {
    Diagnostic::new(Severity::Warning, message).report();
}

pub fn note(message: impl ToString) {
    Diagnostic::new(Severity::Note, message).report();
}

/// Prints a line that has its form already. Unlike `eprintln!`, this does not panic if the reader has gone.
pub fn print(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl ToString) -> Self {
        Self { severity, message: message.to_string(), method: None, file: None, line: None }
    }

    pub fn of_missing(severity: Severity, place: &MissingReference) -> Self {
        let MissingReference { problem, method, file, line } = place.clone();
        Self { severity, message: problem, method: Some(method), file, line }
    }

    /// As text it shows only the message.
    pub fn report(&self) {
        match self.severity {
            _ if are_json() => print(serde_json::to_string(self).expect("it holds only text and numbers")),
            Severity::Error => print(format_args!("error: {}", self.message)),
            Severity::Warning => print(format_args!("warning: {}", self.message)),
            Severity::Note => print(format_args!("note: {}", self.message)),
        }
    }
}
