//! What a program can reach of its host, and how it is told of what it cannot.

use cortado_testkit::{Host, Outcome, node, stdout_of};

use crate::sandbox::{Sandbox, fixture, own_program, program};

#[test]
fn run_opens_only_the_given_folders_and_a_temporary_one() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("CopiesFiles"));
    sandbox.succeeds("build classes -o copy.wasm --target wasi");
    sandbox.write("data/in", "text");
    sandbox.write("beside", "not given");
    assert_eq!(sandbox.succeeds("run copy.wasm --dir data -- data/in data/out"), "copied\n");
    assert_eq!(sandbox.read("data/out"), b"text");
    for source in ["beside", "data/../beside"] {
        let text = sandbox.succeeds(&format!("run copy.wasm --dir data -- {source} data/out"));
        assert!(text.starts_with(&format!("java.io.FileNotFoundException: {source} (")), "{text}");
    }
    let text = sandbox.succeeds("run copy.wasm -- /data/in out");
    assert_eq!(text, "java.io.FileNotFoundException: /data/in (Not under a folder that --dir names)\n");

    assert_eq!(sandbox.succeeds("run copy.wasm --dir data -- data/in /tmp/cortado-copy"), "copied\n");
    let text = sandbox.succeeds("run copy.wasm --dir data -- /tmp/cortado-copy data/out");
    assert_eq!(text, "java.io.FileNotFoundException: /tmp/cortado-copy (No such file or directory)\n");
}

#[test]
fn files_in_memory_are_shared_with_the_page() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("CopiesFiles"));
    sandbox.succeeds("build classes -o copy.wasm");
    let mut command = sandbox.command(node().unwrap());
    let text = stdout_of(command.arg(fixture("js/shared_files.mjs")).arg(sandbox.path("copy.mjs"))).unwrap();
    assert_eq!(text, "copied\n/a/in=given /a/out=given\nrelative is not a plain absolute path\n");
}

#[test]
fn files_in_memory_behave_as_on_a_disk() {
    for name in ["platform/FileOperations", "platform/PathsAndChannels", "platform/MappingsAndPermissions"] {
        let (sandbox, program) = (Sandbox::new(), program(name));
        let expected = stdout_of(program.java(&sandbox.jdk).unwrap().arg("no links").current_dir(sandbox.path("")));
        sandbox.add_classes("classes", &program);
        sandbox.succeeds("build classes -o app.wasm");
        let mut command = sandbox.command(node().unwrap());
        command.arg(fixture("js/no_disk.mjs")).arg(sandbox.path("app.mjs")).arg("no links");
        assert_eq!(stdout_of(&mut command).unwrap(), expected.unwrap());
    }
}

#[test]
fn what_is_unsupported_says_so() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Refused"));
    let warning = sandbox.cortado("build classes -o app.wasm").success().unwrap().stderr;
    assert_eq!(warning.matches("warning: ").count(), 1, "{warning}");
    assert!(warning.contains(":\n  UDP\n  asynchronous socket channels\n  network interfaces\n"), "{warning}");
    let text = stdout_of(&mut sandbox.launch(Host::Node, "app")).unwrap();
    assert_eq!(text.lines().filter(|line| line.contains("cortado does not support")).count(), 8, "{text}");
    assert!(sandbox.read("app.wasm").len() < 200_000);
}

#[test]
fn a_refusal_names_the_feature_and_not_what_lies_beneath() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("FontsAndProtocols"));
    sandbox.succeeds("build classes -o app.wasm");
    let expected = ["the fonts of java.awt", "the protocol of mailto:ada@example.com"];
    assert_eq!(sandbox.node("app.mjs").text(), expected.map(|it| format!("cortado does not support {it}\n")).concat());
}

#[test]
fn locale_links_what_no_constant_names() {
    let (sandbox, program) = (Sandbox::new(), own_program("Localized"));
    sandbox.add_classes("classes", &program);
    let run = |tag| Outcome::of(sandbox.launch(Host::Node, "app").arg(tag)).unwrap();
    sandbox.succeeds("build classes -o app.wasm --locale sv_SE,hi");
    for tag in ["sv-SE", "hi"] {
        let mut java = program.java(&sandbox.jdk).unwrap();
        assert_eq!(run(tag).text(), stdout_of(java.arg(tag)).unwrap());
    }
    assert!(run("fi").stderr.contains("the locale fi was not linked; build with --locale fi,common"));
    assert_eq!(sandbox.cortado("build classes --locale sv.SE").status, 2);
}

#[test]
fn a_small_stack_can_be_declared() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("platform/Exhaustion"));
    sandbox.succeeds("build classes -o app.wasm -D cortado.stack=512");
    let mut command = sandbox.command(node().unwrap());
    let text = stdout_of(command.arg(fixture("js/no_disk.mjs")).arg(sandbox.path("app.mjs"))).unwrap();
    assert!(text.ends_with("through the library\narray too large\nstill running 1\n"), "{text}");
    sandbox.fails("build classes -o app.wasm -D cortado.stack=1m", &["cortado.stack", "KiB"]);
}

#[test]
fn builds_from_signed_jars_and_wildcards() {
    let sandbox = Sandbox::new();
    sandbox.add_jar("lib/app.jar", "Main-Class: Hello", &program("size/Hello"));
    let tool = |name: &str, arguments: &str| {
        let mut command = sandbox.jdk.tool(name);
        stdout_of(command.current_dir(sandbox.path("")).args(arguments.split(' '))).unwrap()
    };
    tool("keytool", "-genkeypair -keyalg EC -alias test -dname CN=test -keystore keys -storepass password");
    tool("jarsigner", "-keystore keys -storepass password lib/app.jar test");
    let expected = tool("java", "-jar lib/app.jar");
    assert_eq!(sandbox.succeeds("run lib/*"), expected);

    // Shading leaves signatures that no longer match, and `java` refuses such a JAR.
    sandbox.write("META-INF/extra.txt", "added");
    sandbox.write("extra.mf", "Shaded: true\n");
    tool("jar", "--update --file lib/app.jar --manifest extra.mf META-INF/extra.txt");
    sandbox.fails("run lib/app.jar", &["app.jar is signed", "the main section of its manifest"]);
    sandbox.succeeds("verify lib/*");
}

#[test]
fn the_combinators_of_var_handles_are_refused_by_name() {
    let sandbox = Sandbox::new();
    if sandbox.jdk.version < 22 {
        return;
    }
    sandbox.add_members(
        "public static void main(String[] args) {
            var element = java.lang.invoke.MethodHandles.arrayElementVarHandle(int[].class);
            java.lang.invoke.MethodHandles.insertCoordinates(element, 0, (Object) new int[1]).get(0);
        }",
    );
    assert!(sandbox.cortado("run A.java").stderr.contains("does not support adapting the value or the coordinates"));
}
