//! What happens when a program asks for something that exists but was not linked.

use std::fs;

use cortado_testkit::Outcome;

use crate::sandbox::{Sandbox, fixture};

const PROBLEM: &str = "the charset Big5 exists but was not linked; build with ";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("HidesMisses.java", fs::read(fixture("java/HidesMisses.java")).unwrap());
    sandbox
}

#[track_caller]
fn assert_stopped(outcome: &Outcome) {
    let stderr = &outcome.stderr;
    assert_eq!((outcome.status, outcome.text().as_str()), (1, "before "), "{stderr}");
    assert!(stderr.starts_with(&format!("error: {PROBLEM}")) && stderr.contains("`cortado record`"), "{stderr}");
    assert!(stderr.contains("\tat HidesMisses.probe(HidesMisses.java:11)\n"), "{stderr}");
}

#[test]
fn a_miss_on_any_thread_ends_the_run() {
    let sandbox = sandbox();
    sandbox.succeeds("build HidesMisses.java -g -o app.wasm");
    assert_stopped(&sandbox.node("app.mjs Big5"));
    assert_stopped(&sandbox.node("app.mjs Big5 thread"));
    assert_stopped(&sandbox.cortado("run HidesMisses.java -- Big5"));
}

#[test]
fn a_miss_ends_the_call_of_an_export_and_the_instance() {
    for heap in ["gc", "linear"] {
        let sandbox = sandbox();
        sandbox.succeeds(&format!("build HidesMisses.java --heap {heap} -o app.wasm"));
        let printed = sandbox.script(
            r#"import { load } from "./app.mjs";
            const lib = await load({ stdout() {}, stderr: (text) => process.stdout.write(text.slice(0, 6) + "\n") });
            for (const charset of ["Nil", "Big5", "Nil"]) {
              try {
                console.log(lib.probe(charset));
              } catch (error) {
                console.log(error.cause ? `refused after ${error.cause.status}` : error.message.split("\n")[0]);
              }
            }"#,
        );
        let lines: Vec<&str> = printed.lines().collect();
        assert_eq!(lines[..2], ["caught java.nio.charset.UnsupportedCharsetException", "error:"], "{printed}");
        assert!(lines[lines.len() - 2].starts_with(PROBLEM), "{printed}");
        assert_eq!(lines.last(), Some(&"refused after 1"), "{printed}");
    }
}

#[test]
fn on_request_a_miss_is_an_error_that_can_be_caught() {
    let sandbox = sandbox();
    sandbox.succeeds("build HidesMisses.java --on-miss throw -o app.wasm");
    let outcome = sandbox.node("app.mjs Big5").success().unwrap();
    assert_eq!(outcome.text(), "before finally caught java.lang.LinkageError hook");
}
