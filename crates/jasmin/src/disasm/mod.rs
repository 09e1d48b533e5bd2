//! The disassembler. It cannot fail: what has no better spelling is printed as an index, an offset or bytes.
//!
//! Such numbers keep their meaning only if the assembler rebuilds the pool and the code as they were. So when one
//! turns up in ordinary text, the class is printed again as exact text.
//!
//! Spelling out a long constant at each use can make gigabytes of a small class. So text that grows too long is given
//! up, and the class is printed again as terse text.

mod annotate;
mod annotations;
mod attributes;
mod class;
mod code;
mod constants;
mod instructions;
mod labels;
mod module;
mod names;
mod stack;
mod text;

use cortado_classfile::attribute::BootstrapMethod;
use cortado_classfile::{ClassFile, Constant, Method, mutf8};
use cortado_frames::{Hierarchy, Verifier};

use self::names::Names;
use self::text::Text;
use crate::Mapping;

/// Text takes about this many bytes for each constant of its class.
const BYTES_PER_CONSTANT: usize = 100;

/// The most bytes of text for one class, unless it is terse.
const TEXT_SIZE: usize = 64 << 20;
/// The most bytes of a constant that terse text spells out.
const TERSE_LENGTH: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Ordinary,
    Exact,
    /// Exact, with long constants by their index, and not annotated.
    Terse,
}

/// What to print. The default is the whole class, in a form that is pleasant to read and to edit.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Also records the pool and every choice of encoding, so that assembling gives the same bytes.
    pub exact: bool,
    /// Adds comments: the index, offset and frame of each instruction, and the named locals at each label.
    /// The frames come from the verifier, which finds other classes here.
    pub annotate: Option<&'a (dyn Hierarchy + Sync)>,
    /// Prints only the header and the methods with this name, or with this name and descriptor.
    pub method: Option<&'a str>,
    /// Restores the names that an obfuscator replaced.
    pub mapping: Option<&'a Mapping>,
}

/// The Jasmin text of a class. It is empty if [`Options::method`] matches nothing.
pub fn disassemble(class: &ClassFile<'_>, options: &Options<'_>) -> String {
    let print = |form| {
        let mut printer = Printer::new(class, options, form);
        match options.method {
            Some(wanted) => printer.excerpt(wanted),
            None => printer.whole_class(),
        }
        printer
    };
    let mut printer = print(if options.exact { Form::Exact } else { Form::Ordinary });
    if printer.needs_exact && !printer.is_exact() && !printer.out.is_full() && options.method.is_none() {
        printer = print(Form::Exact);
    }
    if printer.out.is_full() {
        printer = print(Form::Terse);
    }
    printer.out.finish()
}

/// The state of printing one class. Each module adds the methods that print its part.
struct Printer<'a> {
    class: &'a ClassFile<'a>,
    /// The constants that can be spelled out, by index.
    entries: Vec<Option<Constant<'a>>>,
    bootstraps: Vec<BootstrapMethod>,
    used_bootstraps: Vec<u16>,
    names: Names<'a>,
    verifier: Option<Verifier<'a>>,
    form: Form,
    /// Whether the text so far depends on the order of the pool or on the size of an instruction.
    needs_exact: bool,
    out: Text,
}

impl<'a> Printer<'a> {
    fn new(class: &'a ClassFile<'a>, options: &'a Options<'a>, form: Form) -> Self {
        let is_terse = form == Form::Terse;
        let limit = if is_terse { usize::MAX } else { TEXT_SIZE };
        Self {
            class,
            entries: constants::spellable(&class.pool, form),
            bootstraps: Vec::new(),
            used_bootstraps: Vec::new(),
            names: Names(options.mapping),
            verifier: options.annotate.as_ref().filter(|_| !is_terse).map(|hierarchy| Verifier::new(class, hierarchy)),
            form,
            needs_exact: false,
            out: Text::new(BYTES_PER_CONSTANT * usize::from(class.pool.count()), limit),
        }
    }

    #[inline]
    fn is_exact(&self) -> bool {
        self.form != Form::Ordinary
    }

    /// A method answers both to its name in the class file and to the one that is printed.
    fn is_named(&self, method: &Method<'_>, wanted: &str) -> bool {
        let [class, name, descriptor] =
            [&self.class.name, &method.name, &method.descriptor].map(|text| mutf8::encode(text));
        let [_, printed_name, printed_descriptor] = self.names.member([&class, &name, &descriptor]);
        let wanted = mutf8::encode(wanted);
        [(&name, &descriptor), (&printed_name, &printed_descriptor)].iter().any(|(name, descriptor)| {
            wanted.strip_prefix(&name[..]).is_some_and(|rest| rest.is_empty() || rest == &descriptor[..])
        })
    }

    #[inline]
    fn line(&mut self, first_word: &str) -> &mut Self {
        self.out.line(first_word);
        self
    }

    #[inline]
    fn word(&mut self, word: &str) -> &mut Self {
        self.out.word(word);
        self
    }
}
