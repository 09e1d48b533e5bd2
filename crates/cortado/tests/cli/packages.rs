//! What `--npm` writes, on the hosts and with the bundlers that are quick to install. `cargo xtask hosts` has the rest.

use std::fs;

use cortado_testkit::{Outcome, chromium, firefox, node, stdout_of, workspace_dir};

use crate::sandbox::{CORTADO, Sandbox, program};

/// Runs the trials of `tests/hosts` that have these names, which are separated by spaces.
fn try_on(names: &str, heap: &str) {
    let sandbox = Sandbox::new();
    let mut driver = sandbox.command(node().unwrap());
    driver
        .envs(chromium().map(|path| ("CORTADO_CHROMIUM", path)))
        .envs(firefox().map(|path| ("CORTADO_FIREFOX", path)));
    driver.arg(workspace_dir().join("tests/hosts/run.mjs")).args([CORTADO, heap]).args(names.split(' '));
    let passed: String = names.split(' ').map(|name| format!("ok {name}\n")).collect();
    assert_eq!(stdout_of(&mut driver).unwrap(), passed);
}

#[test]
fn a_package_works_from_each_bundler_in_chromium() {
    try_on("vite vite-dev vite-node webpack webpack-node esbuild esbuild-node", "gc");
}

#[test]
fn a_package_works_in_firefox() {
    try_on("firefox", "gc");
}

#[test]
fn a_package_works_with_few_globals_and_a_clock_that_stands_still() {
    try_on("node bare-node", "linear");
}

#[test]
fn a_program_without_threads_can_wait_on_a_clock_that_stands_still() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "@Export static boolean pause() {
            long end = System.nanoTime() + 2_000_000;
            java.util.concurrent.locks.LockSupport.parkNanos(2_000_000);
            return System.nanoTime() >= end;
        }",
    );
    sandbox.succeeds("build A.java");
    let freeze = "performance.now = () => 5; Atomics.wait = () => { throw TypeError(); };";
    let call = r#"const { load } = await import("./A.mjs"); console.log((await load()).pause());"#;
    assert_eq!(sandbox.script(&format!("{freeze} {call}")), "true\n");
}

#[test]
fn a_bundle_without_its_module_says_how_to_pass_one() {
    let sandbox = Sandbox::new();
    sandbox.add_members("@Export static int one() { return 1; }");
    sandbox.succeeds("build A.java");
    fs::remove_file(sandbox.path("A.wasm")).unwrap();
    let message = |options| {
        sandbox
            .script(&format!("import {{ load }} from './A.mjs'; load({options}).catch((e) => console.log(e.message))"))
    };
    assert!(message("").contains("pass it as load({ module })"));
    assert!(!message("{ module: 'other.wasm' }").contains("pass it"));
}

/// Parts of a module are compressed, so the test compares two builds as well as searching them.
#[test]
#[cfg(unix)]
fn the_output_holds_no_path_of_the_build_machine() {
    let build = || {
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink(&sandbox.jdk.home, sandbox.path("jdk")).unwrap();
        sandbox.add_jar("library.jar", "", &program("size/Hello"));
        sandbox.write("resources/note.txt", "a note");
        sandbox.add_members(
            r#"@Export static String where() {
                return A.class.getResource("/note.txt") + System.getProperty("java.class.path")
                    + System.getProperty("java.home") + System.getProperty("user.home") + System.getProperty("user.dir");
            }"#,
        );
        let mut cortado = sandbox.command(CORTADO);
        cortado
            .args(["build", "-g", "--emit=wat", "--npm=a", "--no-shared-metadata"])
            .env("HOME", sandbox.path("home"));
        cortado.args(["A.java", "resources", "library.jar"].map(|input| sandbox.path(input)));
        cortado.arg("--jdk").arg(sandbox.path("jdk")).arg("-o").arg(sandbox.path("out/A.wasm"));
        Outcome::of(&mut cortado).unwrap().success().unwrap();
        sandbox
    };
    let (first, second) = (build(), build());
    let folders = [first.path("").components().collect(), first.jdk.home.clone(), workspace_dir().to_owned()];
    let names: Vec<_> = fs::read_dir(first.path("out")).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert!(names.iter().any(|name| name == "A.wasm.map"), "{names:?}");
    for name in names.iter().map(|name| format!("out/{}", name.display())) {
        assert!(first.read(&name) == second.read(&name), "{name} depends on where it was built");
        let text = String::from_utf8_lossy(&first.read(&name)).into_owned();
        for folder in &folders {
            assert!(!text.contains(folder.to_str().unwrap()), "{name} holds {}", folder.display());
        }
    }
}
