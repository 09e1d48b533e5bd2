//! Java as a library: exports, imports, replacements, and their declarations.

use std::fs;

use cortado_testkit::{Host, Jdk, Outcome, maven};

use crate::sandbox::{Sandbox, fixture};

const COMMONMARK: &str = "org.commonmark:commonmark:0.33.0";

#[test]
fn a_typescript_client_uses_every_kind_of_value() {
    for (jdk, level) in Jdk::installed().unwrap().into_iter().cycle().zip(["-O2", "-O0", "--stress-heap"]) {
        let sandbox = Sandbox::on(jdk);
        sandbox.add_fixture("Values.java");
        sandbox.add_fixture("values.ts");
        sandbox.succeeds(&format!("build Values.java {level} -o values.wasm --npm values"));
        sandbox.type_check("values.ts");
        assert_eq!(sandbox.script(r#"import "./values.ts";"#), "done\n");
    }
}

#[test]
fn bad_callbacks_and_engine_errors_give_no_wrong_results() {
    let sandbox = Sandbox::new();
    sandbox.add_fixture("Failures.java");
    sandbox.write("failures.mjs", fs::read(fixture("js/failures.mjs")).unwrap());
    for heap in ["gc", "linear"] {
        sandbox.succeeds(&format!("build Failures.java --heap {heap}"));
        assert_eq!(sandbox.node("failures.mjs ./Failures.mjs").success().unwrap().text(), "done\n");
    }
}

#[test]
fn the_annotations_work_under_jwebassemblys_names() {
    let sandbox = Sandbox::new();
    sandbox.add_fixture("Overlays.java");
    sandbox.succeeds("build Overlays.java -o A.wasm");
    assert_eq!(sandbox.evaluate("lib.report(true)"), "101 -105 101 202 42 7 4 A 12 kept 2 1");
    assert_eq!(sandbox.evaluate("lib.called()"), "51");
    let failure = sandbox.evaluate("await Promise.try(lib.main).catch((error) => error.name)");
    assert_eq!(failure, "java.lang.ClassCastException");
}

#[test]
fn one_small_export_is_a_small_module_for_both_targets() {
    let sandbox = Sandbox::new();
    sandbox.add_members("@Export static int add(int a, int b) { return a + b; }");
    for target in ["wasi", "js"] {
        sandbox.succeeds(&format!("build A.java --target {target}"));
        let size = sandbox.read("A.wasm").len();
        assert!(size <= 300, "{size} bytes for {target}");
    }
    assert_eq!(sandbox.evaluate("[lib.add(2, 3), Object.keys(lib)]"), "5,add");
    sandbox.fails("run A.java", &["no main class"]);
}

#[test]
fn a_number_goes_to_an_overload_that_takes_it_as_it_is() {
    let sandbox = Sandbox::new();
    let calls = [
        ("Character", "Number", "65", 2),
        ("char", "String", "65", 1),
        ("float", "long", "2 ** 53 - 1", 2),
        ("float", "long", "3", 1),
        ("float", "String", "0.1", 1),
        ("Long", "Object", "1", 2),
        ("long", "Object", "1n", 1),
        ("Long[]", "Object[]", "[1]", 2),
        ("int n, long", "double n, double", "1, 1", 2),
        ("char...", "long...", "65, 66", 2),
    ];
    let (mut members, mut expressions) = (String::new(), Vec::new());
    for (index, (first, second, args, _)) in calls.iter().enumerate() {
        members += &format!("@Export static int f{index}({first} it) {{ return 1; }}\n");
        members += &format!("@Export static int f{index}({second} it) {{ return 2; }}\n");
        expressions.push(format!("lib.f{index}({args})"));
    }
    sandbox.add_members(&members);
    sandbox.succeeds("build A.java");
    assert_eq!(sandbox.evaluate(&format!("[{}]", expressions.join(","))), calls.map(|it| it.3.to_string()).join(","));
}

#[test]
fn a_constant_that_is_a_bare_handle_is_exported_only_if_java_takes_it() {
    let sandbox = Sandbox::new();
    let class = |method: &str| {
        let constant = "public static final java.util.regex.Pattern WORD = Words.WORD;";
        let words =
            r#"class Words { static final java.util.regex.Pattern WORD = java.util.regex.Pattern.compile("a+"); }"#;
        sandbox.write("A.java", format!("@cortado.annotation.Export public class A {{ {constant} {method} }} {words}"));
        sandbox.succeeds("build A.java");
    };
    class("");
    assert_eq!(sandbox.evaluate("'WORD' in lib.A"), "false");
    assert!(sandbox.read("A.wasm").len() <= 300);
    class("public static String source(java.util.regex.Pattern it) { return it.pattern(); }");
    assert_eq!(sandbox.evaluate("lib.A.source(lib.A.WORD)"), "a+");
}

#[test]
fn a_program_with_imports_runs_from_the_command_line() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@Import(module = "console") static native void log(String text);
        @Import(module = "console") static native void log(int number);
        public static void main(String[] args) { log(args[0]); System.out.println("b"); log(3); }"#,
    );
    sandbox.succeeds("build A.java");
    assert_eq!(Outcome::of(sandbox.launch(Host::Node, "A").arg("a")).unwrap().text(), "a\nb\n3\n");
}

#[test]
fn an_inline_import_sees_globals_that_are_named_like_parts_of_the_loader() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@Import(js = "() => api + load + fs") static native int sum();
        @Export static int run() { return sum(); }"#,
    );
    sandbox.succeeds("build A.java");
    assert_eq!(sandbox.evaluate("(Object.assign(globalThis, { api: 1, load: 2, fs: 4 }), lib.run())"), "7");
}

#[test]
fn an_import_may_call_the_only_export() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"static int count;
        @Import(js = "() => again()") static native void callBack();
        @Export static int run(boolean isNested) {
            if (isNested) return count += 10;
            count = 1;
            callBack();
            return count;
        }"#,
    );
    sandbox.succeeds("build A.java");
    assert_eq!(sandbox.evaluate("(globalThis.again = () => lib.run(true), lib.run(false))"), "11");
}

#[test]
fn a_wasi_module_without_main_is_a_reactor() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@Import(module = "env") static native long scale(long value, boolean flag);
        static long total = scale(1, false);
        @Export static long add(byte step) { System.out.println("adding"); return total += scale(step, true); }"#,
    );
    sandbox.succeeds("build A.java --target wasi");
    let printed = sandbox.script(
        r#"import { readFileSync } from "node:fs";
        import { WASI } from "node:wasi";
        const wasi = new WASI({ version: "preview1" });
        const imports = { ...wasi.getImportObject(), env: { scale: (value, flag) => value * (flag ? 10n : 1000n) } };
        const { instance } = await WebAssembly.instantiate(readFileSync("A.wasm"), imports);
        wasi.initialize(instance);
        console.log(Object.keys(instance.exports).sort().join(), instance.exports.add(258));"#,
    );
    assert_eq!(printed, "adding\n_initialize,add,memory 1020n\n");
}

#[test]
fn classes_of_an_unmodified_jar_make_an_npm_package() {
    let sandbox = Sandbox::new();
    sandbox.write("commonmark.jar", fs::read(maven::artifact(COMMONMARK).unwrap()).unwrap());
    let classes =
        ["parser.Parser", "parser.Parser.Builder", "renderer.html.HtmlRenderer", "renderer.html.HtmlRenderer$Builder"];
    let exports = classes.map(|class| format!("--export org.commonmark.{class}")).join(" ");
    sandbox.succeeds(&format!("build commonmark.jar {exports} -o node_modules/markdown/md.wasm --npm markdown"));
    sandbox.write(
        "client.mts",
        r#"import { load } from "markdown";
        const { Parser, HtmlRenderer, Parser$Builder } = await load();
        const parser = new Parser$Builder().build();
        const renderer = HtmlRenderer.builder().escapeHtml(true)!.build();
        console.log(renderer.render(parser.parse("*é* <b>")), parser instanceof Parser);"#,
    );
    sandbox.type_check("client.mts");
    assert_eq!(sandbox.script(r#"import "./client.mts";"#), "<p><em>é</em> &lt;b&gt;</p>\n true\n");
    sandbox.fails("build commonmark.jar --export org.commonmark.Nothing", &["--export org.commonmark.Nothing"]);
    assert_eq!(sandbox.cortado("build commonmark.jar --npm Upper").status, 2);
}

#[test]
fn a_package_file_that_the_user_wrote_is_never_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("A.java", "class A { @cortado.annotation.Export static int one() { return 1; } }");
    let project = r#"{ "name": "shop", "dependencies": {} }"#;
    sandbox.write("package.json", project);
    sandbox.fails("build A.java --npm shop", &["package.json", "-o"]);
    assert_eq!(sandbox.names(), ["A.java", "package.json"]);
    assert_eq!(sandbox.read("package.json"), project.as_bytes());

    sandbox.succeeds("build A.java --npm first -o out/first.wasm");
    sandbox.succeeds("build A.java --npm second -o out/second.wasm");
    let written = String::from_utf8(sandbox.read("out/package.json")).unwrap();
    assert!(written.contains("./second.mjs") && !written.contains("first"), "{written}");

    let edited = format!("\u{feff}{}", written.replace("0.0.0", "1.2.3"));
    sandbox.write("out/package.json", &edited);
    sandbox.succeeds("build A.java --npm second -o out/second.wasm");
    sandbox.fails("build A.java --npm third -o out/second.wasm", &["package.json", "third"]);
    assert_eq!(sandbox.read("out/package.json"), edited.as_bytes());
}

#[test]
fn the_api_jar_serves_another_build_tool() {
    let sandbox = Sandbox::new();
    sandbox.add_members("@Export static cortado.js.JsValue same(cortado.js.JsValue value) { return value; }");
    sandbox.succeeds("api");
    let mut javac = sandbox.command(sandbox.jdk.tool("javac").get_program());
    cortado_testkit::stdout_of(javac.args(["-Xlint:all", "-Werror", "-cp", "cortado-api.jar", "-d", "out", "A.java"]))
        .unwrap();
    sandbox.succeeds("build out cortado-api.jar -o A.wasm");
    assert_eq!(sandbox.evaluate("lib.same(lib) === lib"), "true");
}

#[test]
fn awkward_names_stay_text() {
    let names =
        ["a\"b'c`${d}", "back\\slash\\", "</script>", "class", "new", "__proto__", "memory", "is#0", "a\n*/", "é"];
    let literals = names.map(|name| serde_json::to_string(name).unwrap());
    let members = literals.iter().enumerate().map(|(index, name)| {
        format!(
            "@Import(module = {name}, name = {name}) static native int in{index}();
            @Export(name = {name}) static int out{index}(int function) {{ return in{index}() + function; }}"
        )
    });
    let sandbox = Sandbox::new();
    let class = r#"@Export(name = "Promise") public static class B { public int constructor() { return 1; } }"#;
    sandbox.add_members(&(members.collect::<String>() + class));
    sandbox.succeeds("build A.java");
    sandbox.type_check("A.d.mts");
    assert!(!String::from_utf8(sandbox.read("A.mjs")).unwrap().contains("</script>"));
    let printed = sandbox.script(&format!(
        r#"import {{ load }} from "./A.mjs";
        const names = [{}];
        const imports = Object.fromEntries(names.map((name, i) => [name, {{ [name]: () => i }}]));
        const lib = await load({{ imports }});
        console.log(names.map((name) => lib[name](10)).join(), new lib.Promise().constructor());"#,
        literals.join(",")
    ));
    assert_eq!(printed, "10,11,12,13,14,15,16,17,18,19 1\n");
}

#[test]
fn a_bad_annotation_is_an_error_that_names_the_method() {
    let cases = [
        ("js", "@Export void m() {}", "needs a static method"),
        ("js", "@Import native void m();", "needs a static method"),
        ("js", r#"@Import(js = "(a) => f(a") static native void m();"#, "`js` has a syntax error"),
        ("js", r#"@Import(js = "() => await f()") static native void m();"#, "outside an `async` function"),
        ("js", r#"@Export static void m() {} @Export(name = "m") static void n() {}"#, "also that of A.n()V"),
        ("js", r#"@Export(name = "then") static void m() {}"#, "reserved"),
        ("js", r#"@Replace("java/lang/Math.nothing()V") static void m() {}"#, "matches nothing"),
        ("js", r#"@Replace("no/Such.m()V") static void m() {}"#, "matches nothing"),
        ("js", r#"@Replace("nonsense") static void m() {}"#, "a method like"),
        ("js", r#"@Replace("java/lang/String.length()I") static void m() {}"#, "(Ljava/lang/String;)I"),
        ("js", r#"@WasmTextCode("i32.frob") static native void m();"#, "not valid Wasm text"),
        ("js", r#"@WasmTextCode("i32.const 1") static native void m();"#, "type mismatch"),
        ("js", r#"@WasmTextCode("call 0") static native void m();"#, "cannot call"),
        ("js", r#"@WasmTextCode(") (func") static native void m();"#, "one function"),
        ("wasi", "@Export static void m(String text) {}", "not java.lang.String"),
        ("wasi", "@Import static native int[] m(); @Export static void n() { m(); }", "only primitive types"),
        ("wasi", r#"@Export(name = "memory") static void m() {}"#, "reserved"),
    ];
    // One run of javac for all.
    let sandbox = Sandbox::new();
    sandbox.succeeds("api");
    let mut javac = sandbox.command(sandbox.jdk.tool("javac").get_program());
    for (index, (_, members, _)) in cases.iter().enumerate() {
        let source = format!("package p{index}; import cortado.annotation.*; class A {{ {members} }}");
        sandbox.write(&format!("p{index}/A.java"), source);
        javac.arg(format!("p{index}/A.java"));
    }
    cortado_testkit::stdout_of(javac.args(["-cp", "cortado-api.jar"])).unwrap();
    for (index, (target, _, problem)) in cases.into_iter().enumerate() {
        let problem = problem.replace("A.n", &format!("p{index}.A.n"));
        sandbox.fails(&format!("build p{index}/A.class --target {target}"), &["A.m(", &problem]);
    }
}
