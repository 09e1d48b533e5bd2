//! The example pages, built by the commands in their README and driven in headless Chromium.

use std::fs;

use cortado_testkit::{Outcome, chromium, maven, node, target_dir, workspace_dir};

use crate::sandbox::{Sandbox, fixture};

/// Copies an example, and returns the arguments with which the README builds it.
pub fn copy(sandbox: &Sandbox, example: &str) -> String {
    let examples = workspace_dir().join("examples");
    for file in fs::read_dir(examples.join(example)).unwrap().map(Result::unwrap).filter(|file| file.path().is_file()) {
        sandbox.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    let readme = fs::read_to_string(examples.join("README.md")).unwrap().replace("\r\n", "\n").replace("\\\n", "");
    let (_, section) = readme.split_once(&format!("## `{example}`")).unwrap();
    let command = section.lines().find_map(|line| line.strip_prefix("cortado ")).unwrap();
    command.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Returns the names of the pages that passed. Screenshots of them are left in `target/screenshots`.
fn drive(sandbox: &Sandbox, example: &str) -> String {
    sandbox.succeeds(&copy(sandbox, example));
    visit(sandbox, example)
}

/// Runs the checks that `examples.mjs` has under this name on the sandbox's page.
fn visit(sandbox: &Sandbox, example: &str) -> String {
    let mut driver = sandbox.command(node().unwrap());
    driver.arg(fixture("js/examples.mjs")).arg(chromium().unwrap()).arg(example).arg(sandbox.path(""));
    let outcome = Outcome::of(driver.arg(target_dir().join("screenshots"))).unwrap().success().unwrap();
    assert_eq!(outcome.stderr, "");
    outcome.text()
}

#[test]
fn the_markdown_preview_works_as_it_is_and_after_a_vite_build() {
    let sandbox = Sandbox::new();
    let jar = maven::artifact("org.commonmark:commonmark:0.33.0").unwrap();
    sandbox.write("commonmark-0.33.0.jar", fs::read(jar).unwrap());
    assert_eq!(drive(&sandbox, "markdown"), "markdown\nmarkdown-vite\n");
}

#[test]
fn a_program_for_jwebassemblys_api_jar_drives_a_page() {
    let sandbox = Sandbox::new();
    sandbox.add_fixture("Shopping.java");
    sandbox.write("index.html", fs::read(fixture("interop/shopping.html")).unwrap());
    sandbox.write("api.jar", fs::read(maven::artifact("de.inetsoftware:jwebassembly-api:0.4").unwrap()).unwrap());
    sandbox.succeeds("build Shopping.java --classpath api.jar --deny-missing");
    assert_eq!(visit(&sandbox, "shopping"), "shopping\n");
    let declarations = String::from_utf8(sandbox.read("Shopping.d.mts")).unwrap();
    assert!(declarations.contains("describe(): string"), "{declarations}");
}

#[test]
fn a_page_shows_java_frames_from_a_default_build() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "static int lengthOf(String text) { return text.length(); }
         @Export static int measure(String name) { return lengthOf(name); }",
    );
    sandbox.write("index.html", fs::read(fixture("interop/faulty.html")).unwrap());
    sandbox.succeeds("build A.java");
    assert_eq!(visit(&sandbox, "faulty"), "faulty\nfaulty-vite\n");
}

#[test]
fn the_canvas_animation_runs() {
    assert_eq!(drive(&Sandbox::new(), "canvas"), "canvas\n");
}
