//! A quick sample of what `cargo xtask fuzz-programs` does at length.

use std::ops::Range;
use std::path::Path;

use cortado_fuzz::Campaign;
use cortado_testkit::{Host, Jdk};

fn check(jdk: &Jdk, host: Host, seeds: Range<u64>) {
    let campaign = Campaign { cortado: Path::new(env!("CARGO_BIN_EXE_cortado")), jdk, host, bundle: 20 };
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
