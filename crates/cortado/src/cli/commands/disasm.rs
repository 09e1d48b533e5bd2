//! `cortado disasm`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cortado_jasmin::{Mapping, Options};
use rayon::prelude::*;

use crate::cli::classes::{self, Class, InputHierarchy};
use crate::cli::diagnostics;
use crate::cli::inputs::{Inputs, Libraries};
use crate::cli::outputs::{Outputs, path_inside};
use crate::cli::text_files::TextFile;

/// How many classes are printed while the text of those before them is written. It bounds the text in memory.
const BATCH: usize = 128;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Write a .j file for each class in this folder, instead of printing them
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Also record the constant pool and every encoding, so that `asm` gives back the same bytes
    #[arg(long, conflicts_with_all = ["method", "mapping"])]
    exact: bool,

    /// Comment each instruction with its index, offset and frame, and each label with the named locals live there
    #[arg(long)]
    annotate: bool,

    /// Print only the methods with this name, such as `toString` or `append(I)V`
    #[arg(long, value_name = "NAME")]
    method: Option<String>,

    /// Restore the original names from a ProGuard or R8 mapping
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,

    #[command(flatten)]
    libraries: Libraries,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut options = Options::default();
    (options.exact, options.method) = (args.exact, args.method.as_deref());
    if args.annotate {
        let class_path = args.inputs.class_path(&args.libraries.paths())?;
        let entries = classes::entries(class_path.inputs())?;
        let hierarchy = InputHierarchy::new(&class_path, &entries);
        options.annotate = Some(&hierarchy);
        disassemble(&classes::parse(&entries)?, options, &args)
    } else {
        disassemble(&classes::parse(&classes::entries(args.inputs.each()?.iter())?)?, options, &args)
    }
}

fn disassemble(classes: &[Class<'_>], options: Options<'_>, args: &Args) -> Result<ExitCode> {
    let mapping = args.mapping.as_deref().map(|path| read_mapping(path, classes)).transpose()?;
    let mut options = options;
    options.mapping = mapping.as_ref();
    let damaged = classes.iter().filter_map(|class| Some((class.found.origin, class.parsed.as_ref().err()?)));
    let is_intact =
        damaged.inspect(|(origin, error)| diagnostics::error(format_args!("{origin}: {error}"))).count() == 0;
    match &args.output {
        None => print(classes, &options)?,
        Some(folder) if is_intact => write_files(classes, &options, folder)?,
        Some(_) => {}
    }
    Ok(if is_intact { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn read_mapping(path: &Path, classes: &[Class<'_>]) -> Result<Mapping> {
    let source = TextFile::read(path)?;
    let mut mapping = Mapping::parse(&source.text).map_err(|error| source.explain(&error))?;
    classes.iter().flat_map(|class| &class.parsed).for_each(|class| mapping.add_supertypes(class));
    Ok(mapping)
}

fn print(classes: &[Class<'_>], options: &Options<'_>) -> Result<()> {
    let mut separator = "";
    for_each_text(classes, options, |_, text| {
        write!(io::stdout(), "{separator}{text}")?;
        separator = "\n";
        Ok(())
    })?;
    Ok(io::stdout().flush()?)
}

fn write_files(classes: &[Class<'_>], options: &Options<'_>, folder: &Path) -> Result<()> {
    let (mut outputs, mut paths) = (Outputs::default(), HashSet::new());
    for_each_text(classes, options, |class, text| {
        let name = file_name(class, options.mapping);
        let path = path_inside(folder, &name).with_context(|| class.found.origin.to_string())?;
        if paths.insert(name) {
            return outputs.add(&path, text);
        }
        diagnostics::warning(format_args!(
            "left out {}, since an earlier input has a class of that name",
            class.found.origin
        ));
        Ok(())
    })?;
    outputs.commit()
}

/// The text lies where the class file did, which keeps apart the versions of a class in a multi-release JAR.
fn file_name(class: &Class<'_>, mapping: Option<&Mapping>) -> String {
    let place = class.entry.class_name().unwrap_or_default();
    let renamed = class.parsed.as_ref().ok().zip(mapping).and_then(|(class, mapping)| {
        Some(format!("{}{}.j", place.strip_suffix(&*class.name)?, mapping.class(&class.name)?))
    });
    renamed.unwrap_or_else(|| format!("{place}.j"))
}

/// Disassembles on all cores, and hands over the texts in order.
fn for_each_text(
    classes: &[Class<'_>],
    options: &Options<'_>,
    mut consume: impl FnMut(&Class<'_>, &str) -> Result<()> + Send,
) -> Result<()> {
    let text_of = |class: &Class<'_>| Some(cortado_jasmin::disassemble(class.parsed.as_ref().ok()?, options));
    let (mut ready, mut has_text) = (Vec::<(&Class<'_>, String)>::new(), false);
    for batch in classes.chunks(BATCH).chain([&[][..]]) {
        has_text |= !ready.is_empty();
        let texts = batch.par_iter().filter_map(|class| Some((class, text_of(class).filter(|text| !text.is_empty())?)));
        let (consumed, next) =
            rayon::join(|| ready.iter().try_for_each(|(class, text)| consume(class, text)), || texts.collect());
        consumed?;
        ready = next;
    }
    if let Some(method) = options.method {
        ensure!(has_text, "no class has a method `{method}`; give a name such as `run`, or `run()V` for one overload");
    }
    Ok(())
}
