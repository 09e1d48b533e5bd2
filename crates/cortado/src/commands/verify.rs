//! `cortado verify`

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use cortado_frames::{Error, ErrorKind, Frame, Slot, Type, Verdict, verify_class};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::classes::{self, Class, Libraries};
use crate::inputs::Inputs;

/// The exit status when nothing is invalid, but something could not be judged.
const UNDECIDED: u8 = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    libraries: Libraries,

    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One document, for other tools
    Json,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let class_path = args.inputs.class_path(&args.libraries.paths())?;
    let classes = classes::parse(&classes::entries(class_path.inputs())?)?;
    let hierarchy = classes::hierarchy(&class_path, &classes);
    let judge = |class: &Class<'_>| match &class.parsed {
        Ok(parsed) => verify_class(parsed, &hierarchy),
        Err(error) => Verdict::Invalid(error.clone().into()),
    };
    let findings = Findings::new(&classes, classes.par_iter().map(judge).collect());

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
struct Findings<'c, 'a> {
    valid: usize,
    invalid: Vec<(&'c Class<'a>, Error)>,
    /// With the classes that are missing.
    undecided: Vec<(&'c Class<'a>, Vec<String>)>,
}

impl<'c, 'a> Findings<'c, 'a> {
    fn new(classes: &'c [Class<'a>], verdicts: Vec<Verdict>) -> Self {
        let mut findings = Self::default();
        for (class, verdict) in classes.iter().zip(verdicts) {
            match verdict {
                Verdict::Valid => findings.valid += 1,
                Verdict::Invalid(error) => findings.invalid.push((class, error)),
                Verdict::Missing(names) => findings.undecided.push((class, names)),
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
        for (class, error) in &self.invalid {
            writeln!(out, "{}: {}\n  {error:#}\n", class.found.origin, kind_name(error.kind))?;
        }
        for (class, missing) in &self.undecided {
            writeln!(out, "{}: undecided, for lack of {}", class.found.origin, missing.join(", "))?;
        }
        let (invalid, undecided) = (self.invalid.len(), self.undecided.len());
        let advice = if undecided == 0 { "" } else { " (add the missing classes with --classpath)" };
        writeln!(out, "{} valid, {invalid} invalid, {undecided} undecided{advice}", self.valid)
    }

    fn to_json(&self) -> Value {
        let undecided = self.undecided.iter().map(|(class, missing)| {
            let name = class.parsed.as_ref().ok().map(|parsed| &parsed.name);
            json!({ "file": class.found.origin.to_string(), "class": name, "missing": missing })
        });
        json!({
            "valid": self.valid,
            "invalid": self.invalid.iter().map(|(class, error)| rejection_to_json(class, error)).collect::<Value>(),
            "undecided": undecided.collect::<Value>(),
        })
    }
}

fn rejection_to_json(class: &Class<'_>, error: &Error) -> Value {
    let slots = |slots: &[Type]| slots.iter().map(Type::to_string).collect::<Value>();
    let frame = |frame: &Frame| json!({ "locals": slots(&frame.locals), "stack": slots(&frame.stack) });
    let instructions = error.instructions.iter().map(|(offset, text)| json!({ "offset": offset, "text": text }));
    json!({
        "file": class.found.origin.to_string(),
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
