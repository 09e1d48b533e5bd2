//! What `cortado build` writes.

use cortado_testkit::{Host, Jdk, Outcome};

use crate::sandbox::{CORTADO, Sandbox, own_program, program};

#[test]
fn names_its_files_after_the_input() {
    let sandbox = Sandbox::new();
    sandbox.add_jar("app-1.2.jar", "", &program("size/Hello"));
    sandbox.add_classes("classes", &program("size/Hello"));
    let outcome = sandbox.cortado("build app-1.2.jar");
    assert_eq!((outcome.status, &*outcome.text(), &*outcome.stderr), (0, "", ""));
    sandbox.succeeds("build classes --target wasi");
    assert_eq!(
        sandbox.names(),
        ["Hello.wasm", "app-1.2.d.mts", "app-1.2.jar", "app-1.2.mjs", "app-1.2.traces.json", "app-1.2.wasm", "classes"]
    );
    assert_eq!(Outcome::of(&mut sandbox.launch(Host::Node, "app-1.2")).unwrap().text(), "Hello, world\n");
}

#[test]
fn small_programs_stay_within_their_budgets() {
    for jdk in Jdk::installed().unwrap() {
        let sandbox = Sandbox::on(jdk);
        for (name, budget) in [("Hello", 30_000), ("Tally", 80_000)] {
            sandbox.add_classes(name, &program(&format!("size/{name}")));
            for target in Host::ALL.map(Host::target) {
                sandbox.succeeds(&format!("build {name} --target {target}"));
                let size = sandbox.read(&format!("{name}.wasm")).len();
                assert!(size <= budget, "{name} has {size} bytes for {target} on JDK {}", sandbox.jdk.version);
            }
        }
    }
}

#[test]
fn a_greeting_and_a_unicode_property_take_little_at_the_smallest_level() {
    let sandbox = Sandbox::new();
    let size = |expression: &str| {
        let main = format!("public static void main(String[] args) {{ System.out.println({expression}); }}");
        sandbox.write("Main.java", format!("class Main {{ {main} }}"));
        sandbox.succeeds("build Main.java -Os -o app.wasm");
        sandbox.read("app.wasm").len()
    };
    let greeting = size(r#""Hello, world""#);
    let property = size(r#"Character.isLetter(args.length) ? "yes" : "no""#) - greeting;
    assert!(greeting <= 4_000 && property <= 15_000, "{greeting} and {property} bytes");
}

#[test]
fn the_output_depends_on_neither_threads_nor_folders() {
    for name in ["size/Report", "apps/CommonmarkRender"] {
        let program = program(name);
        let build = |threads: &str| {
            let sandbox = Sandbox::new();
            sandbox.add_classes(threads, &program);
            let mut command = sandbox.command(CORTADO);
            command.args(["build", threads]).args(program.libraries().unwrap()).args(["-o", "app.wasm"]);
            Outcome::of(command.env("RAYON_NUM_THREADS", threads)).unwrap().success().unwrap();
            ["app.wasm", "app.mjs"].map(|file| sandbox.read(file))
        };
        let alone = build("1");
        assert!(build("2") == alone && build("7") == alone, "{name}");
    }
}

#[test]
fn the_text_format_has_readable_names_and_runs() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Shapes.java",
        "public class Shapes {
            record Square(int sideLength) {}
            static Square latest;
            public static void main(String[] arguments) {
                for (int nextSide = 1; nextSide < 4 + arguments.length; nextSide++) {
                    if (latest != null) System.out.println(latest.sideLength());
                    latest = new Square(nextSide);
                }
            }
        }",
    );
    sandbox.succeeds("build Shapes.java -O0 --target wasi --emit wat");
    let text = String::from_utf8(sandbox.read("Shapes.wat")).unwrap();
    for (kind, name) in
        [("func", "Shapes.main"), ("type", "Shapes$Square"), ("field", "sideLength"), ("local", "nextSide")]
    {
        let opening = format!("({kind} $");
        let mut identifiers = text.split(&opening).skip(1).filter_map(|rest| rest.split_whitespace().next());
        assert!(identifiers.any(|identifier| identifier.contains(name)), "no {kind} is named {name}");
    }
    sandbox.write("again.wasm", wat::parse_str(&text).unwrap());
    assert_eq!(sandbox.succeeds("run again.wasm"), "1\n2\n");
}

#[test]
fn the_files_are_written_together_or_not_at_all() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Exits"));
    sandbox.write("app.wasm", "earlier");
    sandbox.write("app.d.mts/in-the-way", "");
    sandbox.fails("build classes -o app.wasm", &["cannot write app.d.mts"]);
    assert_eq!(sandbox.read("app.wasm"), b"earlier");
    assert_eq!(sandbox.names(), ["app.d.mts", "app.wasm", "classes"]);
}

#[cfg(unix)]
#[test]
fn finds_the_jdk_behind_a_stand_in_for_java() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Hello"));
    sandbox.write("shims/java", format!("#!/bin/sh\nexec '{}/bin/java' \"$@\"\n", sandbox.jdk.home.display()));
    std::fs::set_permissions(sandbox.path("shims/java"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut build = sandbox.command(CORTADO);
    build.args(["build", "classes"]).env_remove("JAVA_HOME").env("PATH", sandbox.path("shims"));
    Outcome::of(&mut build).unwrap().success().unwrap();
    assert_eq!(sandbox.node("Hello.mjs").text(), "Hello, world\n");
}

#[test]
fn arguments_can_come_from_a_file() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("my é", &program("size/Hello"));
    sandbox.write("list", "\u{feff}my é\r\n\r\n# The host\r\n--target 'wasi'\r\n");
    sandbox.succeeds("build @list -o @list.wasm");
    assert_eq!(sandbox.names(), ["@list.wasm", "list", "my é"]);
    sandbox.fails("build @gone", &["cannot read gone"]);
    sandbox.add_classes("@list", &own_program("Exits"));
    assert!(sandbox.succeeds("disasm @list").contains(".class public Exits"));
}

#[test]
fn wrong_usage_has_status_2() {
    let sandbox = Sandbox::new();
    for arguments in
        ["build", "build a.jar -O3", "build a.jar --target jvm", "build a.jar -o a.mjs", "why a.jar", "brew"]
    {
        let outcome = sandbox.cortado(arguments);
        assert_eq!((outcome.status, &*outcome.text()), (2, ""), "{arguments}");
    }
}
