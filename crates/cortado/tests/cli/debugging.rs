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
    let data = report.lines().find(|row| row.ends_with("(data)")).map(sum);
    assert_eq!([sums[4], sums[5], sums[6]].map(Some), [data; 3]);
    assert!(sums[2] == sums[3] && report.contains("%  cortado.runtime.Launcher.start\n"), "{report}");
    assert!(String::from_utf8(sandbox.read("size.html")).unwrap().contains("title=\"cortado.runtime.Launcher.start: "));
}

#[test]
fn size_shows_what_would_go_without_a_class_or_a_string() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public static void main(String[] a) throws Exception {
            System.out.println(A.class.getResourceAsStream(a.length > 0 ? a[0] : "notes.txt").read());
            System.out.println(new java.util.BitSet().toString());
        }"#,
    );
    sandbox.write("files/notes.txt", "x".repeat(50_000));
    let size = |flags: &str| sandbox.succeeds(&format!("size A.java files -O0 --top 99{flags}"));
    let first_row = |report: &str, heading: &str| {
        let row = report.split_once(&format!("{heading}\n")).unwrap().1.lines().next().unwrap().to_owned();
        (row.split_whitespace().next().unwrap().parse::<usize>().unwrap(), row)
    };

    let (bytes, row) = first_row(&size(""), "data by reason");
    assert!(bytes > 40_000 && row.contains(r#"the string "notes.txt""#), "{row}");
    let (bytes, row) = first_row(&size(" --without notes.txt"), "package");
    assert!(bytes >= 50_000 && row.ends_with("(data)"), "{row}");
    let report = size(" --without java.util.BitSet");
    assert!(report.lines().next().unwrap().ends_with("would go") && report.contains("java.util.BitSet"), "{report}");
}
