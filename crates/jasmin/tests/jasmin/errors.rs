//! Faults in source are named, and pointed at.

use crate::{method, try_class_of};

/// The source marks the expected place between `«` and `»`.
#[track_caller]
fn check(marked: &str, message: &str) {
    let source = marked.replace(['«', '»'], "");
    let error = try_class_of(&source).expect_err(message);
    let span = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
    assert!(error.span() == span && error.to_string().contains(message), "{}", error.render("T.j", &source));
}

#[test]
fn in_code() {
    let cases = [
        ("«iaod» 1", "expected an instruction"),
        ("bipush «128»", "out of range for a byte"),
        ("iload«»", "expected a slot"),
        ("iadd «1»", "expected the end of the line"),
        ("ldc «5000000000»", "a long or double needs `ldc2_w`"),
        ("ldc «1.0e39»", "expected an int, float"),
        ("ldc2_w «\"text\"»", "expected a long or double"),
        ("ldc «\"»text", "not closed"),
        ("ldc \"C:«\\»dir\"", "unknown escape"),
        ("«iload\u{A0}1»", "found `iload\\u{a0}1`"),
        ("getstatic «out» I", "expected a field"),
        ("invokestatic «T/m» ()V", "expected a method"),
        ("invokedynamic m()V «Nobody»", "`.bootstrap`"),
        ("goto «Nowhere»", "no label of this name"),
        ("A:\n«A»:", "already has a label"),
        ("A: nop\nB: .var 0 is x I from B to «A»", "must come after its start"),
        ("A: tableswitch 0 «5»\nA\ndefault : A", "make the highest key 0"),
        ("A: tableswitch 2147483647\nA\n«A»\ndefault : A", "too large"),
        ("A: lookupswitch\n1 : A\n«1» : A\ndefault : A", "already has this key"),
        (".stack «use» locals\n.end stack", "no `.stack` comes before"),
        (".stack\nlocals «int»\n.end stack", "`Integer`"),
        (".stack\n.end stack\n«.stack»\n.end stack", "already has a frame"),
        (".annotation visibleparam «2» LA;\n.end annotation", "this method has 1"),
        (".attribute A «\"file\"»", "cannot read this file"),
        ("return\n«.method» n()V", "expected `.end method`"),
    ];
    for (body, message) in cases {
        check(&method(body), message);
    }
}

#[test]
fn in_declarations() {
    check("«»", "expected `.class` or `.interface`");
    check(".bytecode «new»\n.class T", "expected a version");
    check(".class T\n«.feild» x I", "expected a directive of a class");
    check(".class T\n.super A\n«.super» B", "already has a superclass");
    check(".class T\n.signature \"A\"\n.signature «\"B\"»", "already has a Signature");
    check(".class T\n.field x I = «1.5»", "expected an int");
    check(".class T\n.field x I\n.deprecated\n«.field» y I", "expected `.end field`");
    check(".class T\n.method m()V\nreturn«»", "expected `.end method`");
    check(".class T\n.const «#2» = Integer 1", "the next is #1");
    check(".class «#9»", "constant #9 does not exist");
}

#[test]
fn in_what_the_frames_reveal() {
    let modern = |body| format!(".bytecode 61.0\n{}", method(body));
    check(&modern("iload_0\nifeq A\nfconst_0\nfstore_1\nA: «fload_1»\nreturn"), "cannot compute the frames");
    check(&modern("«jsr» A\nreturn\nA: astore_1\nret 1"), "need version 50 or older");
}

#[test]
fn past_the_limits() {
    assert!(try_class_of(&method(&("nop\n".repeat(65_534) + "return"))).is_ok());
    check(&method(&("nop\n".repeat(65_535) + "return")).replace("m(I)V", "«m(I)V»"), "65536 bytes of code");
    check(&method(&format!("ldc «\"{}\"»", "é".repeat(32_768))), "takes 65536 bytes");
    let nested = "a @ LA; = .annotation\n";
    let source = format!(
        ".class T\n.annotation visible LA;\n{}a @ LA; «=» .annotation\n{}",
        nested.repeat(100),
        nested.repeat(100_000)
    );
    check(&source, "nest more than 100 deep");
    let repeats = format!(".class T\n.set x \"{}\"\n{}", "x".repeat(1 << 20), ".debug $x\n".repeat(1023));
    check(&(repeats + "«.debug» $x"), "with the values of `.set`");
    let constants: String = (0..70_000).map(|number| format!(".field x I = {number}\n")).collect();
    assert!(try_class_of(&format!(".class T\n{constants}")).unwrap_err().to_string().contains("pool is full"));
}

#[test]
fn the_report_shows_the_line_and_a_caret_however_the_file_was_saved() {
    let expected = "\
error: this method has no label of this name
 --> T.j:3:13
  |
3 | größe: goto B
  |             ^";
    let clean = method("größe: goto B");
    for source in [clean.clone(), format!("\u{FEFF}{}", clean.replace('\n', "\r\n")), clean.replace('\n', "\r")] {
        assert_eq!(try_class_of(&source).unwrap_err().render("T.j", &source), expected);
    }
}
