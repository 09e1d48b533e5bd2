//! Unusual code that the linker must take, or must refuse.

use cortado_testkit::{Jdk, stdout_of};

use crate::sandbox::{Sandbox, fixture, own_program};

#[test]
fn an_export_may_take_an_array_of_many_dimensions() {
    let (sandbox, brackets) = (Sandbox::new(), "[]".repeat(64));
    sandbox.add_members(&format!(
        "@Export public static int count(int{brackets} deep) {{ return deep.length; }}
        @Export public static int count(int flat) {{ return flat; }}"
    ));
    sandbox.succeeds("build A.java -o a.wasm");
    sandbox.write("use.mjs", "import { load } from './a.mjs'; console.log((await load()).count([[], []]));");
    assert_eq!(sandbox.node("use.mjs").text(), "2\n");
}

/// Expects the program in the folder `classes` to print on Node what it prints on HotSpot.
fn assert_runs_as_on_hotspot(sandbox: &Sandbox, main: &str) {
    let mut java = Jdk::newest().unwrap().tool("java");
    java.args(["--enable-preview", "-classpath"]).arg(sandbox.path("classes")).arg(main);
    sandbox.succeeds(&format!("build classes --main {main} -o a.wasm"));
    assert_eq!(sandbox.node("a.mjs").success().unwrap().text(), stdout_of(&mut java).unwrap());
}

#[test]
fn a_pattern_switch_takes_primitive_types_and_constants() {
    let Ok(jdk) = Jdk::find(25) else { return eprintln!("skipped, since there is no JDK 25") };
    let sandbox = Sandbox::new();
    let mut javac = jdk.tool("javac");
    javac
        .args(["--enable-preview", "--release", "25", "-Xlint:all,-preview", "-Werror", "-d"])
        .arg(sandbox.path("classes"));
    stdout_of(javac.arg(fixture("preview/PrimitivePatterns.java"))).unwrap();
    assert_runs_as_on_hotspot(&sandbox, "PrimitivePatterns");
}

#[test]
fn a_missing_class_stops_linking_and_listing_where_it_does_on_hotspot() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("OptionalParts"));
    for absent in ["AbsentType", "AbsentException"] {
        std::fs::remove_file(sandbox.path(&format!("classes/OptionalParts${absent}.class"))).unwrap();
    }
    assert_runs_as_on_hotspot(&sandbox, "OptionalParts");
}
