//! Source maps and `cortado size`.

use std::fs;

use cortado_testkit::{Outcome, node};

use crate::sandbox::{Sandbox, fixture, program};

#[test]
fn the_source_map_leads_from_an_instruction_to_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("Frames.java", fs::read(fixture("java/Frames.java")).unwrap());
    sandbox.succeeds("build Frames.java -g -O0 -o a#b.wasm");
    let mut reader = sandbox.command(node().unwrap());
    let outcome = Outcome::of(reader.arg(fixture("js/source_map.mjs")).arg("a#b.wasm")).unwrap().success().unwrap();
    assert!(outcome.text().lines().any(|line| line == "return a / b;"), "{}", outcome.text());
}

#[test]
fn the_sizes_add_up_to_the_module() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Hello"));
    sandbox.succeeds("build classes -Os");
    let report = sandbox.succeeds("size classes -Os --top 999 --html size.html");
    let sum = |table: &str| table.lines().filter_map(|row| row.split_whitespace().next()?.parse::<usize>().ok()).sum();
    let sums: Vec<usize> = report.split("\n\n").map(sum).collect();
    assert_eq!(sums[..2], [sandbox.read("Hello.wasm").len(); 2]);
    assert!(sums[2] == sums[3] && report.contains("%  cortado.runtime.Launcher.start\n"), "{report}");
    assert!(String::from_utf8(sandbox.read("size.html")).unwrap().contains("title=\"cortado.runtime.Launcher.start: "));
}
