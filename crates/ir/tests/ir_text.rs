//! The IR's text form: round trips, defaults and errors.

use cortado_ir::{ClassId, Constant, Kind, Program};

/// Has every piece of syntax, as the printer writes it. It is not a program that could run.
const EVERYTHING: &str = include_str!("everything.ir");

fn parse(text: &str) -> Program {
    text.parse().unwrap()
}

#[test]
fn every_piece_of_syntax_prints_as_it_was_written() {
    assert!(parse(EVERYTHING).to_string().lines().eq(EVERYTHING.lines()), "{}", parse(EVERYTHING));
}

#[test]
fn labels_comments_and_spaces_are_not_part_of_the_program() {
    let written = parse(
        "method A.f(v7:int):int{ // It may refer to what comes later.
         Jump done(&only)

         done(v1: A) :
         Return v7
         }
         object &only: A
         class A",
    );
    let printed =
        "class A\nobject &0: A\n\nmethod A.f(v0: int): int {\n    Jump b1(&0)\nb1(v1: A):\n    Return v0\n}\n";
    assert_eq!(written.to_string(), printed);
    assert!(written == parse(printed));
}

#[test]
fn slots_supertypes_and_numbers_are_derived() {
    let program = parse(
        "interface I
         class A implements I
         class B extends A
         class B[]
         field B.own: long
         field A.inherited: int
         object &b: B { B.own: 5L }
         instantiated int[], A, B",
    );
    let class = |name| program.classes.iter().find(|(_, class)| &*class.name == name).unwrap().0;
    assert!(program.is_subtype(class("B"), class("I")));
    assert!(program.is_subtype(class("[LB;"), ClassId::CLONEABLE));
    assert_eq!(class("[I"), ClassId::array_of(Kind::Int));
    assert_eq!([0, 1, 2, 3].map(|number| program[class("I")].covers(number)), [false, true, true, false]);
    assert_eq!(program.fields.values().map(|field| field.slot).collect::<Vec<_>>(), [Some(1), Some(0)]);
    assert_eq!(*program.heap.objects.values().next().unwrap().fields, [Constant::Int(0), Constant::Long(5)]);
}

#[test]
fn errors_point_at_a_line_and_a_column() {
    let cases = [
        ("klass B", "2:1: expected a declaration, found `klass`"),
        ("class A", "2:7: this class is declared twice"),
        ("class B extends B", "2:17: this class has not been declared"),
        ("class B implements A", "2:20: expected an interface, found `A`"),
        ("class void[]", "2:7: there are no arrays of `void`"),
        ("class \"é\" !", "2:11: unexpected character '!'"),
        ("class \"B", "2:7: unclosed string"),
        ("class \"\\u{d800}\"", "2:7: invalid escape in string"),
        ("static A.x: int = 1L", "2:19: expected a constant of the type `int`, found `1L`"),
        ("static A.x: int = 4294967296", "2:19: expected a constant, found `4294967296`"),
        ("static A.x: int volatile", "2:17: this attribute needs a `threads` declaration"),
        ("static A.x: int\nobject &0: A { A.x: 1 }", "3:16: the object does not have this field"),
        ("method A.f()\ndispatch f { A: A.f }", "3:14: this class is not instantiated"),
        ("method A.f(byte)", "2:12: a value cannot have the type `byte`; write `int`"),
        ("start A.main", "2:7: this method has not been declared"),
        ("method A.f() {\n  Return x\n}", "3:10: this value is never defined"),
        ("method A.f(x: int) {\n  x: int = Add x, 1\n  Return\n}", "3:3: this value is defined twice"),
        ("method A.f() {\n  Frob\n}", "3:3: expected an operation, found `Frob`"),
        ("method A.f() {\n  New(B)\n}", "3:7: this class has not been declared"),
        ("method A.f() {\n  Jump away\n}", "3:8: this block has not been declared"),
        ("method A.f() {\n  NullCheck null @1\n  Return\n}", "3:18: this position is not in the method's table"),
        ("method A.f() {\n  Return\n@1 = A.f line 1 in @1\n}", "4:1: a position's caller must come before it"),
        ("method A.f() {\n  Switch[min: 0, 2: 1, 2: 0] 0\n}", "3:24: the intervals of a switch must ascend"),
        ("method A.f() {\n  Return", "4:1: expected `}`, found the end of the text"),
    ];
    for (text, expected) in cases {
        let error = format!("class A\n{text}").parse::<Program>().err();
        assert_eq!(error.map(|error| error.to_string()).as_deref(), Some(expected), "{text}");
    }
}

#[test]
fn damaged_text_is_rejected_or_gives_a_program_that_round_trips() {
    let mut rejected = 0;
    for (at, character) in EVERYTHING.char_indices() {
        let (before, after) = (&EVERYTHING[..at], &EVERYTHING[at + character.len_utf8()..]);
        for text in [before.to_owned(), format!("{before}{after}"), format!("{before}9{after}")] {
            match text.parse::<Program>() {
                Ok(program) => {
                    let printed = program.to_string();
                    assert_eq!(parse(&printed).to_string(), printed);
                    program.functions().for_each(|(method, function)| _ = function.check(method, &program));
                }
                Err(_) => rejected += 1,
            }
        }
    }
    assert!(rejected > EVERYTHING.len());
}
