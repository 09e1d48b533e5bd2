//! `cortado frames`

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use cortado_classfile::{ClassFile, Method};
use cortado_classpath::{Entry, Found};
use cortado_frames::{ErrorKind, Hierarchy, StackMapTable};
use zip::CompressionMethod;

use crate::cli::classes::{self, InputHierarchy};
use crate::cli::inputs::{Inputs, Libraries, has_extension};
use crate::cli::outputs::{Outputs, path_inside};
use crate::cli::{diagnostics, jar};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Write the inputs again, with frames, max_stack and max_locals computed from scratch
    #[arg(long, requires = "output")]
    recompute: bool,

    /// Where --recompute writes: a JAR if the name ends in .jar, or else a folder
    #[arg(short, long, value_name = "DIR_OR_JAR", requires = "recompute")]
    output: Option<PathBuf>,

    /// Do not compress the JAR
    #[arg(long, requires = "recompute")]
    store: bool,

    #[command(flatten)]
    libraries: Libraries,
}

pub fn run(args: Args) -> Result<ExitCode> {
    match &args.output {
        Some(output) => recompute(&args, output)?,
        None => print(&args.inputs)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn print(inputs: &Inputs) -> Result<()> {
    let inputs = inputs.each()?;
    let mut entries = classes::entries(inputs.iter())?;
    entries.retain(classes::is_class);
    let texts = classes::in_parallel(&entries, |entry| {
        let found = entry.read()?;
        describe(found.bytes).with_context(|| found.origin.to_string())
    })?;
    let mut out = BufWriter::new(io::stdout().lock());
    texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    Ok(out.flush()?)
}

fn describe(bytes: &[u8]) -> Result<String> {
    let class = &ClassFile::parse(bytes)?;
    let mut text = format!("class {}\n", class.name);
    for method in &class.methods {
        let table = table_of(class, method).with_context(|| format!("{}{}", method.name, method.descriptor))?;
        if let Some(table) = table {
            writeln!(text, "  {}{}", method.name, method.descriptor)?;
            table.to_string().lines().try_for_each(|line| writeln!(text, "    {line}"))?;
        }
    }
    Ok(text)
}

fn table_of(class: &ClassFile<'_>, method: &Method<'_>) -> cortado_frames::Result<Option<StackMapTable>> {
    method.code(&class.pool)?.map_or(Ok(None), |code| StackMapTable::read(&code, &class.pool))
}

fn recompute(args: &Args, output: &Path) -> Result<()> {
    let class_path = args.inputs.class_path(&args.libraries.paths())?;
    let mut entries = classes::entries(class_path.inputs())?;
    // As on a class path, the first file of a name hides the others.
    entries.sort_by(|a, b| order(a.name()).cmp(&order(b.name())));
    entries.dedup_by(|later, first| later.name() == first.name());
    for signature in entries.extract_if(.., |entry| is_signature(entry.name())) {
        diagnostics::warning(format_args!("left out {}, since the signature would no longer match", signature.name()));
    }
    let hierarchy = InputHierarchy::new(&class_path, &entries);
    let mut outputs = Outputs::default();
    if has_extension(output, "jar") {
        let method = if args.store { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        outputs.add_with(output, |file| jar::write(&entries, method, |entry| rewrite(entry, &hierarchy), file))?;
    } else {
        for (entry, bytes) in entries.iter().zip(classes::in_parallel(&entries, |entry| rewrite(entry, &hierarchy))?) {
            outputs.add(&path_inside(output, entry.name())?, bytes)?;
        }
    }
    outputs.commit()
}

/// Readers that stream a JAR look for the manifest only at its start.
fn order(name: &str) -> (bool, bool, &str) {
    (!name.starts_with("META-INF/"), name != "META-INF/MANIFEST.MF", name)
}

/// A class with new frames, or any other file as it is.
fn rewrite<'a>(entry: &Entry<'a>, hierarchy: &impl Hierarchy) -> Result<Cow<'a, [u8]>> {
    let Found { bytes, origin, .. } = entry.read()?;
    if !classes::is_class(entry) {
        return Ok(bytes.into());
    }
    let class = ClassFile::parse(bytes).with_context(|| origin.to_string())?;
    cortado_frames::recompute(&class, hierarchy).map(Cow::Owned).map_err(|error| match error.kind {
        ErrorKind::Missing => anyhow!("{origin}: {error}; add it with --classpath"),
        _ => anyhow!("{origin}: {error:#}"),
    })
}

fn is_signature(name: &str) -> bool {
    let file = name.strip_prefix("META-INF/").filter(|file| !file.contains('/'));
    let extension = file.and_then(|file| file.rsplit_once('.')).map(|(_, extension)| extension.to_ascii_uppercase());
    matches!(extension.as_deref(), Some("SF" | "RSA" | "DSA" | "EC"))
}
