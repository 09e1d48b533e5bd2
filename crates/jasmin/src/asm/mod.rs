//! The assembler. One pass of recursive descent writes each class; [`Draft::finish`] then computes what was left out.

mod annotations;
mod attributes;
mod class;
mod code;
mod constants;
mod draft;
mod input;
mod instructions;
mod layout;
mod lexer;
mod literals;
mod method;
mod module;
mod pool;
mod stack;

use std::io;
use std::ops::Range;

use cortado_classfile::{ClassBuilder, Version, mutf8};
pub use draft::{Assembled, Draft};
use rustc_hash::FxHashMap;

use self::draft::Gaps;
use self::input::Input;
use self::lexer::{Token, TokenKind};
use crate::error::{Error, Result};

/// The version that Jasmin writes when the source names none.
const CLASSIC_VERSION: Version = Version { major: 45, minor: 3 };

/// The major versions that brought the features which the source can use.
mod since {
    /// Also annotations, and `ldc` of a class.
    pub const GENERICS: u16 = 49;
    pub const FRAMES: u16 = crate::syntax::FRAMES_VERSION;
    pub const METHOD_HANDLES: u16 = 51;
    /// Also type annotations and parameter names.
    pub const INTERFACE_CODE: u16 = 52;
    pub const MODULES: u16 = 53;
    /// Also dynamic constants.
    pub const NESTS: u16 = 55;
    pub const RECORDS: u16 = 60;
    pub const SEALED_CLASSES: u16 = 61;
}

/// Assembles each class of a source text. It refuses an `.attribute` that names a file.
pub fn assemble(source: &str) -> Result<Vec<Draft>> {
    assemble_with_files(source, &|_| Err(io::Error::other("this assembler has no access to files")))
}

/// Like [`assemble`], with a function that reads the file in `.attribute NAME "FILE"`.
pub fn assemble_with_files(source: &str, read_file: &dyn Fn(&str) -> io::Result<Vec<u8>>) -> Result<Vec<Draft>> {
    let tokens = lexer::tokenize(source)?;
    let classes = split_classes(source, &tokens).into_iter();
    classes.map(|class| Parser::new(Input::new(source, &tokens[class]), read_file).into_draft()).collect()
}

/// A class starts at `.class` or `.interface`, or at the `.bytecode` and `.source` lines just before.
fn split_classes(source: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let (mut starts, mut preamble, mut position) = (Vec::new(), None, 0);
    for line in tokens.split_inclusive(|token| token.kind == TokenKind::LineEnd) {
        match &source[line[0].span()] {
            ".class" | ".interface" => starts.push(preamble.take().unwrap_or(position)),
            ".bytecode" | ".source" => _ = preamble.get_or_insert(position),
            _ => preamble = None,
        }
        position += line.len();
    }
    let bounds: Vec<usize> = [0].into_iter().chain(starts.into_iter().skip(1)).chain([tokens.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// The state of assembling one class. Each module adds the methods that read its part of the language.
struct Parser<'s> {
    input: Input<'s>,
    read_file: &'s dyn Fn(&str) -> io::Result<Vec<u8>>,
    class: ClassBuilder<'static>,
    class_name: String,
    name_span: Range<usize>,
    declared_version: Option<Version>,
    /// The oldest version that has everything which the source has used so far.
    required_version: Version,
    bootstrap_names: FxHashMap<&'s str, u16>,
    gaps: Vec<Gaps>,
}

impl<'s> Parser<'s> {
    fn new(input: Input<'s>, read_file: &'s dyn Fn(&str) -> io::Result<Vec<u8>>) -> Self {
        Self {
            input,
            read_file,
            class: ClassBuilder::new(CLASSIC_VERSION),
            class_name: String::new(),
            name_span: 0..0,
            declared_version: None,
            required_version: CLASSIC_VERSION,
            bootstrap_names: FxHashMap::default(),
            gaps: Vec::new(),
        }
    }

    fn into_draft(mut self) -> Result<Draft> {
        self.whole_class()?;
        let bytes = self.class.to_bytes().map_err(|error| Error::new(self.name_span.clone(), error))?;
        if self.class.version.major < since::FRAMES {
            self.gaps.iter_mut().for_each(|gaps| gaps.wanted.frames = false);
        }
        Draft::new(bytes, self.name_span, self.gaps)
    }

    fn require(&mut self, major: u16) {
        self.required_version = self.required_version.max(Version { major, minor: 0 });
    }

    fn version(&self) -> Version {
        self.declared_version.unwrap_or(self.required_version)
    }

    /// Reads something that was passed over earlier, and comes back.
    fn revisit<T>(&mut self, there: Input<'s>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let here = std::mem::replace(&mut self.input, there);
        let result = read(self);
        self.input = here;
        result
    }
}

/// A text from the source, with U+FFFD for each lone surrogate.
fn lossy(text: &[u8]) -> String {
    mutf8::decode(text).unwrap_or_default().into_owned()
}
