//! Assembles any text. Nothing may panic or hang, and what assembles must survive the way back through text.

#![no_main]

use cortado_classfile::ClassFile;
use cortado_jasmin::{Error, Options, assemble, disassemble};

libfuzzer_sys::fuzz_target!(|source: &str| {
    match classes_of(source) {
        Ok(classes) => classes.iter().for_each(|bytes| check_round_trip(bytes)),
        Err(error) => _ = std::hint::black_box(error.render("fuzz.j", source)),
    }
});

fn classes_of(source: &str) -> Result<Vec<Vec<u8>>, Error> {
    let drafts = assemble(source)?;
    let hierarchy: Vec<_> = drafts.iter().map(|draft| draft.outline()).collect();
    drafts.iter().map(|draft| Ok(draft.finish(&hierarchy)?.bytes)).collect()
}

fn check_round_trip(bytes: &[u8]) {
    assert!(classes_of(&text_of(bytes, true)).unwrap() == [bytes]);
    let text = text_of(bytes, false);
    assert_eq!(text_of(&classes_of(&text).unwrap()[0], false), text);
}

fn text_of(bytes: &[u8], exact: bool) -> String {
    let mut options = Options::default();
    options.exact = exact;
    disassemble(&ClassFile::parse(bytes).unwrap(), &options)
}
