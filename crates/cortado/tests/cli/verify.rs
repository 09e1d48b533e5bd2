//! `cortado verify` and `cortado frames`

use std::fs::File;

use cortado_testkit::{Outcome, maven};
use serde_json::{Value, json};
use zip::ZipArchive;

use crate::sandbox::{CORTADO, Sandbox};

/// Prints `1`, but has neither frames nor enough stack.
const FRAMELESS: &str = "
    .bytecode 61.0
    .class public app/Main
    .method public static main([Ljava/lang/String;)V
        .limit stack 0
        .limit locals 1
        .stack none
        getstatic java/lang/System/out Ljava/io/PrintStream;
        goto Print
        nop
    Print:
        iconst_1
        invokevirtual java/io/PrintStream/println(I)V
        return
    .end method";
const BASE: &str = ".class public lib/Base";
const DERIVED: &str = ".class public app/Derived\n.super lib/Base";
const WRONG: &str = "
    .class public Wrong
    .method static half(F)I
        .limit stack 1
        .limit locals 1
        .line 12
        fload_0
        ireturn
    .end method";

fn assemble(source: &str) -> Vec<u8> {
    cortado_jasmin::assemble(source).unwrap()[0].finish(&Vec::new()).unwrap().bytes
}

fn sandbox_with(classes: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    classes.iter().for_each(|(name, source)| sandbox.write(name, assemble(source)));
    sandbox
}

#[track_caller]
fn exits(sandbox: &Sandbox, arguments: &str, status: i32) -> Outcome {
    let outcome = sandbox.cortado(arguments);
    assert_eq!(outcome.status, status, "{}{}", outcome.text(), outcome.stderr);
    outcome
}

#[test]
fn verify_tells_invalid_from_undecided() {
    let sandbox =
        sandbox_with(&[("lib/lib/Base.class", BASE), ("app/app/Derived.class", DERIVED), ("Wrong.class", WRONG)]);
    assert_eq!(exits(&sandbox, "verify app --classpath lib", 0).text(), "1 valid, 0 invalid, 0 undecided\n");
    assert!(exits(&sandbox, "verify app", 3).text().contains("Derived.class: undecided, for lack of lib/Base\n"));
    // The classes need not lie where their names say.
    assert!(exits(&sandbox, "verify .", 1).text().ends_with("2 valid, 1 invalid, 0 undecided\n"));

    let text = exits(&sandbox, "verify app Wrong.class", 1).text();
    assert!(
        text.starts_with("Wrong.class: VerifyError\n  Wrong.half(F)I at offset 1, line 12: expected int"),
        "{text}"
    );
    let document: Value =
        serde_json::from_slice(&exits(&sandbox, "verify app Wrong.class --format json", 1).stdout).unwrap();
    assert_eq!(document["undecided"][0]["missing"], json!(["lib/Base"]));
    let expected = json!({
        "file": "Wrong.class", "class": "Wrong", "kind": "VerifyError", "method": "half", "descriptor": "(F)I",
        "message": "expected int in stack slot 0, but found float", "offset": 1, "line": 12,
        "instructions": [{ "offset": 0, "text": "fload_0" }, { "offset": 1, "text": "ireturn" }],
        "expected": { "locals": ["float"], "stack": ["int"] },
        "found": { "locals": ["float"], "stack": ["float"] },
        "slot": { "in": "stack", "index": 0 },
    });
    assert_eq!(document["invalid"], json!([expected]));
}

#[test]
fn verify_reports_unreadable_input() {
    let sandbox = Sandbox::new();
    assert!(exits(&sandbox, "verify .", 1).stderr.contains("no class files"));
    assert!(exits(&sandbox, "verify absent.jar", 1).stderr.contains("absent.jar"));
    let base = assemble(BASE);
    sandbox.write_jar("cut.jar", &[("lib/Base.class", &base[..20]), ("__MACOSX/lib/._Base.class", b"metadata")]);
    let text = exits(&sandbox, "verify cut.jar", 1).text();
    assert!(text.starts_with("cut.jar!/lib/Base.class: ClassFormatError\n") && text.contains(" 1 invalid"), "{text}");
}

#[test]
fn recomputing_makes_a_jar_run() {
    let sandbox = Sandbox::new();
    let manifest = b"Manifest-Version: 1.0\nMain-Class: app.Main\n";
    let main = assemble(FRAMELESS);
    let files: [(&str, &[u8]); 4] =
        [("app/Main.class", &main), ("A.txt", b""), ("META-INF/KEY.SF", b""), ("META-INF/MANIFEST.MF", manifest)];
    sandbox.write_jar("app.jar", &files);
    exits(&sandbox, "verify app.jar", 1);
    assert!(exits(&sandbox, "frames app.jar --recompute -o app.jar", 0).stderr.contains("left out META-INF/KEY.SF"));

    let java = Outcome::of(sandbox.jdk.tool("java").current_dir(sandbox.path("")).args(["-jar", "app.jar"]))
        .unwrap()
        .success()
        .unwrap();
    assert_eq!(java.text().trim_end(), "1");
    let jar = ZipArchive::new(File::open(sandbox.path("app.jar")).unwrap()).unwrap();
    let names = jar.file_names().collect::<Result<Vec<_>, _>>().unwrap();
    assert_eq!(names, ["META-INF/", "META-INF/MANIFEST.MF", "A.txt", "app/", "app/Main.class"]);

    exits(&sandbox, "frames app.jar --recompute -o out", 0);
    let expected = "\
class app/Main
  main([Ljava/lang/String;)V
    StackMapTable: number_of_entries = 2
      frame_type = 255 /* full_frame */
        offset_delta = 6
        locals = []
        stack = [ class java/lang/Throwable ]
      frame_type = 255 /* full_frame */
        offset_delta = 0
        locals = [ class \"[Ljava/lang/String;\" ]
        stack = [ class java/io/PrintStream ]
";
    assert_eq!(exits(&sandbox, "frames out", 0).text(), expected);
}

#[test]
fn a_recomputed_jar_is_the_same_on_any_number_of_threads() {
    let (sandbox, junit) = (Sandbox::new(), maven::artifact("junit:junit:3.8.1").unwrap());
    for threads in ["1", "3"] {
        let mut command = sandbox.command(CORTADO);
        command.args(["frames", "--recompute", "-o", &format!("{threads}.jar")]);
        Outcome::of(command.arg(&junit).env("RAYON_NUM_THREADS", threads)).unwrap().success().unwrap();
    }
    assert_eq!(sandbox.read("1.jar"), sandbox.read("3.jar"));
    assert_eq!(exits(&sandbox, "verify 3.jar", 0).text(), "100 valid, 0 invalid, 0 undecided\n");
}

#[test]
fn a_failure_to_recompute_writes_nothing() {
    let sandbox = sandbox_with(&[("in/lib/Base.class", BASE), ("in/Wrong.class", WRONG)]);
    sandbox.write("out.jar", "earlier");
    assert!(exits(&sandbox, "frames in --recompute -o out.jar", 1).stderr.contains("Wrong.half(F)I at offset 1"));
    assert_eq!(sandbox.read("out.jar"), b"earlier");

    sandbox.write_jar("stray.jar", &[("lib/Base.class", &assemble(BASE)), ("lib/../../stray", b"")]);
    assert!(exits(&sandbox, "frames stray.jar --recompute -o out", 1).stderr.contains("lib/../../stray"));
    assert!(!sandbox.path("out").exists() && !sandbox.path("stray").exists());
    exits(&sandbox, "frames in --recompute", 2);
}
