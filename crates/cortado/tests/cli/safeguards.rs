//! What a build refuses to read or to replace, and what it says about the JDK.

use std::fs;

use cortado_classpath::Input;
use cortado_testkit::stdout_of;

use crate::sandbox::{Sandbox, program};

const BUILD: &str = "build classes -g --emit wat -o app.wasm";

fn with_hello() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Hello"));
    sandbox
}

/// Replaces every occurrence, of which there must be one, with text of the same length.
fn replace(mut bytes: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let places = bytes.windows(old.len()).enumerate().filter(|(_, window)| *window == old.as_bytes());
    let places: Vec<usize> = places.map(|(place, _)| place).collect();
    assert!(!places.is_empty(), "found no {old}");
    places.into_iter().for_each(|place| bytes[place..][..old.len()].copy_from_slice(new.as_bytes()));
    bytes
}

#[test]
fn a_file_beside_the_module_is_replaced_only_if_a_build_wrote_it() {
    let sandbox = with_hello();
    let handwritten = [
        ("app.mjs", "export { load } from './other.mjs';"),
        ("app.d.mts", "export function load(): void;"),
        ("app.wat", "(module (func))"),
        ("app.wasm.map", "notes"),
    ];
    for (name, text) in handwritten {
        sandbox.write(name, text);
        sandbox.fails(BUILD, &[name, "-o"]);
        assert_eq!((sandbox.names(), sandbox.read(name)), (vec![name.into(), "classes".into()], text.into()));
        fs::remove_file(sandbox.path(name)).unwrap();
    }
    sandbox.succeeds(BUILD);
    sandbox.succeeds(BUILD);
}

#[test]
fn the_files_of_release_0_1_are_replaced() {
    let sandbox = with_hello();
    let released = [
        ("app.mjs", "class Exit extends Error{status=0;}\r\nasync function load(){}\r\nexport{load};\r\n"),
        ("app.d.mts", "/** Where a module can come from: a URL, a file's path in Node, a response, its bytes. */"),
        (
            "package.json",
            r#"{ "engines": { "node": ">=24" }, "exports": "./app.mjs", "main": "./app.mjs", "name": "app",
            "type": "module", "types": "./app.d.mts", "version": "0.0.0" }"#,
        ),
    ];
    released.iter().for_each(|(name, text)| sandbox.write(&format!("node_modules/app/{name}"), text));
    sandbox.succeeds("build classes --npm app -o node_modules/app/app.wasm");
    let printed = sandbox.script(
        r#"import { load } from "app";
        await (await load({ module: import.meta.resolve("app/app.wasm") })).main();"#,
    );
    assert_eq!(printed, "Hello, world\n");
    assert_eq!(
        sandbox.read("node_modules/app/package.json"),
        cortado_js::package::manifest("app", "app.wasm").as_bytes()
    );
}

#[test]
fn a_signed_jar_is_refused_once_it_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.add_jar("signed.jar", "Main-Class: Hello", &program("size/Hello"));
    for (tool, arguments) in
        [("keytool", "-genkeypair -alias test -keyalg EC -dname CN=Test"), ("jarsigner", "signed.jar test")]
    {
        let mut command = sandbox.command(sandbox.jdk.tool(tool).get_program());
        stdout_of(command.args(["-keystore", "test.p12", "-storepass", "placeholder"]).args(arguments.split(' ')))
            .unwrap();
    }
    sandbox.succeeds("build signed.jar");

    let signed = Input::open(sandbox.path("signed.jar")).unwrap();
    let entries = signed.entries().unwrap();
    let change = |name: &str, edit: &dyn Fn(Vec<u8>) -> Vec<u8>| {
        let mut files: Vec<_> = entries.iter().map(|entry| (entry.name(), entry.read().unwrap().bytes)).collect();
        let place = files.iter().position(|&(have, _)| have == name).unwrap();
        let changed = edit(files[place].1.to_vec());
        files[place].1 = &changed;
        sandbox.write_jar("changed.jar", &files);
    };
    change("Hello.class", &|bytes| replace(bytes, "world", "earth"));
    sandbox.fails("build changed.jar", &["changed.jar is signed", "Hello.class"]);
    assert!(sandbox.succeeds("disasm changed.jar").contains("earth"));
    change("META-INF/MANIFEST.MF", &|bytes| replace(bytes, "Version: 1.0", "Version: 2.0"));
    sandbox.fails("build changed.jar", &["main section"]);
    change("META-INF/MANIFEST.MF", &|bytes| replace(bytes, "-Digest:", "-Ignore:"));
    sandbox.fails("build changed.jar", &["section for Hello.class"]);
    change("META-INF/MANIFEST.MF", &|bytes| [&bytes, &b"Name: added.txt\r\nNote: unsigned\r\n\r\n"[..]].concat());
    sandbox.succeeds("build changed.jar");
}

#[test]
fn an_unknown_jdk_and_its_unmatched_replacements_are_named() {
    let sandbox = with_hello();
    let image = fs::read(sandbox.jdk.home.join("lib/modules")).unwrap();
    sandbox.write("jdk/lib/modules", replace(image, "hasEnclosingMethodInfo", "hasEnclosingMethodData"));
    sandbox.write("jdk/release", "JAVA_VERSION=\"99\"\n");
    for (format, start) in [("text", "warning: "), ("json", r#"{"severity":"warning""#)] {
        let stderr = sandbox.cortado(&format!("build classes --jdk jdk --format {format}")).success().unwrap().stderr;
        assert_eq!(stderr.matches(start).count(), 2, "{stderr}");
        assert!(stderr.contains("JDK 99") && stderr.contains("java/lang/Class.hasEnclosingMethodInfo()Z"), "{stderr}");
    }
    let stderr = sandbox.cortado("build classes --jdk jdk --export Missing").stderr;
    assert!(stderr.starts_with("warning: cortado does not know JDK 99") && stderr.contains("\nerror: "), "{stderr}");
}
