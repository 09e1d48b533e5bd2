//! A quick sample of what `cargo xtask fuzz-programs` does at length.

use std::fs;
use std::path::Path;
use std::process::Command;

use cortado_fuzz::{Campaign, Difference, generate};
use cortado_testkit::{Host, Jdk, Outcome};

fn campaign(jdk: &Jdk, host: Host) -> Campaign<'_> {
    Campaign { cortado: Path::new(env!("CARGO_BIN_EXE_cortado")), jdk, host, bundle: 20, builds: usize::MAX }
}

#[track_caller]
fn assert_none(differences: &[Difference]) {
    let differences: Vec<String> = differences.iter().map(ToString::to_string).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn random_programs_agree_with_hotspot_on_node() {
    assert_none(&campaign(&Jdk::newest().unwrap(), Host::Node).run(0..80).unwrap());
}

#[test]
fn random_programs_agree_with_hotspot_on_wasmtime() {
    assert_none(&campaign(&Jdk::installed().unwrap()[0], Host::Wasmtime).run(80..90).unwrap());
}

#[test]
fn random_programs_agree_with_hotspot_in_the_interpreter() {
    assert_none(&campaign(&Jdk::newest().unwrap(), Host::Node).interpret(0..40).unwrap());
}

/// Of the campaign's builds, the one with `--stress-heap` has the linear heap, and so both passes.
#[test]
fn random_programs_have_loops_that_are_vectorised_and_loops_that_lose_their_checks() {
    let (folder, jdk) = (tempfile::tempdir().unwrap(), Jdk::newest().unwrap());
    let mut javac = jdk.tool("javac");
    javac.current_dir(&folder).args(["-nowarn", "-d", "classes"]);
    for seed in 0..12 {
        fs::write(folder.path().join(format!("P{seed}.java")), generate(seed)).unwrap();
        javac.arg(format!("P{seed}.java"));
    }
    Outcome::of(&mut javac).unwrap().success().unwrap();
    let dump = |seed| {
        let mut build = Command::new(env!("CARGO_BIN_EXE_cortado"));
        build.current_dir(&folder).env("JAVA_HOME", &jdk.home).env("CORTADO_DEBUG", format!("dump=P{seed}."));
        build.args(["build", "classes", "--stress-heap", "--main", &format!("P{seed}")]);
        Outcome::of(&mut build).unwrap().success().unwrap().stderr
    };
    let dumps: Vec<String> = (0..12).map(dump).collect();
    for (before, pass) in [("inline-single", "vectorize"), ("loops", "ranges")] {
        let reads = |dump: &str, pass: &str| -> usize {
            let functions = dump.split(" after ").filter(|text| text.starts_with(&format!("{pass}:")));
            functions.map(|text| text.matches("GetElement").count() + text.matches("GetWide").count()).sum()
        };
        let changed = dumps.iter().filter(|dump| reads(dump, pass) > reads(dump, before)).count();
        assert!(changed >= 3, "`{pass}` has copied loops in only {changed} programs");
    }
}
