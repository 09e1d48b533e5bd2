//! Stack traces, source maps and `cortado size`.

use std::fs;

use cortado_testkit::{Host, Outcome, node};

use crate::sandbox::{Sandbox, fixture, own_program, program};

/// The exceptions' classes and the application's frames.
fn frames(outcome: &Outcome) -> Vec<&str> {
    assert_eq!(outcome.status, 1, "{}", outcome.stderr);
    let lines = outcome
        .stderr
        .lines()
        .skip_while(|line| !line.starts_with("java.lang."))
        .filter(|line| !line.starts_with("\tat java.base/"));
    lines
        .map(|line| line.rsplit_once("Exception: ").map_or(line, |(class, _)| class).trim_end_matches("Exception"))
        .collect()
}

#[test]
fn traces_have_the_application_frames_of_hotspot() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Frames"));
    let hotspot = Outcome::of(sandbox.jdk.tool("java").arg("-cp").arg(sandbox.path("classes")).arg("Frames")).unwrap();
    assert!(frames(&hotspot).contains(&"\tat Frames.divide(Frames.java:25)"));
    for (host, heap) in Host::ALL.into_iter().flat_map(|host| [(host, "gc"), (host, "linear")]) {
        sandbox.succeeds(&format!("build classes -g --target {} --heap {heap}", host.target()));
        let outcome = Outcome::of(&mut sandbox.launch(host, "Frames")).unwrap();
        assert_eq!(frames(&outcome), frames(&hotspot), "on {host}");
        assert!(outcome.stderr.contains("\tat java.base/java.lang.Integer.parseInt(Integer.java:"));
    }
    for heap in ["gc", "linear"] {
        assert_eq!(frames(&sandbox.cortado(&format!("run classes --heap {heap}"))), frames(&hotspot));
    }
}

#[test]
fn a_stack_walker_gives_the_classes_of_its_frames() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Callers"));
    assert_eq!(sandbox.succeeds("run classes"), "true\ntrue\n");
}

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
fn an_error_in_javascript_has_the_java_frames() {
    let sandbox = Sandbox::new();
    sandbox.add_members("@Export static int divide(int a) {\n return 1 / a; }");
    sandbox.succeeds("build A.java -g");
    let stack = sandbox.evaluate("await Promise.try(lib.divide, 0).catch((error) => error.stack)");
    assert_eq!(stack, "java.lang.ArithmeticException: / by zero\n    at A.divide(A.java:2)");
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
