//! The arguments that say which program to compile, and how. `build`, `run` and `why` share them.

use std::convert::Infallible;
use std::env;

use anyhow::Result;
use clap::ValueEnum;
use cortado::{ClassPath, Module, Optimization, Options, Target};

use crate::inputs::{Inputs, Opened};
use crate::{main_class, progress};

/// Goes into a command's arguments with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Program {
    #[command(flatten)]
    pub inputs: Inputs,

    #[command(flatten)]
    pub flags: Flags,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct Flags {
    /// The class whose main method starts the program [default: the manifest's, or the only one]
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,

    /// Export the public constructors and methods of a class
    #[arg(long = "export", value_name = "CLASS")]
    exports: Vec<String>,

    /// What to optimise for [default: 2]
    #[arg(short = 'O', value_name = "LEVEL")]
    level: Option<Level>,

    /// Give exceptions stack traces, and write names and a source map
    #[arg(short = 'g')]
    debug: bool,

    /// Set a system property
    #[arg(short = 'D', value_name = "KEY=VALUE", value_parser = property)]
    properties: Vec<(String, String)>,

    /// Check `assert` statements
    #[arg(long)]
    enable_assertions: bool,

    /// Fail if the program needs a class, member or native method that is missing
    #[arg(long)]
    deny_missing: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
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

/// The value of `--target`.
#[derive(Clone, Copy, ValueEnum)]
pub enum Host {
    /// Node and browsers
    Js,
    /// Engines with WASI preview 1
    Wasi,
}

impl Program {
    /// Opens the inputs and chooses the main class.
    pub fn open(&self, host: Host) -> Result<(Opened<ClassPath>, Options)> {
        let class_path = self.inputs.class_path(&[])?;
        let mut options = Options::library();
        options.main_class =
            main_class::choose(&class_path, self.flags.main.as_deref(), !self.flags.exports.is_empty())?;
        options.exports = self.flags.exports.clone();
        options.target = match host {
            Host::Js => Target::Js,
            Host::Wasi => Target::Wasi,
        };
        options.optimization = match self.flags.level {
            Some(Level::None) => Optimization::None,
            Some(Level::Speed) | None => Optimization::Speed,
            Some(Level::Size) => Optimization::Size,
        };
        options.properties = self.flags.properties.clone();
        options.enable_assertions = self.flags.enable_assertions;
        options.progress = progress::enter;
        (options.debug, options.names) = (self.flags.debug, self.flags.debug);
        options.deny_missing = self.flags.deny_missing;
        options.check_ir = env::var_os("CORTADO_CHECK_IR").is_some_and(|value| value == "1");
        Ok((class_path, options))
    }
}

/// Compiles a program, and prints the warnings.
pub fn compile(class_path: &ClassPath, options: &Options) -> Result<Module> {
    let module = progress::during(|| cortado::compile(class_path, options))?;
    for warning in &module.warnings {
        eprintln!("warning: {warning}");
    }
    Ok(module)
}

/// As with `java`, a key alone sets the property to the empty string.
fn property(argument: &str) -> Result<(String, String), Infallible> {
    let (key, value) = argument.split_once('=').unwrap_or((argument, ""));
    Ok((key.to_owned(), value.to_owned()))
}
