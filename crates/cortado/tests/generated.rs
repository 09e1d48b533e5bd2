//! A quick sample of what `cargo xtask fuzz-programs` does at length.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use cortado_fuzz::{Campaign, generate};
use cortado_testkit::{Host, Jdk, Outcome};

fn check(jdk: &Jdk, host: Host, seeds: Range<u64>) {
    let campaign =
        Campaign { cortado: Path::new(env!("CARGO_BIN_EXE_cortado")), jdk, host, bundle: 20, builds: usize::MAX };
    let differences: Vec<String> = campaign.run(seeds).unwrap().iter().map(ToString::to_string).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn random_programs_agree_with_hotspot_on_node() {
    check(&Jdk::newest().unwrap(), Host::Node, 0..80);
}

#[test]
fn random_programs_agree_with_hotspot_on_wasmtime() {
    check(&Jdk::installed().unwrap()[0], Host::Wasmtime, 80..90);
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
