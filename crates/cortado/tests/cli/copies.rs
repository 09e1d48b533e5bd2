//! `--copy-values`, patterns of exports, and what the declarations say beyond types.

use std::fs;

use cortado_testkit::Jdk;

use crate::sandbox::{Sandbox, fixture};

const CRON_UTILS: &str = "com.cronutils:cron-utils:9.2.1";

fn sandbox_with(jdk: Jdk, files: &[&str]) -> Sandbox {
    let sandbox = Sandbox::on(jdk);
    sandbox.write("package.json", r#"{ "type": "module" }"#);
    files.iter().for_each(|name| sandbox.write(name, fs::read(fixture("copies").join(name)).unwrap()));
    sandbox
}

fn text_of(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn every_mapping_works_both_ways_on_both_heaps() {
    for (jdk, heap) in Jdk::installed().unwrap().into_iter().cycle().zip(["gc", "linear"]) {
        let sandbox = sandbox_with(jdk, &["Copies.java", "copies.ts", "generated.mjs"]);
        sandbox.succeeds(&format!("build Copies.java --copy-values --heap {heap} -o copies.wasm"));
        sandbox.type_check("copies.ts");
        assert_eq!(sandbox.script(r#"import "./copies.ts";"#), "done\n");
        assert_eq!(sandbox.node("generated.mjs ./copies.mjs 300").success().unwrap().text(), "done\n");
    }
}

#[test]
fn members_reach_javascript_without_the_flag() {
    for options in ["-O2", "--stress-heap"] {
        let sandbox = sandbox_with(Jdk::newest().unwrap(), &["Members.java", "members.ts"]);
        let stderr =
            sandbox.cortado(&format!("build Members.java {options} -o members.wasm")).success().unwrap().stderr;
        assert!(stderr.contains("without methods for Members$Point\n") && stderr.contains("--copy-values"), "{stderr}");
        sandbox.type_check("members.ts");
        assert_eq!(sandbox.script(r#"import "./members.ts";"#), "done\n");
        let declarations = text_of(&sandbox, "members.d.mts");
        for expected in [
            "/**\n * Counts <b>things</b>, like {@code a < b}.\n *\n * @since 1\n */\nexport interface Tally ",
            "/** The most that it counts. */\n    readonly LIMIT: bigint;",
            "/** Gives the count, as in `*\\/`. */\n  count(): bigint;",
            "/** @deprecated */\n  size(): number;",
        ] {
            assert!(declarations.contains(expected), "{expected} is not in {declarations}");
        }
    }
}

#[test]
fn one_command_makes_a_package_of_an_unmodified_library() {
    let sandbox = sandbox_with(Jdk::newest().unwrap(), &["schedule.ts"]);
    let exports = "--export com.cronutils.parser.CronParser --export com.cronutils.model.*.*Builder \
        --export com.cronutils.model.time.ExecutionTime";
    sandbox.succeeds(&format!("build {CRON_UTILS} --copy-values {exports} --npm cron -o node_modules/cron/cron.wasm"));
    sandbox.type_check("schedule.ts");
    assert_eq!(sandbox.script(r#"import "./schedule.ts";"#), "done\n");
}

#[test]
fn a_pattern_exports_the_public_classes_that_it_matches() {
    let sandbox = Sandbox::new();
    let one = "public static int one() { return 1; }";
    let nested = "public static class Part {} protected static class Kept {}";
    sandbox
        .write("src/a/Item.java", format!("package a; /** Of a. */ public class Item {{ {nested} }} class Own {{}}"));
    sandbox.write("src/a/b/Item.java", format!("package a.b; public class Item {{ {one} }}"));
    let mut javac = sandbox.command(sandbox.jdk.tool("javac").get_program());
    cortado_testkit::stdout_of(javac.args(["-d", "out", "src/a/Item.java", "src/a/b/Item.java"])).unwrap();
    for (pattern, names) in [("a.*", "Item,Part"), ("a.Item.*", "Part"), ("a.**", "Part,a_Item,a_b_Item")] {
        sandbox.succeeds(&format!("build out --export {pattern} --sources src -o A.wasm"));
        assert_eq!(sandbox.evaluate("Object.keys(lib).sort()"), names);
    }
    assert!(text_of(&sandbox, "A.d.mts").contains("/** Of a. */"));
    sandbox.succeeds("build out --export a.** --target wasi -o A.wasm");
    sandbox.fails("build out --export b.*", &["--export b.*", "no public class"]);
    sandbox.fails("build out --export a.* --sources absent", &["--sources absent"]);
}

#[test]
fn an_enum_keeps_its_names_when_its_fields_are_out_of_order() {
    let sandbox = Sandbox::new();
    let members = "public enum Light { STOP, WALK } public static Light stop() { return Light.STOP; }";
    sandbox.write("A.java", format!("public class A {{ {members} }}"));
    let mut javac = sandbox.command(sandbox.jdk.tool("javac").get_program());
    cortado_testkit::stdout_of(javac.args(["-d", "out", "A.java"])).unwrap();
    // Each constant's entry is its flags, name, descriptor and an empty list of attributes (JVMS 4.5).
    let mut class = sandbox.read("out/A$Light.class");
    let are_constants = |it: &[u8]| it[..2] == [0x40, 0x19] && it[8..10] == it[..2] && it[12..] == it[4..8];
    let start = class.windows(16).position(are_constants).unwrap();
    class[start..start + 16].rotate_left(8);
    sandbox.write("out/A$Light.class", class);
    sandbox.succeeds("build out --copy-values --export A -o A.wasm");
    assert_eq!(sandbox.evaluate("[lib.A.stop(), lib.Light.values()]"), "STOP,STOP,WALK");
}

#[test]
fn a_generic_record_that_only_its_arguments_let_be_copied_gives_no_warning() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public record Rule<T>(T then) { public T get() { return then; } }
        @Export static Rule<String> rule() { return new Rule<>("a"); }"#,
    );
    let stderr = sandbox.cortado("build A.java --copy-values").success().unwrap().stderr;
    assert!(!stderr.contains("warning"), "{stderr}");
    assert_eq!(sandbox.evaluate("lib.Rule.get(lib.rule())"), "a");
}

#[test]
fn a_type_that_cannot_be_copied_is_an_error_that_names_the_method() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "A.java",
        "import java.util.*;
        public class A {
            public sealed interface Tagged { record Item(int kind) implements Tagged {} }
            public sealed interface Twice { record Item() implements Twice {} }
            public record Item() implements Twice {}
            public record Rule(Runnable then) {}
            public static class Nested { public static List<Optional<OptionalInt>> m() { return null; } }
            public static class Kind { public static void m(Tagged value) {} }
            public static class Name { public static void m(Twice value) {} }
            public static class Then { public static Rule m() { return null; } }
        }",
    );
    let mut javac = sandbox.command(sandbox.jdk.tool("javac").get_program());
    cortado_testkit::stdout_of(javac.args(["-d", "out", "A.java"])).unwrap();
    for (class, problem) in
        [("Nested", "nested Optional"), ("Kind", "`kind` of A$Tagged$Item"), ("Name", "\"Item\""), ("Then", "`then`")]
    {
        sandbox.fails(&format!("build out --copy-values --export A.{class}"), &[&format!("A${class}.m("), problem]);
    }
    // The user may not need what a pattern matches.
    let stderr = sandbox.cortado("build out --copy-values --export A.Nest* -o A.wasm").success().unwrap().stderr;
    assert!(stderr.contains("nested Optional") && stderr.contains("crosses as a handle"), "{stderr}");
}
