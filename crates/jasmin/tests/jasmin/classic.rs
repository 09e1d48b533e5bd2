//! The spellings that Jasmin 2.4 and its users have, beside the ones that the disassembler prints.

use cortado_classfile::ClassFile;
use cortado_jasmin::{assemble, assemble_with_files};

use crate::{EVERYTHING, assert_lines, class_of, method, text_of};

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_lines(&text_of(&class_of(source), false), expected);
}

#[track_caller]
fn check_code(body: &str, expected: &str) {
    check(&method(&format!(".limit stack 9\n.limit locals 9\n{body}")), expected);
}

#[test]
fn defaults() {
    check(".class a.b.C", ".bytecode 45.3\n.class a/b/C\n.super java/lang/Object");
    check(".interface public I", ".interface public abstract I");
    check(".class nosuper C", ".class nosuper C");
    check(&method("lconst_0\nlconst_0\nlstore 4\npop2\nreturn"), ".limit stack 4\n.limit locals 6");
}

#[test]
fn the_version_rises_to_what_the_source_uses_unless_it_is_given() {
    check(&method("ldc T\nreturn"), ".bytecode 49.0");
    check(&method("invokestatic interface I/m()V\nreturn"), ".bytecode 52.0");
    check(".class T\n.permits U", ".bytecode 61.0");
    check(".bytecode 46.0\n.class T\n.permits U", ".bytecode 46.0");
}

#[test]
fn operands() {
    check_code("invokenonvirtual a.B.<init>(La.C;)V", "invokespecial a/B/<init>(La/C;)V");
    check_code("getstatic a.B.c I ; why", "getstatic a/B/c I");
    check_code("invokeinterface I/m(JI)V", "invokeinterface I/m(JI)V 4");
    check_code("wide\niload 256\niinc 1 +200", "iload 256\niinc 1 200");
    check_code(
        "ldc 0xFFFFFFFF\nldc .5\nldc_w 2.5F\nldc2_w 0x1f\nldc2_w 7L\nldc2_w 0.1",
        "ldc -1\nldc 0.5\nldc 2.5\nldc2_w 31\nldc2_w 7\nldc2_w 0.1d",
    );
    check_code(r#"ldc "a;b:c \101\0\7x\u00e9\b\'""#, r#"ldc "a;b:c A\u0000\u0007xé\u0008'""#);
    check_code(".set answer 42\nbipush $answer", "bipush 42");
    check_code(r"new caf\u00e9", "new café");
}

#[test]
fn targets() {
    let expected = "L0:\nnop\ngoto L0";
    for body in
        ["0: nop\n1: goto 0", "7: nop\ngoto 7", "nop\ngoto 0", "nop\ngoto $-1", "nop\ngoto -1", "pop : nop\ngoto pop"]
    {
        check_code(body, expected);
    }
    check_code(".catch all from 0 to 1 using 1\nnop\nathrow", ".catch all from L0 to L1 using L1");
    check_code(".var 0 is x I\nreturn", ".var 0 is x I from L0 to L1\nL0:\nreturn\nL1:");
    check_code("A: tableswitch 3\nA\nA\ndefault: A", "tableswitch 3 4");
    check_code("A: lookupswitch\n9:A\n-1: A\ndefault :A", "lookupswitch\n-1 : L0\n9 : L0");
}

#[test]
fn declarations() {
    check(
        ".class T\n.field x D = 1\n.field y F = 2.5\n.field bridge J = 3",
        ".field x D = 1.0d\n.field y F = 2.5\n.field 'bridge' J = 3",
    );
    check(".class T\n.field x LT; signature \"TT;\"", ".field x LT;\n.signature \"TT;\"\n.end field");
    check(".source \"a b.j\"\n.class T\n.debug \"x\"\n.debug \"y\"", ".debug \"xy\"");
    check(".class T\n.annotation visible a.B\n.end annotation", ".annotation visible La/B;");
    check(".class T\n.method native strictfp m ()V\n.end method", ".method native fpstrict m()V");
}

#[test]
fn frames_of_old_versions_go_in_the_attribute_of_java_me() {
    let source = method(".limit stack 1\nnop\nreturn\n.stack\noffset 1\nlocals Integer\nstack Null\n.end stack");
    check(&format!(".bytecode 47.0\n{source}"), ".attribute StackMap bytes 00010001000101000105");
    check(&source, "nop\n.stack\nlocals Integer\nstack Null\n.end stack\nreturn");
}

#[test]
fn an_attribute_from_a_file_belongs_to_the_method_until_its_code_begins() {
    let source = method(".attribute First \"one\"\nreturn\n.attribute Second \"two\"");
    let drafts = assemble_with_files(&source, &|name| Ok(name.into())).unwrap();
    let class = drafts[0].outline();
    let (method, pool) = (&class.methods[0], &class.pool);
    assert_eq!(method.attributes.find(pool, "First").unwrap().data, b"one");
    assert_eq!(method.code(pool).unwrap().unwrap().attributes.find(pool, "Second").unwrap().data, b"two");
}

#[test]
fn unsound_code_assembles_with_a_warning() {
    let source = method("iconst_1\narraylength\nreturn") + ".method static n()V\npop\nreturn\n.end method";
    let assembled = assemble(&source).unwrap()[0].finish(&Vec::<ClassFile<'_>>::new()).unwrap();
    assert_eq!(&source[assembled.warning.unwrap().span()], "arraylength");
    assert_lines(&text_of(&assembled.bytes, false), ".limit locals 1\niconst_1\narraylength");
}

#[test]
fn one_source_can_hold_several_classes() {
    let drafts = assemble(".class A\n.bytecode 50.0\n.source B.j\n.class B\n.interface C").unwrap();
    let outlines = drafts.iter().map(|draft| (draft.name(), draft.outline().version.major));
    assert_eq!(outlines.collect::<Vec<_>>(), [("A", 45), ("B", 50), ("C", 45)]);
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let clean = EVERYTHING.replace("\r\n", "\n");
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}"),
        clean.replace("    ", "\t").replace("ldc ", "ldc\t"),
        clean.replace('\n', "  ; a \"comment\": é\n\n"),
        clean.trim_end().to_owned(),
    ];
    for variant in variants {
        assert!(class_of(&variant) == class_of(&clean));
    }
}
