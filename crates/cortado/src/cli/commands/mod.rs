//! The subcommands. A variant's doc comment is its help text.

mod api;
mod asm;
mod bindgen;
mod build;
mod completions;
mod disasm;
pub mod examples;
mod frames;
mod record;
#[cfg(feature = "run")]
mod run;
#[cfg(feature = "run")]
mod serve;
mod size;
mod verify;
mod why;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

use crate::cli::diagnostics::Format;

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program to a WebAssembly module
    #[command(after_help = examples::BUILD)]
    Build(build::Args),
    /// Compile a program, or take a .wasm module or component, and run it
    #[cfg(feature = "run")]
    #[command(after_help = examples::RUN)]
    Run(run::Args),
    /// Compile a program that has an HTTP server, or take a .wasm component, and serve it
    #[cfg(feature = "run")]
    #[command(after_help = examples::SERVE)]
    Serve(serve::Args),
    /// Run a program on `java`, and write down what it looks up, for `--recording`
    #[command(after_help = examples::RECORD)]
    Record(record::Args),
    /// Show the shortest path from the entry point to a class or method
    #[command(after_help = examples::WHY)]
    Why(why::Args),
    /// Show a module's bytes by package, class and method
    #[command(after_help = examples::SIZE)]
    Size(size::Args),
    /// Write the Java sources for the imports and exports of a WIT world
    #[command(after_help = examples::BINDGEN)]
    Bindgen(bindgen::Args),
    /// Write the JAR with the annotations and classes that Java code uses to talk to its host
    #[command(after_help = examples::API)]
    Api(api::Args),
    /// Check class files as a JVM does
    #[command(after_help = examples::VERIFY)]
    Verify(verify::Args),
    /// Print stack-map frames, or compute them anew
    #[command(after_help = examples::FRAMES)]
    Frames(frames::Args),
    /// Print class files as Jasmin text
    #[command(after_help = examples::DISASM)]
    Disasm(disasm::Args),
    /// Assemble Jasmin text into class files
    #[command(after_help = examples::ASM)]
    Asm(asm::Args),
    /// Print the script that lets a shell complete cortado's arguments
    #[command(after_help = examples::COMPLETIONS)]
    Completions(completions::Args),
}

impl Command {
    /// The value of `--format`, if the command has one.
    pub fn format(&self) -> Format {
        match self {
            Self::Build(args) => args.program.format,
            #[cfg(feature = "run")]
            Self::Run(args) => args.program.format,
            #[cfg(feature = "run")]
            Self::Serve(args) => args.program.format,
            Self::Record(args) => args.program.format,
            Self::Why(args) => args.program.format,
            Self::Size(args) => args.program.format,
            Self::Bindgen(args) => args.format,
            Self::Verify(args) => args.format,
            Self::Api(_) | Self::Frames(_) | Self::Disasm(_) | Self::Asm(_) | Self::Completions(_) => Format::Text,
        }
    }

    /// The caller prints an error with its causes.
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Build(args) => build::run(args),
            #[cfg(feature = "run")]
            Self::Run(args) => run::run(args),
            #[cfg(feature = "run")]
            Self::Serve(args) => serve::run(args),
            Self::Record(args) => record::run(args),
            Self::Why(args) => why::run(args),
            Self::Size(args) => size::run(args),
            Self::Bindgen(args) => bindgen::run(args),
            Self::Api(args) => api::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Frames(args) => frames::run(args),
            Self::Disasm(args) => disasm::run(args),
            Self::Asm(args) => asm::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
