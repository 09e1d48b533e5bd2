//! `cortado build`: writes a module, and what goes with it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::ArgPredicate;
use cortado_js::generated::{is_declarations, is_loader, is_trace_table};
use cortado_js::package::{self, Existing};

use crate::Target;
use crate::cli::coordinates::Coordinates;
use crate::cli::diagnostics::WrongUsage;
use crate::cli::java_sources::JavaSources;
use crate::cli::outputs::Outputs;
use crate::cli::program::{self, Host, Program};
use crate::cli::shared_metadata;
use crate::cli::watch::{self, Report, Watcher};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub program: Program,

    /// The module to write [default: named after the first input, or after the main class if that is a folder]
    #[arg(short, long, value_name = "NAME.wasm", value_parser = module_path)]
    output: Option<PathBuf>,

    /// Where the module will run. For js, NAME.mjs, NAME.d.mts and NAME.traces.json are written too
    #[arg(long, default_value = "js", default_value_if("wit", ArgPredicate::IsPresent, "component"))]
    target: Host,

    /// Write another form of the module too
    #[arg(long, value_name = "FORM")]
    emit: Option<Form>,

    /// Write a package.json too, which makes the module's folder an npm package of this name
    #[arg(long, value_name = "NAME", value_parser = package_name)]
    npm: Option<String>,

    /// A folder or JAR of Java sources, from which the declarations take Javadoc, and -g the text for its source map
    #[arg(long, value_name = "PATH")]
    sources: Vec<PathBuf>,

    /// Build again whenever an input changes, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Form {
    /// NAME.wat, the text format, with readable names
    Wat,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(args.npm.is_none() || matches!(args.target, Host::Js), WrongUsage("--npm needs --target js".to_owned()));
    if let Some(absent) = args.sources.iter().find(|path| !path.exists()) {
        bail!("--sources {} is neither a folder nor a JAR", absent.display());
    }
    let (watcher, named_files) = (Watcher::connect(), [args.program.named_files(), args.sources.clone()].concat());
    if args.watch && !watcher.is_present {
        match watch::run(named_files)? {}
    }
    watcher.report(Report::Reads, named_files)?;
    let (class_path, mut options) = args.program.open(args.target)?;
    watcher.report(Report::Reads, class_path.lasting_paths())?;
    let emit_text = args.emit == Some(Form::Wat);
    options.names |= emit_text;
    let mut module = program::compile(&class_path, &options)?;
    shared_metadata::report(&module);

    let path =
        args.output.unwrap_or_else(|| default_path(args.program.inputs.paths.first(), options.main_class.as_deref()));
    let _writing = watcher.protect_writing()?;
    let mut outputs = Outputs::default();
    let sources = JavaSources::open(&args.program.inputs, &args.sources, &class_path)?;
    if options.debug {
        let map_path = path.with_added_extension("map");
        let url = cortado_js::relative_url(&map_path.file_name().unwrap_or_default().to_string_lossy());
        let map = module.add_source_map(&url, |source| sources.read(source));
        add_side_file(&mut outputs, &map_path, map, is_source_map)?;
    }
    outputs.add(&path, &module.bytes)?;
    if options.target == Target::Js {
        let file_name = path.file_name().and_then(|name| name.to_str());
        let file_name = file_name.context("the module's name is not valid Unicode; choose another with -o")?;
        add_side_file(&mut outputs, &path.with_extension("mjs"), module.loader(file_name)?, is_loader)?;
        let declarations = module.documented_declarations(|source| sources.read(source));
        add_side_file(&mut outputs, &path.with_extension("d.mts"), declarations, is_declarations)?;
        if let Some(table) = module.trace_table() {
            let path = path.with_file_name(cortado_js::trace_table_name(file_name));
            add_side_file(&mut outputs, &path, table.to_owned(), is_trace_table)?;
        }
        if let Some(name) = &args.npm {
            add_package(&mut outputs, &path.with_file_name("package.json"), name, file_name)?;
        }
        if args.npm.is_some() || module.has_fetch_handler() {
            let path = path.with_file_name(package::workerd_entry_name(file_name));
            let entry = package::workerd_entry(file_name, module.has_fetch_handler());
            add_side_file(&mut outputs, &path, entry, is_loader)?;
        }
    }
    if emit_text {
        add_side_file(&mut outputs, &path.with_extension("wat"), module.text()?, is_printed_module)?;
    }
    watcher.report(Report::Writes, outputs.paths())?;
    outputs.commit()?;
    Ok(ExitCode::SUCCESS)
}

/// The user has named only the module, so a file beside it is replaced only if a build has written it.
fn add_side_file(outputs: &mut Outputs, path: &Path, text: String, is_generated: fn(&str) -> bool) -> Result<()> {
    if path.is_file() {
        let existing = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            existing.is_empty() || is_generated(&String::from_utf8_lossy(&existing)),
            "{} was not written by cortado, and would be lost; choose another name with -o, or delete it",
            path.display()
        );
    }
    outputs.add(path, text)
}

fn is_source_map(text: &str) -> bool {
    text.starts_with(r#"{"mappings":"#)
}

/// The printer numbers each definition in a comment.
fn is_printed_module(text: &str) -> bool {
    (text.starts_with("(module") || text.starts_with("(component")) && text.contains(" (;0;) ")
}

/// The output folder may be the user's own project, whose `package.json` must not be lost.
fn add_package(outputs: &mut Outputs, path: &Path, name: &str, file_name: &str) -> Result<()> {
    if path.exists() {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        match Existing::of(&text, name, file_name) {
            Existing::Serves => return Ok(()),
            Existing::Replaceable => {}
            Existing::Foreign => bail!(
                "{} is not that of the package {name} with {file_name}; choose another folder with -o, or delete it",
                path.display()
            ),
        }
    }
    outputs.add(path, package::manifest(name, file_name))
}

/// The other outputs differ from the module only in their extensions, so no other name is safe.
fn module_path(argument: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(argument);
    if path.extension().is_some_and(|extension| extension == "wasm") { Ok(path) } else { Err("it must end in .wasm") }
}

fn package_name(argument: &str) -> Result<String, &'static str> {
    let rule = "it must be NAME or @SCOPE/NAME, in lower-case letters, digits, `-`, `_` and `.`";
    package::is_name(argument).then(|| argument.to_owned()).ok_or(rule)
}

fn default_path(first_input: Option<&PathBuf>, main_class: Option<&str>) -> PathBuf {
    if let Some(coordinates) = first_input.and_then(|input| Coordinates::of_input(input)) {
        return Path::new(&coordinates.artifact).with_added_extension("wasm");
    }
    let simple_name = main_class.unwrap_or("library").rsplit('/').next().unwrap_or_default();
    let stem = first_input.filter(|input| !input.is_dir()).and_then(|file| file.file_stem());
    Path::new(stem.unwrap_or(simple_name.as_ref())).with_added_extension("wasm")
}
