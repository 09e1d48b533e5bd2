//! The loader, as a library and as a program.

use cortado_testkit::{Host, Outcome, node, workspace_dir};

use crate::sandbox::{Sandbox, assert_one_error, fixture, own_program};

const GREET: &str = include_str!("wat/greet.wat");

/// Runs a script of the `js` folder, which gets the loader's path as its argument.
fn client(sandbox: &Sandbox, script: &str, loader: &str) -> Outcome {
    let mut command = sandbox.command(node().unwrap());
    Outcome::of(command.arg(fixture(script)).arg(sandbox.path(loader))).unwrap().success().unwrap()
}

#[test]
fn loads_from_every_source_and_never_ends_the_importer() {
    let sandbox = Sandbox::new();
    sandbox.add_module("greet", GREET);
    let outcome = client(&sandbox, "js/sources.mjs", "greet.mjs");
    assert_eq!((&*outcome.text(), &*outcome.stderr), ("é\nend|still here\n", "oops\n"));
}

#[test]
fn works_without_node() {
    let sandbox = Sandbox::new();
    sandbox.add_module("greet", GREET);
    assert_eq!(client(&sandbox, "js/page.mjs", "greet.mjs").text(), "log é, error oops, log end: 41\n");
}

#[test]
fn a_compiled_program_is_a_library() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Exits"));
    sandbox.succeeds("build classes -o exits.wasm");
    assert_eq!(client(&sandbox, "js/exits.mjs", "exits.mjs").text(), "done\n");
}

#[test]
fn finds_a_module_with_an_awkward_name() {
    let sandbox = Sandbox::new();
    sandbox.add_module("a b#%41'é`${x}", GREET);
    assert_eq!(Outcome::of(&mut sandbox.launch(Host::Node, "a b#%41'é`${x}")).unwrap().status, 41);
}

#[test]
#[cfg(unix)]
fn runs_through_a_symbolic_link() {
    let sandbox = Sandbox::new();
    sandbox.add_module("greet", GREET);
    std::fs::create_dir(sandbox.path("bin")).unwrap();
    std::os::unix::fs::symlink("../greet.mjs", sandbox.path("bin/greet")).unwrap();
    // Node 20 lacks `import.meta.main`, and in Bun's workers it is false.
    let loader = String::from_utf8(sandbox.read("greet.mjs")).unwrap();
    for is_main in ["import.meta.main", "undefined", r#"node("worker_threads").isMainThread"#] {
        sandbox.write("greet.mjs", format!("#!/usr/bin/env node\n{}", loader.replace("import.meta.main", is_main)));
        assert_eq!(sandbox.node("bin/greet").status, 41, "with {is_main}");
    }
}

#[test]
fn in_a_bundle_it_runs_nothing() {
    let sandbox = Sandbox::new();
    sandbox.add_module("greet", GREET);
    let server = r#"await load({ module: "greet.wasm" }); setTimeout(() => console.log("serving"), 200);"#;
    sandbox.write("server.mjs", format!(r#"import {{ load }} from "./greet.mjs"; {server}"#));
    let mut vite = sandbox.command(node().unwrap());
    vite.arg(workspace_dir().join("node_modules/vite/bin/vite.js")).args(["build", "--ssr", "server.mjs"]);
    cortado_testkit::stdout_of(&mut vite).unwrap();
    // Some bundlers keep comments.
    sandbox.write("joined.mjs", [sandbox.read("greet.mjs"), server.into()].concat());
    for bundle in ["dist/server.mjs", "joined.mjs"] {
        assert_eq!(sandbox.node(bundle).success().unwrap().text(), "serving\n", "from {bundle}");
    }
}

#[test]
fn an_engine_that_is_too_old_is_told_what_to_do() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Exits"));
    sandbox.succeeds("build classes -o exits.wasm");
    sandbox.write("old.cjs", "delete process.getBuiltinModule;");
    for flag in ["--no-experimental-wasm-exnref", "--require=./old.cjs"] {
        assert_one_error(&sandbox.node(&format!("{flag} exits.mjs")), &["Node 24", "--heap linear"]);
    }
    sandbox.write("exits.wasm", "damaged");
    assert!(!sandbox.node("exits.mjs").stderr.contains("Node 24"));
}

#[test]
fn a_missing_module_is_one_error() {
    let sandbox = Sandbox::new();
    sandbox.add_module("greet", GREET);
    std::fs::remove_file(sandbox.path("greet.wasm")).unwrap();
    assert_one_error(&Outcome::of(&mut sandbox.launch(Host::Node, "greet")).unwrap(), &["greet.wasm"]);
}

#[test]
fn typescript_checks_calls_against_the_declarations() {
    let sandbox = Sandbox::new();
    sandbox.write("app.d.mts", cortado_js::declarations(&[""; 0], &Default::default(), &|_| None));
    sandbox.write(
        "client.mts",
        r#"import { load } from "./app.mjs";
        const library = await load({ module: new Uint8Array(), stdout: (text) => text.trim() });
        const status: number = await library.main(["a"]);
        // @ts-expect-error
        library.main([status]);"#,
    );
    sandbox.type_check("client.mts");
}
