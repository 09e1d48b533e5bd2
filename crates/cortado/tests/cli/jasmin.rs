//! `cortado disasm` and `cortado asm`, with HotSpot, javac and javap as judges.

use std::collections::BTreeSet;
use std::fs;

use cortado_classfile::{Opcode, Shape};
use cortado_testkit::{Outcome, Program, stdout_of, workspace_dir};

use crate::sandbox::{CORTADO, Sandbox, assert_one_error, own_program, program};

const PRINT: &str =
    "getstatic java/lang/System/out Ljava/io/PrintStream;\nswap\ninvokevirtual java/io/PrintStream/print(I)V\n";

fn tool(sandbox: &Sandbox, name: &str, arguments: &str) -> String {
    stdout_of(sandbox.jdk.tool(name).current_dir(sandbox.path("")).args(arguments.split(' '))).unwrap()
}

fn main_class(name: &str, body: &str) -> String {
    format!(
        ".bytecode 61.0\n.class public {name}\n\
        .method public static main([Ljava/lang/String;)V\n{body}\nreturn\n.end method\n"
    )
}

#[test]
fn a_library_still_works_after_the_way_there_and_back() {
    let (sandbox, xz) = (Sandbox::new(), program("apps/XzRoundTrip"));
    sandbox.write("xz.jar", fs::read(&xz.libraries().unwrap()[0]).unwrap());
    sandbox.add_classes("app", &xz);
    sandbox.succeeds("disasm app xz.jar -o text");
    sandbox.succeeds("asm text -o classes");
    tool(&sandbox, "jar", "--create --file again.jar -C classes .");
    let mut java = sandbox.jdk.tool("java");
    java.arg("-classpath").arg(sandbox.path("again.jar")).arg("XzRoundTrip").current_dir(sandbox.path(""));
    xz.expected(&sandbox.jdk).unwrap().check(&Outcome::of(&mut java).unwrap()).unwrap();
}

#[test]
fn exact_text_gives_the_same_bytes_even_as_one_stream() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Annotated"));
    sandbox.write("all.j", sandbox.succeeds("disasm classes --exact --annotate"));
    sandbox.succeeds("asm all.j -o again");
    for name in ["Annotated.class", "On.class"] {
        assert!(sandbox.read(&format!("again/{name}")) == sandbox.read(&format!("classes/{name}")));
    }
}

#[test]
fn type_annotations_are_named_for_the_targets_that_javac_gave_them() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Annotated"));
    let text = sandbox.succeeds("disasm classes");
    let mut targets = BTreeSet::new();
    for annotation in text.split(".annotation visibletype ").skip(1) {
        let (target, value) = (annotation.split(' ').next().unwrap(), annotation.split('"').nth(1).unwrap());
        assert_eq!(target, value);
        targets.insert(target);
    }
    assert_eq!(targets.len(), 22);
    assert!(text.contains("field path argument 0 wildcard array LOn;"), "{text}");
}

#[test]
fn javap_reads_every_instruction_as_it_was_written() {
    let operands = |opcode: Opcode| match opcode.shape() {
        Shape::None | Shape::Wide => "",
        Shape::Byte | Shape::Short | Shape::Local | Shape::NarrowConstant | Shape::Constant => "9",
        Shape::Increment => "9 9",
        Shape::Class => "T",
        Shape::Field => "T/f I",
        Shape::Method | Shape::InterfaceMethod => "T/m()V",
        Shape::CallSite => "m()V B",
        Shape::ArrayType => "int",
        Shape::MultiArray => "[[I 2",
        Shape::Branch | Shape::WideBranch => "0",
        Shape::TableSwitch => "0\n0\ndefault : 0",
        Shape::LookupSwitch => "\ndefault : 0",
    };
    let opcodes: Vec<_> =
        (0..=u8::MAX).filter_map(Opcode::from_byte).filter(|&opcode| opcode != Opcode::Wide).collect();
    let code: String = opcodes.iter().map(|&opcode| format!("{opcode} {}\n", operands(opcode))).collect();
    let sandbox = Sandbox::new();
    let class = main_class("T", &format!(".limit stack 1\n.limit locals 1\n.stack none\n{code}"));
    sandbox.write("T.j", class + ".bootstrap B invokestatic T/m()V\n.end bootstrap");
    sandbox.succeeds("asm T.j -o .");
    let listing = tool(&sandbox, "javap", "-c T.class");
    let mnemonics = listing
        .lines()
        .filter_map(|line| line.split_once(": ")?.1.split(' ').next())
        .filter(|word| word.starts_with(char::is_lowercase));
    assert!(mnemonics.eq(opcodes.iter().map(|opcode| opcode.mnemonic()).chain(["return"])), "{listing}");
}

#[test]
fn a_far_jump_goes_where_a_near_one_does() {
    let operands = |opcode: Opcode| match opcode.mnemonic() {
        "goto" => vec![""],
        name if name.contains("null") => vec!["aconst_null", "aload_0"],
        name if name.contains("acmp") => vec!["aload_0\naconst_null", "aload_0\naload_0"],
        name if name.contains("icmp") => vec!["iconst_0\niconst_1", "iconst_1\niconst_1", "iconst_2\niconst_1"],
        _ => vec!["iconst_m1", "iconst_0", "iconst_1"],
    };
    let jumps = (0..=u8::MAX)
        .filter_map(Opcode::from_byte)
        .filter(|&opcode| opcode.shape() == Shape::Branch && opcode != Opcode::Jsr);
    let cases: Vec<_> =
        jumps.flat_map(|opcode| operands(opcode).into_iter().map(move |push| format!("{push}\n{opcode}"))).collect();
    let sandbox = Sandbox::new();
    for (name, distance) in [("Near", 0), ("Far", 33_000)] {
        let (mut tests, mut landings) = (String::new(), String::new());
        for (n, case) in cases.iter().enumerate() {
            tests += &format!("{case} Taken{n}\niconst_0\nBack{n}:\n{PRINT}");
            landings += &format!("Taken{n}: iconst_1\ngoto Back{n}\n");
        }
        let body = format!("{tests}{}goto End\n{landings}End:", "nop\n".repeat(distance));
        sandbox.write(&format!("text/{name}.j"), main_class(name, &body));
    }
    sandbox.succeeds("asm text -o .");
    let (near, far) = (tool(&sandbox, "java", "-cp . Near"), tool(&sandbox, "java", "-cp . Far"));
    assert!(near.len() == cases.len() && near.starts_with("010101"), "{near}");
    assert_eq!(far, near);
}

#[test]
fn dynamic_constants_and_handles_work_on_hotspot() {
    let sandbox = Sandbox::new();
    sandbox.write("source.j", fs::read(workspace_dir().join("tests/programs/bytecode/DynamicConstants.j")).unwrap());
    sandbox.succeeds("asm source.j -o .");
    let output = tool(&sandbox, "java", "-cp . DynamicConstants");
    assert_eq!(output.lines().collect::<Vec<_>>(), ["answer", "41", "41", "null", "(int,long[])void", "4"]);
}

#[test]
fn the_bytecode_programs_run_cleanly_on_hotspot() {
    let sandbox = Sandbox::new();
    let programs = Program::all_jasmin_in(&workspace_dir().join("tests/programs"), CORTADO.as_ref()).unwrap();
    assert!(!programs.is_empty());
    for program in programs {
        assert!(!stdout_of(&mut program.java(&sandbox.jdk).unwrap()).unwrap().is_empty());
    }
}

#[test]
fn frames_use_the_other_sources_and_the_class_path() {
    let sandbox = Sandbox::new();
    let body = "aload_0\nifnull B\naconst_null\ncheckcast A\ngoto Join\nB: aconst_null\ncheckcast B\nJoin: athrow";
    sandbox.write("Main.j", main_class("Main", body));
    sandbox.write("lib/A.j", ".class A\n.super java/io/IOException");
    sandbox.write("lib/B.j", ".class B\n.super java/lang/IllegalStateException");
    sandbox.fails("asm Main.j -o out", &["Main.j:", "class path"]);
    sandbox.succeeds("asm lib -o classes");
    for arguments in ["asm Main.j lib -o out", "asm Main.j --classpath classes -o out"] {
        sandbox.succeeds(arguments);
        assert!(sandbox.succeeds("disasm out/Main.class").contains("stack Object java/lang/Exception\n"));
    }
}

#[test]
fn no_name_leads_a_file_out_of_the_output_folder() {
    let sandbox = Sandbox::new();
    let absolute = sandbox.path("Escaped").display().to_string().replace('\\', "/");
    for name in ["../Escaped", "a/../../Escaped", &absolute, "a\\0b", &"x".repeat(300)] {
        sandbox.write("Bad.j", format!(".class Good\n.class '{name}'"));
        sandbox.fails("asm Bad.j -o out", &["Bad.j:2:", "cannot be the name of a file inside out"]);
        assert_eq!(sandbox.names(), ["Bad.j"]);
    }

    sandbox.write("Bad.j", ".class Good");
    sandbox.succeeds("asm Bad.j -o .");
    sandbox.write_jar("bad.jar", &[("../Escaped.class", &sandbox.read("Good.class"))]);
    sandbox.fails("disasm bad.jar -o out", &["bad.jar", "cannot be the name of a file inside out"]);
    assert_eq!(sandbox.names(), ["Bad.j", "Good.class", "bad.jar"]);
}

#[test]
fn the_versions_of_a_multi_release_class_stay_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("text/a/B.j", ".class a/B");
    sandbox.write("text/META-INF/versions/9/a/B.j", ".class final a/B");
    sandbox.succeeds("asm text -o classes");
    sandbox.succeeds("disasm classes -o again");
    assert!(String::from_utf8(sandbox.read("again/META-INF/versions/9/a/B.j")).unwrap().contains("final"));
    sandbox.write("text/Copy.j", ".class a/B");
    sandbox.fails("asm text -o classes", &["Copy.j defines this class too"]);
}

#[test]
fn faults_in_sources_are_all_reported_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("text/A.j", ".class A\n.field x");
    sandbox.write("text/B.j", ".class B");
    sandbox.write("text/C.j", ".class C\n.oops");
    let outcome = sandbox.cortado("asm text -o out");
    assert!(
        outcome.status == 1 && outcome.stderr.contains("A.j:2:9") && outcome.stderr.contains("C.j:2:1"),
        "{}",
        outcome.stderr
    );
    assert_eq!(sandbox.names(), ["text"]);

    sandbox.write("Latin.j", b".class A\n; caf\xE9");
    sandbox.fails("asm Latin.j -o out", &["Latin.j", "line 2", "UTF-8"]);
    sandbox.fails("asm Missing.j -o out", &["Missing.j"]);
    sandbox.write("empty/README", "");
    sandbox.fails("asm empty -o out", &["no .j files"]);
}

#[test]
fn an_unreadable_class_does_not_hide_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("Good.j", ".class Good");
    sandbox.succeeds("asm Good.j -o classes");
    sandbox.write("classes/Bad.class", &sandbox.read("classes/Good.class")[..20]);
    let outcome = sandbox.cortado("disasm classes");
    assert!(outcome.status == 1 && outcome.text().contains(".class Good") && outcome.stderr.contains("Bad.class"));
    assert_one_error(&sandbox.cortado("disasm classes -o text"), &["Bad.class", "ends too early"]);
    assert_eq!(sandbox.names(), ["Good.j", "classes"]);
}

#[test]
fn a_mapping_renames_the_files_too() {
    let sandbox = Sandbox::new();
    sandbox.write("a.j", ".class a\n.method native b()V\n.end method");
    sandbox.write("mapping.txt", "shop.Cart -> a:\n    void empty() -> b\n");
    sandbox.succeeds("asm a.j -o classes");
    sandbox.succeeds("disasm classes --mapping mapping.txt --method empty -o text");
    assert!(String::from_utf8(sandbox.read("text/shop/Cart.j")).unwrap().contains(".method native empty()V"));
    sandbox.fails("disasm classes --method empty", &["no class has a method `empty`"]);
    sandbox.fails("disasm classes --mapping a.j", &["a.j:1:1", "original -> obfuscated"]);
}
