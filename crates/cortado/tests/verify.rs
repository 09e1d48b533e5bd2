//! Uses `cortado verify` and `cortado frames` as a user would.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use anyhow::Result;
use cortado_testkit::{Jdk, Outcome, maven};
use serde_json::{Value, json};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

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

struct Project(TempDir);

impl Project {
    fn new(classes: &[(&str, &str)]) -> Result<Self> {
        let project = Self(tempfile::tempdir()?);
        for (name, source) in classes {
            let path = project.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap())?;
            fs::write(path, assemble(source)?)?;
        }
        Ok(project)
    }

    fn add_jar(&self, name: &str, files: &[(&str, &[u8])]) -> Result<()> {
        let mut jar = ZipWriter::new(File::create(self.0.path().join(name))?);
        for (name, bytes) in files {
            jar.start_file(*name, SimpleFileOptions::default())?;
            jar.write_all(bytes)?;
        }
        Ok(jar.finish().map(drop)?)
    }

    fn command(&self, arguments: &str) -> Result<Command> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cortado"));
        command.current_dir(&self.0).env("JAVA_HOME", Jdk::newest()?.home).args(arguments.split(' '));
        Ok(command)
    }

    /// Checks the exit status.
    fn cortado(&self, arguments: &str, status: i32) -> Result<Outcome> {
        let outcome = Outcome::of(&mut self.command(arguments)?)?;
        assert_eq!(outcome.status, status, "cortado {arguments}\n{}{}", outcome.text(), outcome.stderr);
        Ok(outcome)
    }
}

fn assemble(source: &str) -> Result<Vec<u8>> {
    Ok(cortado_jasmin::assemble(source)?[0].finish(&Vec::new())?.bytes)
}

#[test]
fn verify_tells_invalid_from_undecided() -> Result<()> {
    let project =
        Project::new(&[("lib/lib/Base.class", BASE), ("app/app/Derived.class", DERIVED), ("Wrong.class", WRONG)])?;
    assert_eq!(project.cortado("verify app --classpath lib", 0)?.text(), "1 valid, 0 invalid, 0 undecided\n");
    assert!(project.cortado("verify app", 3)?.text().contains("Derived.class: undecided, for lack of lib/Base\n"));
    // The classes need not lie where their names say.
    assert!(project.cortado("verify .", 1)?.text().ends_with("2 valid, 1 invalid, 0 undecided\n"));

    let text = project.cortado("verify app Wrong.class", 1)?.text();
    assert!(
        text.starts_with("Wrong.class: VerifyError\n  Wrong.half(F)I at offset 1, line 12: expected int"),
        "{text}"
    );
    let document: Value = serde_json::from_slice(&project.cortado("verify app Wrong.class --format json", 1)?.stdout)?;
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
    Ok(())
}

#[test]
fn verify_reports_unreadable_input() -> Result<()> {
    let project = Project::new(&[])?;
    assert!(project.cortado("verify .", 1)?.stderr.contains("no class files"));
    assert!(project.cortado("verify absent.jar", 1)?.stderr.contains("absent.jar"));
    let base = assemble(BASE)?;
    project.add_jar("cut.jar", &[("lib/Base.class", &base[..20]), ("__MACOSX/lib/._Base.class", b"metadata")])?;
    let text = project.cortado("verify cut.jar", 1)?.text();
    assert!(text.starts_with("cut.jar!/lib/Base.class: ClassFormatError\n") && text.contains(" 1 invalid"), "{text}");
    Ok(())
}

#[test]
fn recomputing_makes_a_jar_run() -> Result<()> {
    let project = Project::new(&[])?;
    let manifest = b"Manifest-Version: 1.0\nMain-Class: app.Main\n";
    let main = assemble(FRAMELESS)?;
    let files: [(&str, &[u8]); 4] =
        [("app/Main.class", &main), ("A.txt", b""), ("META-INF/KEY.SF", b""), ("META-INF/MANIFEST.MF", manifest)];
    project.add_jar("app.jar", &files)?;
    project.cortado("verify app.jar", 1)?;
    assert!(project.cortado("frames app.jar --recompute -o app.jar", 0)?.stderr.contains("left out META-INF/KEY.SF"));

    let java = Outcome::of(Jdk::newest()?.tool("java").current_dir(&project.0).args(["-jar", "app.jar"]))?.success()?;
    assert_eq!(java.text().trim_end(), "1");
    let jar = ZipArchive::new(File::open(project.0.path().join("app.jar"))?)?;
    let names = jar.file_names().collect::<Result<Vec<_>, _>>()?;
    assert_eq!(names, ["META-INF/", "META-INF/MANIFEST.MF", "A.txt", "app/", "app/Main.class"]);

    project.cortado("frames app.jar --recompute -o out", 0)?;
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
    assert_eq!(project.cortado("frames out", 0)?.text(), expected);
    Ok(())
}

#[test]
fn a_recomputed_jar_is_the_same_on_any_number_of_threads() -> Result<()> {
    let (project, junit) = (Project::new(&[])?, maven::artifact("junit:junit:3.8.1")?);
    for threads in ["1", "3"] {
        let mut command = project.command(&format!("frames --recompute -o {threads}.jar"))?;
        Outcome::of(command.arg(&junit).env("RAYON_NUM_THREADS", threads))?.success()?;
    }
    assert_eq!(fs::read(project.0.path().join("1.jar"))?, fs::read(project.0.path().join("3.jar"))?);
    assert_eq!(project.cortado("verify 3.jar", 0)?.text(), "100 valid, 0 invalid, 0 undecided\n");
    Ok(())
}

#[test]
fn a_failure_to_recompute_writes_nothing() -> Result<()> {
    let project = Project::new(&[("in/lib/Base.class", BASE), ("in/Wrong.class", WRONG)])?;
    fs::write(project.0.path().join("out.jar"), "earlier")?;
    assert!(project.cortado("frames in --recompute -o out.jar", 1)?.stderr.contains("Wrong.half(F)I at offset 1"));
    assert_eq!(fs::read_to_string(project.0.path().join("out.jar"))?, "earlier");

    project.add_jar("stray.jar", &[("lib/Base.class", &assemble(BASE)?), ("lib/../../stray", b"")])?;
    assert!(project.cortado("frames stray.jar --recompute -o out", 1)?.stderr.contains("lib/../../stray"));
    assert!(!project.0.path().join("out").exists() && !project.0.path().join("stray").exists());
    project.cortado("frames in --recompute", 2).map(drop)
}
