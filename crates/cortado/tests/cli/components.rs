//! `--target component`: what a component imports, how it ends, and the commands that take one. The program tests run
//! a sample as components.

use cortado_testkit::{Host, Outcome};
use wasmparser::{Parser, Payload};

use crate::sandbox::{Sandbox, own_program, program};

/// The interfaces that a component imports, sorted and without versions.
fn interfaces(component: &[u8]) -> Vec<String> {
    let mut names = Vec::new();
    for payload in Parser::new(0).parse_all(component) {
        if let Payload::ComponentImportSection(section) = payload.unwrap() {
            names.extend(section.into_iter().map(|import| import.unwrap().name.name));
        }
    }
    let mut names: Vec<_> = names.iter().filter_map(|name| Some(name.split_once('@')?.0.to_owned())).collect();
    names.sort();
    names
}

fn mentions(component: &[u8], name: &str) -> bool {
    component.windows(name.len()).any(|window| window == name.as_bytes())
}

fn build_main(sandbox: &Sandbox, body: &str, flags: &str) -> Vec<u8> {
    sandbox.add_members(&format!("public static void main(String[] args) throws Exception {{ {body} }}"));
    sandbox.succeeds(format!("build A.java --target component {flags}").trim_end());
    sandbox.read("A.wasm")
}

#[test]
fn a_component_is_small_and_imports_only_what_it_reaches() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Hello"));
    sandbox.succeeds("build classes --target component --heap linear");
    let component = sandbox.read("Hello.wasm");
    assert_eq!(interfaces(&component), ["wasi:cli/stderr", "wasi:cli/stdout", "wasi:io/error", "wasi:io/streams"]);
    assert!(component.len() <= 8_000, "{} bytes", component.len());
    assert_eq!(sandbox.succeeds("run Hello.wasm"), "Hello, world\n");
    assert_eq!(sandbox.names(), ["Hello.wasm", "classes"]);
}

#[test]
fn a_handler_leaves_its_world_only_for_what_the_program_asks() {
    let sandbox = Sandbox::new();
    let beyond_proxy = |statement: &str| {
        let address = "new java.net.InetSocketAddress(0)";
        let body = format!("com.sun.net.httpserver.HttpServer.create({address}, 0).start(); {statement}");
        let mut names = interfaces(&build_main(&sandbox, &body, ""));
        let inside = ["wasi:io/", "wasi:clocks/", "wasi:cli/std", "wasi:http/"];
        names.retain(|name| !inside.iter().any(|prefix| name.starts_with(prefix)));
        names
    };
    assert_eq!(beyond_proxy("System.out.println(java.util.Locale.getDefault() + args[0]); System.exit(3);"), [""; 0]);
    assert_eq!(beyond_proxy(r#"System.out.println(System.getenv("A"));"#), ["wasi:cli/environment"]);
}

#[test]
fn the_status_is_kept_and_only_one_above_1_needs_a_new_host() {
    let sandbox = Sandbox::new();
    let in_thread = |code: &str| format!("new Thread(() -> {code}).start();");
    for (body, status, needs_codes) in [
        ("if (args.length > 0) System.exit(0); System.exit(1);".to_owned(), 1, false),
        (in_thread("{ throw new Error(); }") + "throw new Error();", 1, false),
        ("System.exit(args.length + 3);".to_owned(), 3, true),
        (in_thread("Runtime.getRuntime().exit(-1)"), 255, true),
        ("java.util.function.IntConsumer end = Runtime.getRuntime()::halt; end.accept(9);".to_owned(), 9, true),
    ] {
        assert_eq!(mentions(&build_main(&sandbox, &body, ""), "exit-with-code"), needs_codes, "{body}");
        assert_eq!(sandbox.cortado("run A.wasm").status, status, "{body}");
    }
}

#[test]
fn arguments_variables_and_input_arrive() {
    let sandbox = Sandbox::new();
    let body = r#"System.out.println(String.join("|", args) + System.getenv("GREETING"));
        System.in.transferTo(System.out);"#;
    build_main(&sandbox, body, "");
    let (mut command, input) = (sandbox.launch(Host::Wasmtime, "A"), "line\n".repeat(30_000));
    let outcome = Outcome::with_input(command.args(["", "é😀"]).env("GREETING", "a=ß"), input.as_bytes()).unwrap();
    assert_eq!(outcome.success().unwrap().text(), format!("|é😀a=ß\n{input}"));
}

#[test]
fn lists_from_the_host_spare_the_heap_and_leave_memory_flat() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("TakesLists"));
    // Each round passes 2 MiB.
    for (flags, rounds) in [("--heap gc", 60), ("--heap linear", 60), ("--stress-heap", 2)] {
        sandbox.succeeds(&format!("build classes --target component {flags}"));
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_cortado"));
        command.args(["run", "TakesLists.wasm", "--max-heap", "64m", "--dir", ".", "--", &rounds.to_string()]);
        command.envs((0..10).map(|index| (format!("LARGE{index}"), "x€".repeat(25_000))));
        let expected = format!("250000 70000\n{}\n{}\n", rounds * ((1 << 20) + 5), rounds * ((1 << 20) + 3));
        assert_eq!(Outcome::of(&mut command).unwrap().success().unwrap().text(), expected, "{flags}");
    }
}

#[test]
fn an_exception_that_leaves_an_export_is_printed_before_the_trap() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@Export(name = "wasi:cli/run@0.2.12#run") static int run() { throw new IllegalStateException("lost"); }"#,
    );
    for heap in ["gc", "linear"] {
        sandbox.succeeds(&format!("build A.java --target component -g --heap {heap}"));
        let Outcome { status, stderr, .. } = sandbox.cortado("run A.wasm");
        assert_eq!(status, 1);
        assert!(stderr.contains("IllegalStateException: lost\n\tat A.run(A.java:1)\n"), "{stderr}");
        assert!(stderr.contains("unreachable"), "{stderr}");
    }
}

#[test]
fn an_export_that_waits_is_not_starved_by_a_busy_thread() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"static volatile boolean isDone;
        @Export(name = "wasi:cli/run@0.2.12#run") static int run() throws Exception {
            new Thread(() -> { while (!isDone) {} }).start();
            Thread.sleep(20);
            isDone = true;
            System.out.print("woken");
            return 0;
        }"#,
    );
    sandbox.succeeds("build A.java --target component");
    assert_eq!(sandbox.succeeds("run A.wasm --timeout 60"), "woken");
}

#[test]
fn two_methods_may_declare_one_import() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@Import(module = "wasi:clocks/monotonic-clock@0.2.12", name = "now") static native long now();
        public static void main(String[] args) { System.out.println(now() <= System.nanoTime()); }"#,
    );
    sandbox.succeeds("build A.java --target component --emit wat");
    let text = String::from_utf8(sandbox.read("A.wat")).unwrap();
    assert_eq!(text.matches(r#"(import "wasi:clocks/monotonic-clock@0.2.12" "now"#).count(), 1);
    assert_eq!(sandbox.succeeds("run A.wasm"), "true\n");
}

#[test]
fn what_is_not_in_the_world_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.add_members("@Export static int twice(int n) { return 2 * n; }");
    sandbox.fails("build A.java --target component", &["A.twice(I)I", "`twice`", "--wit", "--target wasi"]);
    for (function, mentions) in [
        ("walk", ["A.go()V is exported as `wasi:cli/run@0.2.12#walk`", "not in the component's world"]),
        ("run", ["A.go()V does not fit `wasi:cli/run@0.2.12#run`", "expected `[] -> [I32]`"]),
    ] {
        sandbox.add_members(&format!(r#"@Export(name = "wasi:cli/run@0.2.12#{function}") static void go() {{}}"#));
        sandbox.fails("build A.java --target component", &mentions);
    }
    sandbox.add_members(
        r#"@Import(module = "wasi:random/random@0.2.12", name = "get-random-u64") static native int dice();
        public static void main(String[] args) { System.out.println(dice()); }"#,
    );
    sandbox.fails("build A.java --target component", &["A.dice()I does not fit", "get-random-u64", "[I64]"]);
    sandbox.add_members(
        r#"@Import(module = "env", name = "beep") static native void beep();
        public static void main(String[] args) { beep(); }"#,
    );
    sandbox.fails("build A.java --target component", &["A.beep()V imports `beep` from `env`", "--wit"]);
    sandbox.fails("build A.java --target component --world a:b/c", &["a:b/c", "--wit"]);
    sandbox.fails("build A.java --target wasi --world wasi:cli/command", &["--target component"]);
}

#[test]
fn the_other_commands_and_options_take_a_component() {
    let sandbox = Sandbox::new();
    // The second build replaces the files of the first.
    for _ in 0..2 {
        let component = build_main(&sandbox, "System.out.println(args[1]);", "-g --emit wat");
        assert!(mentions(cortado_wit::component::core_module(&component), "A.wasm.map"));
    }
    for run in ["run A.wasm", "run A.java --target component", "run A.java --target component --heap gc"] {
        let stderr = sandbox.cortado(run).stderr;
        assert!(stderr.ends_with("Index 1 out of bounds for length 0\n\tat A.main(A.java:1)\n"), "{run}: {stderr}");
    }
    let sizes = sandbox.succeeds("size A.java --target component");
    assert!(sizes.contains("(component)") && sizes.contains("cortado.runtime.host"), "{sizes}");
    let steps = sandbox.succeeds("why cortado.runtime.host.ComponentHost.write A.java --target component");
    assert!(steps.contains("Host.write"), "{steps}");
}
