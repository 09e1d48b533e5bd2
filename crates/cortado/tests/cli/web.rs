//! Views of JavaScript objects, promises, callbacks that block, and objects that implement interfaces.

use std::fs;

use cortado_testkit::Jdk;

use crate::sandbox::{Sandbox, fixture};

/// Builds a library of the folder `web` with both heaps, and runs and type-checks its client.
fn check_client(library: &str) -> Sandbox {
    let (source, client) = (format!("{library}.java"), format!("{}.ts", library.to_lowercase()));
    let mut sandbox = Sandbox::new();
    for name in [&source, &client] {
        sandbox.write(name, fs::read(fixture("web").join(name)).unwrap());
    }
    sandbox.write("package.json", r#"{ "type": "module" }"#);
    for (jdk, flag) in Jdk::installed().unwrap().into_iter().cycle().zip(["--stress-heap", "-O2"]) {
        sandbox.jdk = jdk;
        sandbox.succeeds(&format!("build {source} {flag} --deny-missing"));
        assert_eq!(sandbox.node(&client).success().unwrap().text(), "done\n");
    }
    sandbox.type_check(&client);
    sandbox
}

#[test]
fn views_give_objects_their_types_and_promises_need_no_scheduler() {
    check_client("Views").fails("why cortado.runtime.threads.Scheduler Views.java", &["does not reach"]);
}

#[test]
fn a_callback_may_block() {
    check_client("Callbacks");
}

#[test]
fn objects_implement_interfaces() {
    check_client("Objects");
}

#[test]
fn joining_a_promise_brings_the_scheduler() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@cortado.js.JsClass("Promise") static class Promises extends cortado.js.JsValue {
            static native java.util.concurrent.CompletableFuture<String> resolve(String value);
        }
        public static void main(String[] args) { System.out.println(Promises.resolve("kept").join()); }"#,
    );
    sandbox.succeeds("build A.java");
    assert_eq!(sandbox.node("A.mjs").success().unwrap().text(), "kept\n");
}

#[test]
fn a_faulty_view_is_an_error_that_names_it() {
    let cases = [
        ("js", "int count; static native void m();", "V.m()", "cannot have the field count"),
        ("js", "@JsProperty static native void m();", "V.m()", "V.m()V: @JsProperty needs"),
        ("js", "@JsIndex static native int m();", "V.m()", "V.m()I: @JsIndex needs"),
        ("js", r#"@JsMethod("a") @JsProperty static native int m();"#, "V.m()", "only one of"),
        ("js", "@JsConstructor V(int size) {}", "new V(1)", "needs a @JsClass"),
        ("wasi", "static native void m();", "V.m()", "V.m()V: a view needs a JavaScript host"),
    ];
    // One run of javac for all.
    let sandbox = Sandbox::new();
    sandbox.succeeds("api");
    let mut javac = sandbox.command(sandbox.jdk.tool("javac").get_program());
    for (index, (_, members, call, _)) in cases.iter().enumerate() {
        let main = format!("class A {{ public static void main(String[] args) {{ {call}; }} }}");
        let source = format!("package p{index}; import cortado.js.*; class V extends JsValue {{ {members} }} {main}");
        sandbox.write(&format!("p{index}/A.java"), source);
        javac.arg(format!("p{index}/A.java"));
    }
    cortado_testkit::stdout_of(javac.args(["-cp", "cortado-api.jar"])).unwrap();
    for (index, (target, _, _, problem)) in cases.into_iter().enumerate() {
        sandbox.fails(&format!("build p{index}/A.class p{index}/V.class --target {target}"), &[problem]);
    }
}
