//! The JDK's own files and tools under names that a program computes.

use cortado_testkit::{Host, Outcome, stdout_of};

use crate::sandbox::{Sandbox, own_program};

/// Checks that the module stops at a miss, with this advice.
#[track_caller]
fn assert_advises(sandbox: &Sandbox, arguments: &str, advice: &str) {
    let outcome = sandbox.node(&format!("app.mjs {arguments}"));
    let given = outcome.stderr.lines().next().and_then(|line| line.split_once("; build with "));
    assert_eq!(given.map(|(_, flags)| flags.replace('\'', "")).as_deref(), Some(advice), "{}", outcome.stderr);
}

#[track_caller]
fn assert_same_as_hotspot(sandbox: &Sandbox, name: &str, arguments: &str) {
    let mut java = own_program(name).java(&sandbox.jdk).unwrap();
    let expected = stdout_of(java.current_dir(sandbox.path("")).args(arguments.split(' '))).unwrap();
    let outcome = Outcome::of(sandbox.launch(Host::Node, "app").args(arguments.split(' '))).unwrap();
    assert_eq!(outcome.success().unwrap().text(), expected);
}

#[test]
fn a_file_that_is_not_packed_names_its_module() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("ReadsJdk"));
    let reads = ["resource java/sql/Date.class", "url jrt:/java.sql/java/sql/Date.class", "module java.sql"];
    let paths = ["path jrt:/java.sql/java/sql/Time.class", "walk jrt:/java.sql"];
    sandbox.succeeds("build classes -O0 -o app.wasm");
    reads.iter().chain(&paths).for_each(|read| assert_advises(&sandbox, read, "--jdk-classes java.sql"));
    assert!(sandbox.node("app.mjs url jrt:/no.module/A.class").stderr.contains("no.module/A.class not found"));
    assert_advises(&sandbox, "home lib/jrt-fs.jar", "-D cortado.link=java.home/lib/jrt-fs.jar");
    assert_same_as_hotspot(&sandbox, "ReadsJdk", "resource javax/inject/Named.class home release");

    sandbox.succeeds("build classes -O0 -o app.wasm -D cortado.link=jrt:/java.sql/java/sql/Date.class");
    paths.iter().for_each(|read| assert_advises(&sandbox, read, "--jdk-classes java.sql"));
    assert_same_as_hotspot(&sandbox, "ReadsJdk", &(reads[..2].join(" ") + " resource java/sql/No.class"));

    let flags = "--jdk-classes java.sql,java.logging -D cortado.link=java.home/lib/jrt-fs.jar";
    let more = "home lib/jrt-fs.jar module java.base resource java/lang/No.class";
    sandbox.succeeds(&format!("build classes -O0 --heap linear -o app.wasm {flags}"));
    assert_same_as_hotspot(&sandbox, "ReadsJdk", &[&reads[..], &paths, &[more]].concat().join(" "));
    assert_advises(&sandbox, "resource java/lang/Object.class", "--jdk-classes java.base");
    let home = sandbox.jdk.home.to_str().unwrap();
    assert!(!String::from_utf8_lossy(&sandbox.read("app.wasm")).contains(home));

    sandbox.fails("build classes --jdk-classes java.lang", &["--jdk-classes", "no module `java.lang`"]);
}

#[test]
fn a_tool_is_linked_by_its_name() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("RunsTools"));
    sandbox.succeeds("build classes -O0 -o app.wasm -D cortado.link=jar --locale ja");
    assert_advises(&sandbox, "javap -version", "-D cortado.link=javap");
    assert_advises(&sandbox, "jar --help de", "--locale de,common");
    for arguments in ["jar --help", "jar --help ja", "hammer -version"] {
        assert_same_as_hotspot(&sandbox, "RunsTools", arguments);
    }
}

#[test]
fn a_library_gets_the_compiler_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("UsesCompiler"));
    sandbox.move_to_jar("classes", &["UsesCompiler$Library"], "library.jar");
    sandbox.succeeds("build classes library.jar -O0 -o app.wasm");
    assert!(sandbox.read("app.wasm").len() < 1_000_000);
    assert_eq!(sandbox.node("app.mjs").text(), "javac\n");
    assert_advises(&sandbox, "--version", "--jdk-classes java.base");
    assert_advises(&sandbox, "reflect", "--reflect com.sun.tools.javac.*");

    sandbox.write("A.java", "record A(java.util.List<String> names) { int size() { return names.size() + 1L; } }");
    sandbox.write("B.java", "record B(java.util.List<String> names) { int size() { return names.size(); } }");
    sandbox.succeeds("build classes library.jar -O0 -o app.wasm --jdk-classes java.base");
    assert_same_as_hotspot(&sandbox, "UsesCompiler", "A.java");
    stdout_of(sandbox.jdk.tool("javac").current_dir(sandbox.path("")).args(["-d", "expected", "B.java"])).unwrap();
    assert_eq!(sandbox.node("app.mjs -d actual B.java").text(), "javac\n0\n");
    assert_eq!(sandbox.read("actual/B.class"), sandbox.read("expected/B.class"));
}

#[test]
fn javac_finds_its_messages_with_no_flag() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("BundleOfJdkCompiler"));
    sandbox.succeeds("build classes -O0 -o app.wasm");
    assert_same_as_hotspot(&sandbox, "BundleOfJdkCompiler", "unused");
}

#[test]
fn a_manifest_exports_internal_packages_to_reflection() {
    let sandbox = Sandbox::new();
    let manifest = "Main-Class: UsesInternals\nAdd-Exports: java.base/sun.net.www no.module/no.package";
    sandbox.add_jar("app.jar", manifest, &own_program("UsesInternals"));
    let expected = stdout_of(sandbox.jdk.tool("java").arg("-jar").arg(sandbox.path("app.jar"))).unwrap();
    assert_eq!(expected, "a!\ntrue\nrefused\n");
    sandbox.succeeds("build app.jar -O0");
    assert_eq!(sandbox.node("app.mjs").text(), expected);
}
