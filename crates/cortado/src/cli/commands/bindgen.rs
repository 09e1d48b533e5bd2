//! `cortado bindgen`: writes the Java sources for a WIT world.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cortado_wit::{Source, World};
use walkdir::WalkDir;

use crate::cli::diagnostics::Format;
use crate::cli::inputs::has_extension;
use crate::cli::outputs::{Outputs, path_inside};

#[derive(clap::Args)]
pub struct Args {
    /// A .wit file, or a folder of them with their dependencies in `deps`
    #[arg(value_name = "WIT")]
    wit: PathBuf,

    /// The world [default: the package's only one]
    #[arg(long, value_name = "NAME")]
    world: Option<String>,

    /// The root of the sources to write. Earlier bindings there are replaced, and other files stay
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// How to print errors
    #[arg(long, default_value = "text")]
    pub format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let sources = cortado_wit::generate(&World::read(&args.wit, args.world.as_deref())?);
    let folder = &args.output;
    ensure!(folder.is_dir() || !folder.exists(), "{} is not a folder", folder.display());
    let mut changed = Vec::new();
    for source in &sources {
        let path = path_inside(folder, &source.path)?;
        let existing = if path.exists() { read(&path)? } else { String::new() };
        ensure!(
            existing.is_empty() || Source::is_generated(&source.path, &existing),
            "{} was not written by cortado, and would be lost; choose another folder with -o, or move it",
            path.display()
        );
        // Build tools compile a file again if its time changes.
        changed.extend((existing != source.text).then_some((path, &source.text)));
    }
    // These go first: where case does not count, one of them may stand in the place of a new file.
    remove_stale(folder, &sources)?;
    let mut outputs = Outputs::default();
    changed.into_iter().try_for_each(|(path, text)| outputs.add(&path, text))?;
    outputs.commit()?;
    Ok(ExitCode::SUCCESS)
}

/// Removes the generated files that are not among `sources`, and the folders that this leaves empty.
fn remove_stale(folder: &Path, sources: &[Source]) -> Result<()> {
    let current: HashSet<&str> = sources.iter().map(|source| source.path.as_str()).collect();
    // What cannot be read cannot be known to be ours.
    let paths: Vec<PathBuf> = WalkDir::new(folder).into_iter().flatten().map(|entry| entry.into_path()).collect();
    for path in paths.iter().filter(|path| has_extension(path, "java")) {
        let relative = path.strip_prefix(folder)?;
        let name = relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if !current.contains(name.as_str()) && read(path).is_ok_and(|text| Source::is_generated(&name, &text)) {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
            let mut parents = path.ancestors().take(relative.iter().count()).skip(1);
            _ = parents.try_for_each(fs::remove_dir);
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    ensure!(path.is_file(), "{} is not a regular file", path.display());
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
