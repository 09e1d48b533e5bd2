//! Stack traces, and the messages that come from the same table.

use std::fs;

use cortado_testkit::{Host, Outcome, node, stdout_of};

use crate::sandbox::{Sandbox, fixture, own_program, program};

/// Builds a program of the `java` folder into `classes`, and runs it on HotSpot.
fn on_hotspot(sandbox: &Sandbox, name: &str) -> Outcome {
    sandbox.add_classes("classes", &own_program(name));
    let mut java = sandbox.jdk.tool("java");
    Outcome::of(java.args(["-XX:-OmitStackTraceInFastThrow", "-cp"]).arg(sandbox.path("classes")).arg(name)).unwrap()
}

fn build_and_run(sandbox: &Sandbox, host: Host, name: &str, flags: &str) -> Outcome {
    sandbox.succeeds(format!("build classes --target {} {flags}", host.target()).trim_end());
    Outcome::of(&mut sandbox.launch(host, name)).unwrap()
}

/// The exceptions, with the application's frames.
fn frames(outcome: &Outcome) -> Vec<&str> {
    assert_eq!(outcome.status, 1, "{}", outcome.stderr);
    let lines = outcome.stderr.lines().skip_while(|line| !line.contains("java.lang."));
    lines.filter(|line| !line.contains("\tat java.base/")).collect()
}

#[test]
fn exceptions_have_the_frames_of_hotspot_with_no_flag() {
    let sandbox = Sandbox::new();
    let hotspot = on_hotspot(&sandbox, "Frames");
    assert!(frames(&hotspot).contains(&"\tat Frames.divide(Frames.java:25)"));
    for flags in ["", "-Os", "-O0", "--heap linear"] {
        let outcome = build_and_run(&sandbox, Host::Node, "Frames", flags);
        assert_eq!(frames(&outcome), frames(&hotspot), "with {flags}");
        assert!(outcome.stderr.contains("\tat java.base/java.lang.Integer.parseInt(Integer.java:"));
    }
    for heap in ["gc", "linear"] {
        assert_eq!(frames(&sandbox.cortado(&format!("run classes --heap {heap}"))), frames(&hotspot));
    }
}

#[test]
fn an_npm_package_has_its_trace_table() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Frames"));
    sandbox.succeeds("build classes --npm app -o node_modules/app/app.wasm");
    let printed = sandbox.script(
        r#"import { load } from "app";
        import traces from "app/app.traces.json" with { type: "json" };
        for (const options of [{}, { traces }]) {
            let said = "";
            await (await load({ ...options, stdout() {}, stderr: (text) => (said += text) })).main();
            console.log(said.includes("at Frames.divide(Frames.java:25)"));
        }"#,
    );
    assert_eq!(printed, "true\ntrue\n");
}

#[test]
fn with_g_they_need_nothing_of_the_host() {
    let sandbox = Sandbox::new();
    let hotspot = on_hotspot(&sandbox, "Frames");
    for (host, heap) in Host::ALL.into_iter().flat_map(|host| [(host, "gc"), (host, "linear")]) {
        let outcome = build_and_run(&sandbox, host, "Frames", &format!("-g --heap {heap}"));
        assert_eq!(frames(&outcome), frames(&hotspot), "on {host}");
    }
    assert!(!sandbox.path("Frames.traces.json").exists());
}

#[test]
fn frames_stay_right_in_code_that_the_engine_has_optimised() {
    let sandbox = Sandbox::new();
    let hotspot = on_hotspot(&sandbox, "HotFrames");
    for flags in ["-O2", "-Os", "-O0"] {
        assert_eq!(build_and_run(&sandbox, Host::Node, "HotFrames", flags).text(), hotspot.text(), "with {flags}");
        assert_eq!(sandbox.node("--no-liftoff HotFrames.mjs").text(), hotspot.text(), "with {flags}");
    }
    // A WASI module records all frames if the program's own code reads them.
    assert_eq!(build_and_run(&sandbox, Host::Wasmtime, "HotFrames", "").text(), hotspot.text());
}

#[test]
fn a_program_that_reads_no_trace_reports_an_uncaught_exception_as_hotspot_does() {
    let sandbox = Sandbox::new();
    let hotspot = on_hotspot(&sandbox, "Tangled");
    assert!(hotspot.stderr.contains("\t\t... 2 more\n"), "{}", hotspot.stderr);
    for flags in ["", "--heap linear"] {
        assert_eq!(build_and_run(&sandbox, Host::Node, "Tangled", flags).stderr, hotspot.stderr);
    }
    let bare: Vec<&str> =
        hotspot.stderr.lines().filter(|line| !line.contains("\tat ") && !line.contains("...")).collect();
    assert!(build_and_run(&sandbox, Host::Node, "Tangled", "--no-traces").stderr.lines().eq(bare));
}

#[test]
fn a_null_pointer_has_the_message_of_hotspot() {
    let sandbox = Sandbox::new();
    let expected = on_hotspot(&sandbox, "NullMessages").text();
    assert!(expected.contains(r#"because "node.next" is null"#), "{expected}");
    for (host, flags) in [(Host::Node, ""), (Host::Node, "--heap linear"), (Host::Wasmtime, "-g")] {
        assert_eq!(build_and_run(&sandbox, host, "NullMessages", flags).text(), expected, "with {flags}");
    }

    let mut javac = sandbox.jdk.tool("javac");
    stdout_of(javac.args(["-g:none", "-d"]).arg(sandbox.path("classes")).arg(fixture("java/NullMessages.java")))
        .unwrap();
    let expected = Outcome::of(sandbox.jdk.tool("java").arg("-cp").arg(sandbox.path("classes")).arg("NullMessages"));
    assert_eq!(sandbox.succeeds("run classes"), expected.unwrap().text());
}

#[test]
fn names_beyond_latin_1_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "static int 長さ(String 名前) { return 名前.length(); } public static void main(String[] a) { 長さ(null); }",
    );
    sandbox.succeeds("build A.java");
    let stderr = sandbox.node("A.mjs").stderr;
    assert!(stderr.contains("because \"名前\" is null\n\tat A.長さ(A.java:1)\n"), "{stderr}");
}

#[test]
fn an_error_in_javascript_has_the_java_frames() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "@Export static int divide(int a) { return 1 / a; }
         @Export static void call(Runnable callback) { callback.run(); }",
    );
    let divide = "java.lang.ArithmeticException: / by zero\n    at A.divide(A.java:1)";
    for flags in ["-O2", "--heap linear", "-g"] {
        sandbox.succeeds(&format!("build A.java {flags}"));
        assert_eq!(sandbox.evaluate("await Promise.try(lib.divide, 0).catch((error) => error.stack)"), divide);
    }
    sandbox.succeeds("build A.java");
    let nested = sandbox.evaluate("await Promise.try(lib.call, () => lib.divide(0)).catch((error) => error.stack)");
    assert_eq!(nested, format!("{divide}\n    at A.call(A.java:2)"));
}

#[test]
fn the_loader_takes_the_table_from_anywhere_and_never_uses_a_wrong_one() {
    let sandbox = Sandbox::new();
    sandbox.add_members("\n@Export static int divide(int a) { return 1 / a; }");
    sandbox.succeeds("build A.java -o other.wasm");
    sandbox.add_members("@Export static int divide(int a) { return 1 / a; }");
    sandbox.succeeds("build A.java");
    let mut script = sandbox.command(node().unwrap());
    stdout_of(script.arg(fixture("js/trace_tables.mjs")).arg(sandbox.path("A.mjs"))).unwrap();
}

#[test]
fn a_file_of_the_user_is_not_replaced_by_the_table() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Tally"));
    sandbox.write("Tally.traces.json", "{}");
    sandbox.fails("build classes", &["Tally.traces.json was not written by cortado"]);
    fs::remove_file(sandbox.path("Tally.traces.json")).unwrap();
    for _ in 0..2 {
        sandbox.succeeds("build classes");
    }
}

#[test]
fn callers_are_known_where_the_engine_gives_no_offsets() {
    let sandbox = Sandbox::new();
    let callers = program("platform/CallerNamedLoggers");
    sandbox.add_classes("classes", &callers);
    sandbox.succeeds("build classes -o A.wasm");
    fs::remove_file(sandbox.path("A.traces.json")).unwrap();
    // With the limit frozen at zero, a stack has as few offsets as it has on JavaScriptCore.
    let freeze = r#"Object.defineProperty(Error, "stackTraceLimit", { value: 0, writable: false });"#;
    sandbox.write("script.mjs", format!(r#"import {{ load }} from "./A.mjs"; {freeze} await (await load()).main();"#));
    callers.expected(&sandbox.jdk).unwrap().check(&sandbox.node("script.mjs")).unwrap();
}

#[test]
fn a_burst_of_exceptions_that_nothing_reads_captures_few_stacks() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "@Export static int count(String text) {
             int failures = 0;
             for (int i = 0; i < 50_000; i++) try { Integer.parseInt(text); } catch (RuntimeException e) { failures++; }
             return failures / (text.length() - 1);
         }",
    );
    sandbox.succeeds("build A.java");
    let script = r#"import { load } from "./A.mjs";
        const lib = await load();
        let limit = Error.stackTraceLimit, captures = 0;
        Object.defineProperty(Error, "stackTraceLimit", { get: () => limit, set: (it) => (captures += it > limit) });
        const start = Date.now();
        console.log(lib.count("xx"), captures > 0 && captures <= 5001 + Date.now() - start);"#;
    assert_eq!(sandbox.script(script), "50000 true\n");
    let stack = sandbox.evaluate("await Promise.try(lib.count, 'x').catch((error) => error.stack)");
    assert!(stack.ends_with("/ by zero\n    at A.count(A.java:4)"), "{stack}");
}

#[test]
fn a_thread_that_runs_inside_a_blocked_export_has_only_its_own_frames() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "static String names = \"\";
         static void note(StackTraceElement[] frames) { for (var frame : frames) names += frame.getMethodName() + ' '; }
         static void inner() { Thread.yield(); throw new IllegalStateException(); }
         static void outer() {
             try { inner(); } catch (RuntimeException e) { note(e.getStackTrace()); note(new Error().getStackTrace()); }
         }
         @Export static String join() throws Exception {
             Thread thread = new Thread(A::outer); thread.start(); thread.join(); return names;
         }",
    );
    for flags in ["-O2", "-g"] {
        sandbox.succeeds(&format!("build A.java {flags}"));
        assert_eq!(sandbox.evaluate("lib.join()"), "inner outer run outer run ", "with {flags}");
    }
}

#[test]
fn callers_are_still_known_after_many_calls_from_javascript() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "static String caller() { return new Throwable().getStackTrace()[1].getMethodName(); }
         @Export static String inner() { return caller(); }
         static String middle(Runnable callback) { callback.run(); return new Error().getStackTrace()[1].getMethodName(); }
         @Export static String outer(Runnable callback) { return middle(callback); }",
    );
    sandbox.succeeds("build A.java -O0");
    // The shadow stack wraps around on the way.
    let answers = "[...new Set(Array.from({ length: 200_000 }, () => lib.inner())), lib.outer(() => lib.inner())]";
    assert_eq!(sandbox.evaluate(answers), "inner,outer");
}
