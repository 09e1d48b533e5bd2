//! What a build links with `--no-guess`, and what it links only without.

use cortado_testkit::{Host, Outcome};

use crate::sandbox::{Sandbox, own_program};

const UNUSED: &str = "the contents of a file that is never read";

fn built(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("ConstantLookups"));
    let files =
        [("page.txt", "page"), ("other.txt", ""), ("messages_de.properties", "hello=hallo"), ("unused.txt", UNUSED)];
    files.into_iter().for_each(|(name, text)| sandbox.write(&format!("classes/{name}"), text));
    sandbox.succeeds(format!("build classes -o app.wasm {flags}").trim_end());
    sandbox
}

fn holds_unused_file(sandbox: &Sandbox) -> bool {
    sandbox.read("app.wasm").windows(UNUSED.len()).any(|window| window == UNUSED.as_bytes())
}

fn load_plugin(sandbox: &Sandbox) -> Outcome {
    Outcome::of(sandbox.launch(Host::Node, "app").arg("ConstantLookups$Plugin")).unwrap()
}

#[test]
fn constant_names_need_no_guess() {
    let sandbox = built("--no-guess");
    let on_hotspot =
        Outcome::of(sandbox.command(sandbox.jdk.home.join("bin/java")).args(["-cp", "classes", "ConstantLookups"]));
    assert_eq!(sandbox.node("app.mjs").success().unwrap().text(), on_hotspot.unwrap().success().unwrap().text());
    assert!(!holds_unused_file(&sandbox));
    assert!(load_plugin(&sandbox).stderr.contains("--reflect"));
}

#[test]
fn guesses_link_own_classes_and_the_files_that_strings_name() {
    let sandbox = built("");
    assert_eq!(load_plugin(&sandbox).success().unwrap().text(), "plugged in\n");
    assert!(holds_unused_file(&sandbox));
}
