//! Text and bytes survive the way there and back.

use cortado_classfile::ClassFile;
use cortado_classpath::{Entry, Input, Jdk};
use cortado_jasmin::Options;
use cortado_testkit::maven;
use fastrand::Rng;
use rayon::prelude::*;

use crate::{EVERYTHING, MODULE, class_of, method, text_of, text_with, try_class_of};

/// Ordinary text comes back as the same text, and exact text as the same bytes.
#[track_caller]
pub fn check(bytes: &[u8]) {
    let text = text_of(bytes, false);
    let again = text_of(&class_of(&text), false);
    let difference = text.lines().zip(again.lines()).find(|(before, after)| before != after);
    assert!(text == again, "{difference:?} in:\n{text}");
    let exact = text_of(bytes, true);
    assert!(class_of(&exact) == bytes, "other bytes come of:\n{exact}");
}

fn check_entries(entries: &[Entry<'_>]) -> usize {
    let classes = entries.par_iter().filter(|entry| entry.class_name().is_some());
    classes.map(|entry| check(entry.read().unwrap().bytes)).count()
}

#[test]
fn every_class_of_the_jdks() {
    for installed in cortado_testkit::Jdk::installed().unwrap() {
        assert!(check_entries(&Jdk::locate(Some(&installed.home)).unwrap().entries()) > 20_000);
    }
}

#[test]
fn classes_of_other_compilers() {
    for library in
        ["org.jetbrains.kotlin:kotlin-stdlib:2.1.21", "org.scala-lang:scala-library:2.13.16", "junit:junit:3.8.1"]
    {
        let jar = Input::open(maven::artifact(library).unwrap()).unwrap();
        assert!(check_entries(&jar.entries().unwrap()) >= 100);
    }
}

#[test]
fn every_form_of_the_language() {
    for source in [EVERYTHING, MODULE] {
        assert_eq!(text_of(&class_of(source), false), source.replace("\r\n", "\n"));
        check(&class_of(source));
    }
}

#[test]
fn any_number() {
    let mut random = Rng::with_seed(1);
    for _ in 0..2_000 {
        let (float, double) = (f32::from_bits(random.u32(..)), f64::from_bits(random.u64(..)));
        let (float_nan, double_nan) = (float.to_bits() | 0x7F80_0001, double.to_bits() | 0x7FF0_0000_0000_0001);
        let spell = |number: String| number.replace("inf", "Infinity");
        let (float, double) = (spell(format!("{float:?}")), spell(format!("{double:?}")));
        let body =
            format!("ldc {float}\nldc2_w {double}\nldc +NaN({float_nan:#x})\nldc2_w +NaN({double_nan:#x})\nreturn");
        check(&class_of(&method(&body)));
    }
}

#[test]
fn any_name() {
    let pieces = [
        "a", "L", "1", " ", "/", ".", "(", ")", ";", ":", "=", "#", "$", "-", "'", "\"", "\\", "\n", "\0", "é", "😀",
        "all", "pop", "inner", "NaN",
    ];
    let mut random = Rng::with_seed(2);
    let mut name = || {
        let text: String = (0..random.u8(0..4)).map(|_| random.choice(pieces).unwrap()).collect();
        format!("'{}'", text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect::<String>())
    };
    let template = ".bytecode 49.0\n.source @\n.class @\n.super @\n.enclosing method @ @ @\n\
        .inner class @ inner @ outer @\n\
        .annotation visible @\n@ e @ = @\n.end annotation\n.field @ @\n.method @ @\n.limit stack 1\n.limit locals 1\n\
        .var 0 is @ @\n.catch @ from 0 to 0 using 0\nldc @\nnew @\ngetstatic @ @ @\ninvokestatic @ @ @\n\
        invokedynamic @ @ B\nldc dynamic @ @ B\n.end method\n.bootstrap B getfield @ @ @\n@\n.end bootstrap\n";
    for _ in 0..5_000 {
        let source: String = template.chars().map(|c| if c == '@' { name() } else { c.into() }).collect();
        check(&class_of(&source));
    }
}

#[test]
fn damaged_classes() {
    let jdk = Jdk::locate(Some(&cortado_testkit::Jdk::newest().unwrap().home)).unwrap();
    let mut originals = vec![class_of(EVERYTHING), class_of(MODULE)];
    originals.extend(
        ["java/util/Optional", "java/time/Month"].map(|name| jdk.find_class(name).unwrap().unwrap().bytes.to_vec()),
    );
    let (no_classes, mut annotated) = (Vec::<ClassFile<'_>>::new(), Options::default());
    annotated.annotate = Some(&no_classes);
    let readable = (0..8_000).into_par_iter().filter_map(|seed| {
        let mut random = Rng::with_seed(seed);
        let mut bytes = random.choice(&originals).unwrap().clone();
        for _ in 0..random.u8(1..4) {
            let byte = random.choice(&mut bytes).unwrap();
            *byte = if random.bool() { random.u8(..) } else { byte.wrapping_add_signed(random.i8(-2..=2)) };
        }
        ClassFile::parse(&bytes).is_ok().then_some(bytes)
    });
    let checked = readable.map(|bytes| {
        check(&bytes);
        assert!(class_of(&text_with(&bytes, &annotated)) == class_of(&text_of(&bytes, false)));
    });
    assert!(checked.count() > 2_000);
}

#[test]
fn damaged_sources() {
    let mut random = Rng::with_seed(3);
    let (mut assembled, mut refused) = (0, 0);
    for _ in 0..10_000 {
        let mut words: Vec<&str> = random.choice([EVERYTHING, MODULE]).unwrap().split_inclusive([' ', '\n']).collect();
        let (target, other) = (random.usize(..words.len()), random.usize(..words.len()));
        match random.u8(0..4) {
            0 => words.truncate(target),
            1 => _ = words.remove(target),
            _ => words[target] = words[other],
        }
        let source = words.concat();
        match try_class_of(&source) {
            Ok(bytes) => {
                assembled += 1;
                check(&bytes);
            }
            Err(error) => {
                refused += 1;
                assert!(source.get(error.span()).is_some() && error.render("T.j", &source).contains("T.j"), "{source}");
            }
        }
    }
    assert!(assembled > 1_000 && refused > 1_000);
}
