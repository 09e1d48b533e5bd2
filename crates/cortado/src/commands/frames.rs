//! `cortado frames`

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write as _;
use std::io::{self, BufWriter, Cursor, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use cortado_classfile::{ClassFile, Method};
use cortado_frames::{ErrorKind, Hierarchy, StackMapTable};
use rayon::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::classes::{self, Class, Libraries};
use crate::inputs::{Inputs, has_extension};
use crate::outputs::Outputs;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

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
    let classes = classes::parse(&classes::entries(inputs.iter())?)?;
    let describe = |class: &Class<'_>| describe(class).with_context(|| class.found.origin.to_string());
    let mut out = BufWriter::new(io::stdout().lock());
    for text in classes.par_iter().map(describe).collect::<Vec<_>>() {
        out.write_all(text?.as_bytes())?;
    }
    Ok(out.flush()?)
}

fn describe(class: &Class<'_>) -> Result<String> {
    let class = class.parsed.as_ref().map_err(Clone::clone)?;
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
    let mut names = HashSet::new();
    entries.retain(|entry| names.insert(entry.name().to_owned()));
    for signature in entries.extract_if(.., |entry| is_signature(entry.name())) {
        eprintln!("warning: left out {}, since the signature would no longer match", signature.name());
    }
    let classes = classes::parse(&entries)?;
    let hierarchy = classes::hierarchy(&class_path, &classes);
    let rewritten: Vec<_> = classes.par_iter().map(|class| rewrite(class, &hierarchy)).collect();
    let rewritten = rewritten.into_iter().collect::<Result<Vec<_>>>()?;

    let mut files: BTreeMap<&str, &[u8]> = BTreeMap::new();
    files.extend(classes.iter().map(|class| class.entry.name()).zip(rewritten.iter().map(Vec::as_slice)));
    for resource in entries.iter().filter(|entry| !classes::is_class(entry)) {
        files.insert(resource.name(), resource.read()?.bytes);
    }
    let mut outputs = Outputs::default();
    if has_extension(output, "jar") {
        outputs.add(output, jar_of(&files, args.store)?)?;
    } else {
        for (name, bytes) in files {
            let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(stays_inside, "the name {name} would lead out of {}", output.display());
            outputs.add(&output.join(name), bytes)?;
        }
    }
    outputs.commit()
}

fn rewrite(class: &Class<'_>, hierarchy: &impl Hierarchy) -> Result<Vec<u8>> {
    let origin = class.found.origin;
    let class = class.parsed.as_ref().map_err(|error| anyhow!("{origin}: {error}"))?;
    cortado_frames::recompute(class, hierarchy).map_err(|error| match error.kind {
        ErrorKind::Missing => anyhow!("{origin}: {error}; add it with --classpath"),
        _ => anyhow!("{origin}: {error:#}"),
    })
}

fn is_signature(name: &str) -> bool {
    let file = name.strip_prefix("META-INF/").filter(|file| !file.contains('/'));
    let extension = file.and_then(|file| file.rsplit_once('.')).map(|(_, extension)| extension.to_ascii_uppercase());
    matches!(extension.as_deref(), Some("SF" | "RSA" | "DSA" | "EC"))
}

/// An archive with no dates in it, so that the same inputs give the same bytes.
fn jar_of(files: &BTreeMap<&str, &[u8]>, store: bool) -> Result<Vec<u8>> {
    let method = if store { CompressionMethod::Stored } else { CompressionMethod::Deflated };
    let options = SimpleFileOptions::DEFAULT.compression_method(method);
    let capacity = files.iter().map(|(name, bytes)| bytes.len() + 2 * name.len() + 100).sum();
    let mut jar = ZipWriter::new(Cursor::new(Vec::with_capacity(capacity)));
    let mut folders = HashSet::new();
    // Readers that stream a JAR look for the manifest only at its start.
    let others = files.iter().filter(|(name, _)| **name != MANIFEST);
    for (name, bytes) in files.get_key_value(MANIFEST).into_iter().chain(others) {
        // Programs that scan a package ask for its folder.
        for folder in name.match_indices('/').map(|(end, _)| &name[..=end]).filter(|&folder| folders.insert(folder)) {
            jar.add_directory(folder, options)?;
        }
        jar.start_file(*name, options)?;
        jar.write_all(bytes)?;
    }
    Ok(jar.finish()?.into_inner())
}
