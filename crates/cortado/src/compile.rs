//! The way from a class path to a module.

use crate::{ClassPath, Options};

/// A compiled program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// The module in the binary format.
    pub bytes: Vec<u8>,
    /// The names of the WASI functions that it imports.
    pub imports: Vec<String>,
    /// What the user should know, such as classes that the program mentions but that are missing.
    pub warnings: Vec<String>,
}

impl Module {
    /// The module in the text format.
    pub fn text(&self) -> Result<String, Error> {
        Err(Error::NoCompiler)
    }
}

/// Why a program could not be compiled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The stages between class files and a module are not connected.
    #[error("this build of cortado has no compiler")]
    NoCompiler,
}

/// Compiles the program that starts at [`Options::main_class`].
pub fn compile(_class_path: &ClassPath, _options: &Options) -> Result<Module, Error> {
    Err(Error::NoCompiler)
}

/// The shortest path from the entry point to the class or method `name`, one step a line; `None` if it is unreachable.
pub fn why(_class_path: &ClassPath, _options: &Options, _name: &str) -> Result<Option<Vec<String>>, Error> {
    Err(Error::NoCompiler)
}
