//! `cortado verify`

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use cortado_classfile::ClassFile;
use cortado_classpath::Origin;
use cortado_frames::{Error, ErrorKind, Frame, Slot, Type, Verdict, verify_class};
use serde_json::{Value, json};

use crate::cli::classes::{self, InputHierarchy};
use crate::cli::diagnostics::Format;
use crate::cli::inputs::{Inputs, Libraries};

/// The exit status when nothing is invalid, but something could not be judged.
const UNDECIDED: u8 = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    libraries: Libraries,

    /// How to print the findings, and any error
    #[arg(long, default_value = "text")]
    pub format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let class_path = args.inputs.class_path(&args.libraries.paths())?;
    let mut entries = classes::entries(class_path.inputs())?;
    entries.retain(classes::is_class);
    let hierarchy = InputHierarchy::new(&class_path, &entries);
    let findings = Findings::new(classes::in_parallel(&entries, |entry| {
        let found = entry.read()?;
        let verdict = match ClassFile::parse(found.bytes) {
            Ok(class) => verify_class(&class, &hierarchy),
            Err(error) => Verdict::Invalid(error.into()),
        };
        Ok((found.origin, verdict))
    })?);

    let mut out = BufWriter::new(io::stdout().lock());
    let written = match args.format {
        Format::Text => findings.write_text(&mut out),
        Format::Json => writeln!(out, "{:#}", findings.to_json()),
    };
    match written.and_then(|()| out.flush()) {
        // The verdict stands even if the reader has seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(findings.status()),
    }
}

#[derive(Default)]
struct Findings<'a> {
    valid: usize,
    invalid: Vec<(Origin<'a>, Error)>,
    /// With the classes that are missing.
    undecided: Vec<(Origin<'a>, Vec<String>)>,
}

impl<'a> Findings<'a> {
    fn new(verdicts: Vec<(Origin<'a>, Verdict)>) -> Self {
        let mut findings = Self::default();
        for (file, verdict) in verdicts {
            match verdict {
                Verdict::Valid => findings.valid += 1,
                Verdict::Invalid(error) => findings.invalid.push((file, error)),
                Verdict::Missing(names) => findings.undecided.push((file, names)),
            }
        }
        findings
    }

    fn status(&self) -> ExitCode {
        match (self.invalid.len(), self.undecided.len()) {
            (0, 0) => ExitCode::SUCCESS,
            (0, _) => ExitCode::from(UNDECIDED),
            _ => ExitCode::FAILURE,
        }
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for (file, error) in &self.invalid {
            writeln!(out, "{file}: {}\n  {error:#}\n", kind_name(error.kind))?;
        }
        for (file, missing) in &self.undecided {
            writeln!(out, "{file}: undecided, for lack of {}", missing.join(", "))?;
        }
        let (invalid, undecided) = (self.invalid.len(), self.undecided.len());
        let advice = if undecided == 0 { "" } else { " (add the missing classes with --classpath)" };
        writeln!(out, "{} valid, {invalid} invalid, {undecided} undecided{advice}", self.valid)
    }

    fn to_json(&self) -> Value {
        let undecided =
            self.undecided.iter().map(|(file, missing)| json!({ "file": file.to_string(), "missing": missing }));
        json!({
            "valid": self.valid,
            "invalid": self.invalid.iter().map(|(file, error)| rejection_to_json(file, error)).collect::<Value>(),
            "undecided": undecided.collect::<Value>(),
        })
    }
}

fn rejection_to_json(file: &Origin<'_>, error: &Error) -> Value {
    let slots = |slots: &[Type]| slots.iter().map(Type::to_string).collect::<Value>();
    let frame = |frame: &Frame| json!({ "locals": slots(&frame.locals), "stack": slots(&frame.stack) });
    let instructions = error.instructions.iter().map(|(offset, text)| json!({ "offset": offset, "text": text }));
    json!({
        "file": file.to_string(),
        "class": error.class,
        "kind": kind_name(error.kind),
        "message": error.message,
        "method": error.method.as_ref().map(|(name, _)| name),
        "descriptor": error.method.as_ref().map(|(_, descriptor)| descriptor),
        "offset": error.offset,
        "line": error.line,
        "instructions": instructions.collect::<Value>(),
        "expected": error.expected.as_ref().map(frame),
        "found": error.found.as_ref().map(frame),
        "slot": error.slot.map(|slot| match slot {
            Slot::Local(index) => json!({ "in": "locals", "index": index }),
            Slot::Stack(index) => json!({ "in": "stack", "index": index }),
        }),
    })
}

/// The error that a JVM would throw, where there is one.
fn kind_name(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::Format => "ClassFormatError",
        ErrorKind::Version => "UnsupportedClassVersionError",
        ErrorKind::Verify => "VerifyError",
        ErrorKind::Limit => "TooComplex",
        _ => "LinkageError",
    }
}
