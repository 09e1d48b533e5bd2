//! Preferences outlive a run, and are never lost without a word.

use std::fs;

use cortado_testkit::{Outcome, node, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, own_program};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Visits"));
    sandbox
}

#[test]
fn a_module_and_a_jvm_share_their_preferences() {
    let sandbox = sandbox();
    let home = sandbox.path("home");
    let on_jvm = || {
        let mut java = sandbox.jdk.tool("java");
        java.current_dir(sandbox.path("")).arg(format!("-Duser.home={}", home.display()));
        stdout_of(java.args(["-cp", "classes", "Visits"])).unwrap()
    };
    let on_node = |script| {
        let mut node = sandbox.command(node().unwrap());
        stdout_of(node.env("HOME", &home).env_remove("USER").env_remove("LOGNAME").arg(script)).unwrap()
    };
    sandbox.succeeds("build classes -o app.wasm");
    assert_eq!([on_node("app.mjs"), on_jvm(), on_node("app.mjs")], ["1\n", "2\n", "3\n"]);
    let names = fs::read_dir(home.join(".java/.userPrefs")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with(".user.lock.")).count(), 1);

    // Nothing tells a module with exports that its host is about to end.
    sandbox.succeeds("build classes --export Visits -o lib.wasm");
    sandbox.write("visit.mjs", r#"import { load } from "./lib.mjs"; console.log((await load()).Visits.visit());"#);
    assert_eq!([on_node("visit.mjs"), on_jvm()], ["4\n", "5\n"]);

    // A page has no files of the host.
    sandbox.write(
        "page.mjs",
        r#"const module = process.getBuiltinModule("fs").readFileSync("lib.wasm");
        process.getBuiltinModule = undefined;
        const { load } = await import("./lib.mjs");
        const files = new Map();
        for (const options of [{ files }, { files }, {}]) {
          console.log((await load({ module, ...options })).Visits.visit());
        }"#,
    );
    let outcome = sandbox.node("page.mjs").success().unwrap();
    assert_eq!(outcome.text(), "1\n2\n1\n");
    assert_eq!(outcome.stderr.matches("last only as long as this instance").count(), 1, "{}", outcome.stderr);
}

#[test]
fn a_home_that_is_out_of_reach_is_reported() {
    let sandbox = sandbox();
    let mut run = sandbox.command(CORTADO);
    let outcome = Outcome::of(run.env("HOME", "/nowhere").args(["run", "classes", "--", "flush"])).unwrap();
    let is_reported = ["BackingStoreException: /nowhere/.java", "--dir"].map(|text| outcome.stderr.contains(text));
    assert!(outcome.status == 1 && is_reported == [true; 2], "{}", outcome.stderr);
}
