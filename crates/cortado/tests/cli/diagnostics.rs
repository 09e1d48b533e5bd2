//! `--format json`, and shell completions.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{CORTADO, Sandbox, own_program};

#[track_caller]
fn diagnostics(sandbox: &Sandbox, arguments: &str, status: i32) -> Vec<Value> {
    let outcome = sandbox.cortado(&format!("{arguments} --format json"));
    assert_eq!(outcome.status, status, "{}", outcome.stderr);
    outcome.stderr.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[test]
fn a_missing_class_has_a_file_and_a_line() {
    let (sandbox, program) = (Sandbox::new(), own_program("NeedsHelper"));
    sandbox.add_classes("classes", &program);
    fs::remove_file(sandbox.path("classes/NeedsHelper$Helper.class")).unwrap();
    let source = fs::read_to_string(&program.path).unwrap();
    let line = source.lines().position(|line| line.contains("Helper.help()")).unwrap() + 1;
    for (flag, status, severity) in [("", 0, "warning"), (" --deny-missing", 1, "error")] {
        let expected = json!({
            "severity": severity,
            "message": "missing class NeedsHelper$Helper",
            "method": "NeedsHelper.delegate",
            "file": "NeedsHelper.java",
            "line": line,
        });
        assert_eq!(diagnostics(&sandbox, &format!("build classes{flag}"), status)[0], expected);
    }
}

#[test]
fn javacs_errors_are_taken_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("A.java", "class A {\n  Gone é = \"B.java:1: error: no\";\n}");
    let found = diagnostics(&sandbox, "build A.java", 1);
    assert_eq!((&found[0]["file"], &found[0]["line"], found.len()), (&json!("A.java"), &json!(2), 2), "{found:?}");
    assert_eq!(found[0]["message"], "cannot find symbol\n  symbol:   class Gone\n  location: class A");
}

#[test]
fn any_other_error_is_one_object() {
    let found = diagnostics(&Sandbox::new(), "run gone.wasm", 1);
    assert!(found.len() == 1 && found[0]["message"].as_str().unwrap().starts_with("cannot read gone.wasm"));
}

#[test]
fn bash_completes_an_option() {
    let sandbox = Sandbox::new();
    let ask = "COMP_WORDS=(cortado run --timeo); COMP_CWORD=2; _cortado cortado --timeo run; echo $COMPREPLY";
    sandbox.write("ask.sh", sandbox.succeeds("completions bash") + ask);
    assert_eq!(cortado_testkit::stdout_of(sandbox.command("bash").arg("ask.sh")).unwrap(), "--timeout\n");
}

#[test]
fn contradictory_options_and_the_faults_of_verify_are_objects_too() {
    let sandbox = Sandbox::new();
    for (arguments, status, text) in [
        ("build gone.jar --heap gc --max-heap 1m", 2, "--heap linear"),
        ("build gone.jar --npm a --target wasi", 2, "--target js"),
        ("run a.wasm -Os", 2, "built already"),
        ("verify gone.jar", 1, "cannot read gone.jar"),
    ] {
        let found = diagnostics(&sandbox, arguments, status);
        assert!(found.len() == 1 && found[0]["message"].as_str().unwrap().contains(text), "{found:?}");
    }
}

#[test]
fn a_closed_stderr_changes_no_status() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = Sandbox::new().command(CORTADO).args(["build", "gone.jar"]).stderr(writer).status().unwrap();
    assert_eq!(status.code(), Some(1));
}
