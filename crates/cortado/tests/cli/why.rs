//! `cortado why`

use crate::sandbox::{Sandbox, own_program, program};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("NeedsHelper"));
    sandbox
}

#[test]
fn shows_the_path_from_main() {
    let sandbox = sandbox();
    for name in ["NeedsHelper$Helper.help", "NeedsHelper$Helper"] {
        let path = sandbox.succeeds(&format!("why {name} classes"));
        let step = |text: &str| path.lines().position(|line| line.contains(text)).unwrap_or_else(|| panic!("{path}"));
        assert!(step("NeedsHelper.main") < step("NeedsHelper.delegate"), "{path}");
        assert!(step("NeedsHelper.delegate") < step(name), "{path}");
    }
}

#[test]
fn says_what_is_not_reached() {
    let sandbox = sandbox();
    sandbox.fails("why NeedsHelper.neverCalled classes", &["does not reach NeedsHelper.neverCalled"]);
    sandbox.fails("why java.util.zip.ZipFile classes", &["does not reach java.util.zip.ZipFile"]);
}

/// Expects these texts in this order.
#[track_caller]
fn assert_steps(path: &str, steps: &[&str]) {
    let mut rest = path;
    for step in steps {
        rest = rest.split_once(step).unwrap_or_else(|| panic!("`{step}` is not in its place in:\n{path}")).1;
    }
}

#[test]
fn gives_the_evidence_for_guesses_and_flags() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Guessed"));
    sandbox.write("classes/texts/welcome.txt", "welcome");
    sandbox.write("classes/other.bin", "other");
    let why = |name: &str| sandbox.succeeds(&format!("why {name} classes --resource *.bin"));

    // `main` can also reach the plugin's lambda through a virtual call, which explains nothing.
    let evidence = r#"  the string "Guessed$Plugin" names the class Guessed$Plugin"#;
    assert_steps(&why("Guessed$Worker"), &["Guessed.pluginName", evidence, "Guessed$Plugin.<init>", "Guessed$Worker"]);
    assert_steps(&why("Guessed$Plugin.setting"), &["  so reflection may use Guessed$Plugin.setting"]);
    assert_steps(
        &why("texts/welcome.txt"),
        &["Guessed.main", r#"the string "texts/""#, "the resource texts/welcome.txt"],
    );
    assert_steps(&why("other.bin"), &["  --resource '*.bin' asks for it", "the resource other.bin"]);
}

#[test]
fn gives_the_evidence_for_a_member_in_the_member_table() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("reflection/ManyMembers"));
    assert_steps(
        &sandbox.succeeds("why ManyMembers$Sample.fail classes"),
        &[
            "the class object of ManyMembers$Sample",
            "  ManyMembers$Sample is your own class",
            "  so reflection may use ManyMembers$Sample.fail",
            "reflection on ManyMembers$Sample.fail",
        ],
    );
}
