//! The disassembler's options, and what it makes of classes that no compiler would write.

use cortado_classfile::ClassFile;
use cortado_jasmin::Options;

use crate::round_trip::check as check_round_trip;
use crate::{EVERYTHING, assert_lines, class_of, method, text_of, text_with};

fn annotated(source: &str) -> String {
    let (no_classes, mut options) = (Vec::<ClassFile<'_>>::new(), Options::default());
    options.annotate = Some(&no_classes);
    text_with(&class_of(source), &options)
}

#[test]
fn annotations_show_indices_frames_and_live_locals() {
    let body = ".var 1 is big J from A to B\n.var 0 is count I\nbipush 7\ni2l\nlstore_1\nA: return\nB:";
    let expected = "\
        L0: ; live: 0 count
        bipush 7 ; #0 @0 locals [int] stack []
        i2l ; #1 @2 locals [int] stack [int]
        lstore_1 ; #2 @3 locals [int] stack [long]
        L1: ; live: 0 count, 1 big
        return ; #3 @4 locals [int, long] stack []
        L2:";
    assert_lines(&annotated(&method(body)), expected);
}

#[test]
fn annotations_go_as_far_as_the_code_verifies() {
    let text = annotated(&method("iload_0\nfneg\nreturn"));
    assert_lines(
        &text,
        "fneg ; #1 @1 locals [int] stack [int]\n; does not verify: expected float in stack slot 0, but found int\n\
        return ; #2 @2 no frame",
    );
}

#[test]
fn one_method_comes_with_only_the_bootstrap_methods_that_it_needs() {
    let excerpt = |name| {
        let mut options = Options::default();
        options.method = Some(name);
        text_with(&class_of(EVERYTHING), &options)
    };
    let count = |text: &str| [".method", ".field", ".bootstrap"].map(|directive| text.matches(directive).count());
    assert_eq!(count(&excerpt("spin")), [1, 0, 0]);
    assert_eq!(count(&excerpt("odd (name)(J)V")), [1, 0, 2]);
    assert_eq!(excerpt("spin(I)V") + &excerpt("spi"), "");
}

#[test]
fn damaged_code_prints_as_far_as_it_can() {
    let bytes =
        class_of(&method(".limit stack 1\n.limit locals 1\n.bytes ff\nsipush 1\ngoto 2\nifeq $+99\nnew #77\nreturn"));
    let expected = "\
        .bytes ff ; bad instruction at offset 0: unknown opcode 255
        sipush 1
        goto 2
        ifeq $+99 ; this leaves the code
        new #77
        return";
    assert_lines(&text_of(&bytes, false), expected);
    check_round_trip(&bytes);
}

#[test]
fn an_unknown_attribute_keeps_the_pool_that_it_may_refer_to() {
    let bytes = class_of(".class T\n.attribute Note bytes 0001\n.const #1 = Utf8 \"used only by the note\"");
    assert!(class_of(&text_of(&bytes, false)) == bytes);
}

#[test]
fn only_exact_text_tells_duplicate_constants_and_encodings_apart() {
    let pool = ".const #1 = Integer 7\n.const #2 = Integer 7";
    let bytes = class_of(&(method(".line 2 at 2\n.line 1 at 0\nldc #1\nldc_w #2\nreturn") + pool));
    assert_lines(&text_of(&bytes, false), ".line 1\nldc 7\n.line 2\nldc 7");
    assert_lines(&text_of(&bytes, true), ".line 2 at 2\n.line 1 at 0\nldc 7\nldc_w #2");
    check_round_trip(&bytes);
}

#[test]
fn a_full_method_still_fits_when_the_pool_is_built_anew() {
    let fields: String = (0..300).map(|number| format!(".field f{number} I\n")).collect();
    let code = "ldc 7\npop\n".repeat(21_844) + "return";
    check_round_trip(&class_of(&format!(
        ".class T\n{fields}.method static m()V\n{code}\n.end method\n.const #1 = Integer 7"
    )));
}

#[test]
fn a_long_constant_is_not_spelled_out_without_end() {
    let pool = format!(".const #1 = Utf8 \"{}\"\n.const #2 = Class #1\n.const #3 = String #1\n", "x".repeat(60_000));
    let source = |body: &str| method(&format!(".limit stack 65535\n.limit locals 1\n{body}return")) + &pool;
    let frame = format!(".stack\n{}.end stack\n", "stack Object #2\n".repeat(60_000));
    for body in ["ldc #3\n".repeat(30_000), frame] {
        let bytes = class_of(&source(&body));
        let text = text_of(&bytes, false);
        assert!(text.len() < 2_000_000 && class_of(&text) == bytes);
    }
    for body in [".var 0 is #1 I\n".repeat(60_000), format!("aconst_null\ncheckcast #2\n{}", "dup\n".repeat(60_000))] {
        assert!(annotated(&source(&body)).len() < 70 << 20);
    }
}
