//! Tests of the assembler and the disassembler that need no JVM.

mod classic;
mod errors;
mod mapping;
mod printing;
mod round_trip;

use cortado_classfile::ClassFile;
use cortado_jasmin::{Error, Options, assemble, disassemble};

/// Every directive and form of operand, exactly as the disassembler prints it.
const EVERYTHING: &str = include_str!("everything.j");
const MODULE: &str = include_str!("module.j");

/// The first class of a source, with no other classes known.
fn try_class_of(source: &str) -> Result<Vec<u8>, Error> {
    Ok(assemble(source)?[0].finish(&Vec::<ClassFile<'_>>::new())?.bytes)
}

#[track_caller]
fn class_of(source: &str) -> Vec<u8> {
    try_class_of(source).unwrap_or_else(|error| panic!("{}", error.render("test.j", source)))
}

fn text_with(bytes: &[u8], options: &Options<'_>) -> String {
    disassemble(&ClassFile::parse(bytes).unwrap(), options)
}

fn text_of(bytes: &[u8], exact: bool) -> String {
    let mut options = Options::default();
    options.exact = exact;
    text_with(bytes, &options)
}

/// A class with one static method, of this body.
fn method(body: &str) -> String {
    format!(".class T\n.method static m(I)V\n{body}\n.end method\n")
}

/// Expects these lines, one after the other, whatever their indentation.
#[track_caller]
fn assert_lines(text: &str, expected: &str) {
    let tidy = |text: &str| {
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect::<String>()
    };
    assert!(format!("\n{}", tidy(text)).contains(&format!("\n{}", tidy(expected))), "no\n{expected}\nin\n{text}");
}
