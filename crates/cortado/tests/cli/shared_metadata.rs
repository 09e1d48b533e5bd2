//! GraalVM's shared metadata. Most tests have a repository of their own, and a stand-in for Maven that supplies it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use cortado_testkit::{Host, Outcome};

use crate::sandbox::{CORTADO, Sandbox, fixture, own_program};

const INDEX: &str = r#"[{"latest": true, "metadata-version": "1", "allowed-packages": ["example"]}]"#;
const METADATA: &str = r#"{"reflection": [
    {"type": "LoadsByName$Codec", "methods": [{"name": "encode"}], "condition": {"typeReached": "LoadsByName"}},
    {"type": "LoadsByName$Codec", "methods": [{"name": "decode"}], "condition": {"typeReached": "java.util.BitSet"}}
]}"#;
const SUPPLY: &str = r#"printf %s "${0%/*}/../repository.zip" > class-path"#;
const USED: &str = "note: used GraalVM's shared metadata for org.example:codec:1.2\n";

/// `maven` is the body of the stand-in's script, and `marker` a file in the library's JAR.
fn sandbox(maven: &str, jar: &str, marker: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("LoadsByName"));
    let codec = sandbox.read("classes/LoadsByName$Codec.class");
    fs::remove_file(sandbox.path("classes/LoadsByName$Codec.class")).unwrap();
    sandbox.write_jar(&format!("lib/{jar}"), &[("LoadsByName$Codec.class", &codec), (marker, b"version=1.2\r\n")]);
    let (index, metadata) = ("org.example/codec/index.json", "org.example/codec/1/reachability-metadata.json");
    sandbox.write_jar("repository.zip", &[(index, INDEX.as_bytes()), (metadata, METADATA.as_bytes())]);
    sandbox.write("bin/mvn", format!("#!/bin/sh\n{maven}\n"));
    fs::set_permissions(sandbox.path("bin/mvn"), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox
}

/// Returns what the build says.
fn build(sandbox: &Sandbox, flags: &[&str]) -> String {
    let mut command = sandbox.command(CORTADO);
    command.args(["build", "classes", "lib/*", "--main", "LoadsByName", "-o", "app.wasm"]).args(flags);
    command.env("XDG_CACHE_HOME", sandbox.path("cache")).env("PATH", sandbox.path("bin"));
    Outcome::of(&mut command).unwrap().success().unwrap().stderr
}

fn can_call(sandbox: &Sandbox, method: &str) -> bool {
    Outcome::of(sandbox.launch(Host::Node, "app").args(["LoadsByName$Codec", method])).unwrap().status == 0
}

#[test]
fn links_just_the_members_whose_conditions_hold() {
    let sandbox = sandbox(SUPPLY, "library.jar", "META-INF/maven/org.example/codec/pom.properties");
    assert_eq!(build(&sandbox, &[]), USED);
    assert_eq!(["encode", "decode"].map(|method| can_call(&sandbox, method)), [true, false]);

    // Maven's answer is remembered.
    let first = sandbox.read("app.wasm");
    fs::remove_file(sandbox.path("bin/mvn")).unwrap();
    assert_eq!(build(&sandbox, &[]), USED);
    assert!(sandbox.read("app.wasm") == first);

    assert_eq!(build(&sandbox, &["--no-shared-metadata"]), "");
    assert!(!can_call(&sandbox, "encode"));
}

#[test]
fn a_file_name_gives_coordinates_if_the_packages_fit() {
    assert_eq!(build(&sandbox(SUPPLY, "codec-1.2.jar", "example/notes.txt"), &[]), USED);
    assert_eq!(build(&sandbox(SUPPLY, "codec-1.2.jar", "other/notes.txt"), &[]), "");
}

#[test]
fn a_build_says_when_maven_cannot_supply_it() {
    let sandbox = sandbox("echo '[ERROR] offline'; exit 1", "codec-1.2.jar", "example/notes.txt");
    let said = build(&sandbox, &[]);
    assert!(said.starts_with("note: did without") && said.ends_with("offline\n"), "{said}");
    fs::remove_file(sandbox.path("bin/mvn")).unwrap();
    assert!(build(&sandbox, &["--format", "json"]).starts_with(r#"{"severity":"note","message":"did without"#));
}

#[test]
fn the_real_repository_serves_a_real_library() {
    let sandbox = Sandbox::new();
    let source = fixture("java/BoundedCache.java");
    let built = Outcome::of(sandbox.command(CORTADO).arg("build").arg(source).arg("--no-guess")).unwrap();
    assert!(built.stderr.contains("shared metadata for com.github.ben-manes.caffeine:caffeine:3.1.8"), "{built:?}");
    assert_eq!(sandbox.node("BoundedCache.mjs").success().unwrap().text(), "3\n");
}
