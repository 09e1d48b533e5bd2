//! The arguments that say which program to compile, and how. `build`, `run` and `why` share them.

use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use cortado_wit::{Linkage, World};

use crate::cli::diagnostics::{self, Diagnostic, Format, Severity, WrongUsage};
use crate::cli::inputs::{Inputs, Opened, split_class_path};
use crate::cli::{main_class, progress, shared_metadata};
use crate::compile::describe_unknown_jdk;
use crate::{ClassPath, Heap, Module, OnMiss, Optimization, Options, Target};

/// Goes into a command's arguments with `#[command(flatten)]`.
#[derive(clap::Args)]
// A main class of the JDK needs no input.
#[command(mut_arg("paths", |inputs| inputs.required(false).required_unless_present("main")))]
pub struct Program {
    #[command(flatten)]
    pub inputs: Inputs,

    #[command(flatten)]
    pub flags: Flags,

    /// How to print warnings and errors
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(clap::Args, Debug, Default, PartialEq)]
pub struct Flags {
    /// Dependencies, separated as for `java`. Unlike the inputs, they are not searched for the main class
    #[arg(long, visible_alias = "class-path", value_name = "PATH")]
    classpath: Vec<OsString>,

    /// The class whose main method starts the program, which may be the JDK's [default: the manifest's, or the only one]
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,

    /// Export the public constructors and methods of a class, or of all that match a pattern like `com.example.**`
    #[arg(long = "export", value_name = "CLASS")]
    exports: Vec<String>,
    /// Give JavaScript records, enums and collections as plain values, and export the classes that signatures mention
    #[arg(long)]
    copy_values: bool,

    /// The WIT file or folder of the component's world. It implies `--target component`
    #[arg(long, value_name = "PATH")]
    pub wit: Option<PathBuf>,

    /// The world of a component [default: the only one of --wit; else wasi:cli/command, or wasi:http/proxy for a server]
    #[arg(long, value_name = "NAME")]
    world: Option<String>,

    /// What to optimise for [default: 2]
    #[arg(short = 'O', value_name = "LEVEL")]
    level: Option<Level>,

    /// Where objects live [default: gc; linear for `run`, and with --max-heap or --stress-heap]
    #[arg(long, value_name = "MODEL")]
    heap: Option<HeapModel>,

    /// The memory that a linear heap may take, such as 512m [default: 2g]
    #[arg(long, value_name = "SIZE", value_parser = heap_size)]
    pub max_heap: Option<u32>,

    /// Have a linear heap collect at every allocation and check itself, to test the compiler
    #[arg(long)]
    stress_heap: bool,

    /// Write names and a source map, and give exceptions stack traces on every host
    #[arg(short = 'g')]
    debug: bool,

    /// Give exceptions no stack traces, which makes them quicker to create
    #[arg(long, conflicts_with = "debug")]
    no_traces: bool,

    /// Set a system property
    #[arg(short = 'D', value_name = "KEY=VALUE", value_parser = property)]
    properties: Vec<(String, String)>,

    /// Let reflection find and use classes, such as `com.example.Plugin` or `com.example.**`; `A&B` is a proxy
    #[arg(long, value_name = "PATTERN")]
    reflect: Vec<String>,

    /// Let the program define classes while it runs, which may use these, such as `com.example.api.*`
    #[arg(long, value_name = "PATTERN")]
    open: Vec<String>,

    /// Link only what is constant, declared or recorded
    #[arg(long)]
    no_guess: bool,

    /// Do without GraalVM's shared metadata for the libraries, which Maven would fetch
    #[arg(long)]
    no_shared_metadata: bool,

    /// Count a JAR of the class path as your own code, whose members reflection may all use
    #[arg(long = "own", value_name = "JAR")]
    own_jars: Vec<PathBuf>,

    /// Link resources whose names the program computes, such as `templates/**/*.html`
    #[arg(long = "resource", value_name = "GLOB")]
    resources: Vec<String>,

    /// Pack the class files of the JDK's modules, such as `java.base`, for a compiler or decompiler to read
    #[arg(long, value_name = "MODULE", value_delimiter = ',')]
    jdk_classes: Vec<String>,

    /// Link what `cortado record` has written into this folder
    #[arg(long = "recording", value_name = "DIR")]
    recordings: Vec<PathBuf>,

    /// Link a locale such as `de` or `sv-SE`, the `common` ones or `all`, besides those that constants show
    #[arg(long = "locale", value_name = "TAG", value_delimiter = ',', value_parser = language_tag)]
    locales: Vec<String>,

    /// What the program does when it asks for something that exists but was not linked [default: stop]
    #[arg(long, value_name = "ACTION")]
    on_miss: Option<MissAction>,

    /// Check `assert` statements
    #[arg(long)]
    enable_assertions: bool,

    /// Fail if the program needs a class, member or native method that is missing
    #[arg(long)]
    deny_missing: bool,

    /// Print how long each stage of the compiler takes
    #[arg(long)]
    timings: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Level {
    /// Nothing
    #[value(name = "0")]
    None,
    /// Speed
    #[value(name = "2")]
    Speed,
    /// Size
    #[value(name = "s")]
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum HeapModel {
    /// The engine's heap, which needs WasmGC
    Gc,
    /// Linear memory, which needs only WebAssembly 2.0
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum MissAction {
    /// Report it and end, whatever the program catches
    Stop,
    /// Throw a LinkageError
    Throw,
}

/// The value of `--target`.
#[derive(Clone, Copy, ValueEnum)]
pub enum Host {
    /// Node and browsers
    Js,
    /// Engines with WASI preview 1
    Wasi,
    /// Hosts of components, with WASI 0.2
    Component,
}

impl Program {
    /// Opens the inputs and chooses the main class.
    pub fn open(&self, host: Host) -> Result<(Opened<ClassPath>, Options)> {
        let mut options = self.flags.options(host)?;
        if let Some(wit) = &self.flags.wit {
            let usage = "--wit describes a component, and so needs --target component";
            ensure!(options.target == Target::Component, WrongUsage(usage.to_owned()));
            return self.open_in(&World::read(wit, self.flags.world.as_deref())?, options);
        }
        let class_path = self.inputs.class_path(&split_class_path(&self.flags.classpath))?;
        options.main_class = main_class::choose(&class_path, self.flags.main.as_deref(), !options.exports.is_empty())?;
        Ok((class_path.with_libraries_as_inputs()?, options))
    }

    /// A main method that the world has no use for counts only if it is asked for.
    fn open_in(&self, world: &World, mut options: Options) -> Result<(Opened<ClassPath>, Options)> {
        let class_path = self.inputs.class_path_in(world, &split_class_path(&self.flags.classpath))?;
        let main_class = main_class::choose(&class_path, self.flags.main.as_deref(), false);
        let class_path = class_path.with_libraries_as_inputs()?;
        let linkage = Linkage::new(world, &class_path)?;
        if linkage.needs_main() || self.flags.main.is_some() {
            options.main_class = main_class?;
        }
        if let (Some(entry), None) = (&linkage.entry, &options.main_class) {
            bail!("{}", entry.complaint);
        }
        options.wit = Some(Arc::new(linkage));
        Ok((class_path, options))
    }

    /// What stays the same from one edit to the next. Programs of one name share their caches, which costs only time.
    #[cfg(feature = "run")]
    pub fn name(&self) -> impl std::hash::Hash {
        (self.inputs.paths.first().and_then(|first| first.file_name()), &self.flags.main)
    }

    /// The files, folders and wildcards that the arguments name for reading.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let wit = self.flags.wit.iter().cloned().collect();
        [self.inputs.paths.clone(), split_class_path(&self.flags.classpath), self.flags.recordings.clone(), wit]
            .concat()
    }
}

impl Flags {
    /// All but the main class.
    fn options(&self, host: Host) -> Result<Options, WrongUsage> {
        let defaults = Options::library();
        let locales = self.locales.iter().map(|tag| ("cortado.link".to_owned(), format!("locale:{tag}")));
        Ok(Options {
            exports: self.exports.clone(),
            copy_values: self.copy_values,
            target: match host {
                Host::Js => Target::Js,
                Host::Wasi => Target::Wasi,
                Host::Component => Target::Component,
            },
            world: self.world.clone(),
            optimization: match self.level {
                Some(Level::None) => Optimization::None,
                Some(Level::Speed) | None => Optimization::Speed,
                Some(Level::Size) => Optimization::Size,
            },
            heap: self.heap()?.unwrap_or(defaults.heap),
            max_heap: self.max_heap.unwrap_or(defaults.max_heap),
            stress_heap: self.stress_heap,
            properties: locales.chain(self.properties.iter().cloned()).collect(),
            reflect: self.reflect.clone(),
            open: self.open.clone(),
            resources: self.resources.clone(),
            no_guess: self.no_guess,
            find_shared_metadata: (!self.no_shared_metadata).then_some(shared_metadata::find),
            jdk_classes: self.jdk_classes.clone(),
            own_jars: self.own_jars.clone(),
            on_miss: match self.on_miss {
                Some(MissAction::Stop) | None => OnMiss::Stop,
                Some(MissAction::Throw) => OnMiss::Throw,
            },
            recordings: self.recordings.clone(),
            enable_assertions: self.enable_assertions,
            deny_missing: self.deny_missing,
            traces: !self.no_traces,
            debug: self.debug,
            names: self.debug,
            check_ir: env::var_os("CORTADO_CHECK_IR").is_some_and(|value| value == "1"),
            timings: self.timings,
            progress: progress::enter,
            ..defaults
        })
    }

    /// Whether all of them apply to a module that is built already.
    #[cfg(feature = "run")]
    pub fn suit_a_module(&self) -> bool {
        *self == Self { max_heap: self.max_heap, ..Self::default() }
    }

    /// Whether they ask for what only a component has.
    #[cfg(feature = "run")]
    pub fn name_a_world(&self) -> bool {
        self.world.is_some() || self.wit.is_some()
    }

    /// The heap that the flags ask for.
    pub fn heap(&self) -> Result<Option<Heap>, WrongUsage> {
        match (self.heap, self.max_heap.is_some() || self.stress_heap) {
            (Some(HeapModel::Gc), true) => {
                Err(WrongUsage("--max-heap and --stress-heap are for `--heap linear`, not for `--heap gc`".to_owned()))
            }
            (Some(HeapModel::Linear), _) | (None, true) => Ok(Some(Heap::Linear)),
            (Some(HeapModel::Gc), false) => Ok(Some(Heap::Gc)),
            (None, false) => Ok(None),
        }
    }
}

/// Compiles a program, and prints the warnings.
pub fn compile(class_path: &ClassPath, options: &Options) -> Result<Module> {
    let result = progress::during(|| crate::compile(class_path, options));
    // The JDK may be the cause of an error, too.
    let unknown_jdk = describe_unknown_jdk(class_path);
    let (severity, missing, warnings) = match &result {
        Ok(module) if diagnostics::are_json() => (Severity::Warning, &module.missing[..], &module.input_warnings[..]),
        Ok(module) => (Severity::Warning, &module.missing[..], &module.warnings[..]),
        Err(error) => (Severity::Error, error.missing(), unknown_jdk.as_slice()),
    };
    warnings.iter().for_each(diagnostics::warning);
    if diagnostics::are_json() {
        missing.iter().for_each(|place| Diagnostic::of_missing(severity, place).report());
    }
    let may_lack_wit = result.is_err() && options.wit.is_none() && options.main_class.is_none();
    match (result, may_lack_wit.then(|| cortado_wit::any_exported_class(class_path)).flatten()) {
        (Err(error), Some(class)) => bail!("{error}\n  {class} is marked @Exported; name its world's WIT with --wit."),
        (result, _) => Ok(result?),
    }
}

/// As with `java`, a key alone sets the property to the empty string.
fn property(argument: &str) -> Result<(String, String), Infallible> {
    let (key, value) = argument.split_once('=').unwrap_or((argument, ""));
    Ok((key.to_owned(), value.to_owned()))
}

/// A number alone counts seconds.
pub fn duration(argument: &str) -> Result<Duration, &'static str> {
    let unit = if argument.ends_with(|last: char| last.is_ascii_digit()) { "s" } else { "" };
    let time = humantime::parse_duration(&format!("{argument}{unit}")).ok();
    time.filter(|time| !time.is_zero()).ok_or("expected a time above zero, such as 30, 500ms or 2m")
}

fn heap_size(argument: &str) -> Result<u32, &'static str> {
    let bytes = size(argument).ok().filter(|bytes| (1 << 20..=2 << 30).contains(bytes));
    bytes.map(|bytes| bytes as u32).ok_or("expected a size from 1m to 2g, such as 512m")
}

/// As with `java -Xmx`, a number of bytes with an optional unit.
pub fn size(argument: &str) -> Result<u64, &'static str> {
    let digits = argument.trim_end_matches(char::is_alphabetic);
    let shift = match argument[digits.len()..].to_lowercase().as_str() {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let bytes = digits.parse::<u64>().ok().zip(shift).and_then(|(count, shift)| count.checked_mul(1 << shift));
    bytes.ok_or("expected a size such as 64k, 512m or 1g")
}

/// A language tag of BCP 47, or the name of a set of locales. Java's own spelling, with underscores, is taken too.
fn language_tag(argument: &str) -> Result<String, &'static str> {
    let tag = argument.replace('_', "-");
    let is_part = |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_language = |part: &str| (2..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_tag = tag.split('-').all(is_part) && tag.split('-').next().is_some_and(is_language);
    let is_known = is_tag || ["common", "all"].contains(&argument);
    is_known.then_some(tag).ok_or("expected a language tag such as `de` or `sv-SE`, or `common` or `all`")
}
