//! What reflection misses, and the flags and metadata that link it.

use cortado_testkit::{Host, Outcome};

use crate::sandbox::{Sandbox, own_program};

const METADATA: &str = "classes/META-INF/native-image/example/app";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("ComputedNames"));
    sandbox.move_to_jar("classes", &["ComputedNames$Plugin"], "plugin.jar");
    sandbox.write("classes/pages/en/index.txt", "welcome");
    sandbox
}

/// What the program finds when it asks for a class, a proxy and a resource by names that it is given.
fn findings(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    sandbox.succeeds(
        format!("build classes plugin.jar --main ComputedNames --on-miss throw -o app.wasm {flags}").trim_end(),
    );
    let names = ["ComputedNames$Plugin", "java.lang.Runnable", "java.io.Flushable", "pages/en/index.txt"];
    let outcome = Outcome::of(sandbox.launch(Host::Node, "app").args(names)).unwrap().success().unwrap();
    String::from_utf8(outcome.stdout).unwrap().lines().map(String::from).collect()
}

const ALL_FOUND: [&str; 3] = ["plugged in", "2 interfaces", "welcome"];

#[test]
fn a_miss_names_the_flag_that_mends_it() {
    let sandbox = sandbox();
    let misses = findings(&sandbox, "--reflect java.io.Flushable --reflect java.lang.Runnable");
    let flags: Vec<_> = misses.iter().map(|miss| miss.split_once("build with ").unwrap().1.replace('\'', "")).collect();
    assert_eq!(flags[0], "--reflect *");
    assert_eq!(findings(&sandbox, &flags.join(" ")), ALL_FOUND);
}

#[test]
fn follows_the_signs_in_strings_and_resources() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("IndirectNames"));
    sandbox.write("classes/pages/welcome.txt", "$name.toUpperCase()");
    // As `writeUTF` leaves it. The length is the code of a digit.
    let class = "java.util.concurrent.atomic.AtomicMarkableReference";
    sandbox.write("classes/plugins.dat", [&[0, class.len() as u8], class.as_bytes()].concat());
    sandbox.succeeds("build classes --main IndirectNames -o app.wasm");
    let outcome = Outcome::of(sandbox.launch(Host::Node, "app").arg("welcome")).unwrap().success().unwrap();
    assert_eq!(String::from_utf8(outcome.stdout).unwrap(), format!("WELCOME\nclass {class}\n"));
}

#[test]
fn what_cannot_be_right_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Refusals"));
    sandbox.succeeds("build classes --main Refusals --on-miss throw -o app.wasm");
    let names = ["java.util.concurrent.Phaser$QNode", "fastRemove"];
    let printed = Outcome::of(sandbox.launch(Host::Node, "app").args(names)).unwrap().success().unwrap().text();
    let causes = [
        "Phaser$QNode exists but was not linked for reflection; build with --reflect 'java.util.concurrent.*'",
        "the members of java.util.ArrayList were not linked for reflection; build with --reflect 'java.util.*'",
        "a field of type int as long",
        "arithmetic on the offsets",
        "the security property jdk.certpath.disabledAlgorithms",
    ];
    assert_eq!(printed.lines().count(), causes.len(), "{printed}");
    assert!(printed.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{printed}");
}

#[test]
fn a_jar_beside_a_folder_is_a_library_unless_a_flag_says_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Owners"));
    sandbox.add_jar("parts.jar", "", &own_program("Owners"));
    for part in ["Model", "Venue", "Configured", "Interned"] {
        std::fs::remove_file(sandbox.path(&format!("classes/Owners${part}.class"))).unwrap();
    }
    let build = "build classes parts.jar --main Owners -Dplugin=Owners$Configured --on-miss throw -o app.wasm";
    for (flags, answer) in [("", "not linked"), (" --own ./parts.jar", "42")] {
        sandbox.succeeds(&format!("{build}{flags}"));
        let printed = Outcome::of(&mut sandbox.launch(Host::Node, "app")).unwrap().success().unwrap().text();
        assert_eq!(printed, format!("7\nConfigured\nInterned\n{answer}\n"));
    }
    sandbox.fails(&format!("{build} --own other.jar"), &["--own", "other.jar", "not on the class path"]);
}

#[test]
fn what_is_not_linked_is_never_taken_for_absent() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("UnlinkedParts"));
    sandbox.move_to_jar("classes", &["UnlinkedParts$Library"], "library.jar");
    sandbox.succeeds("build classes library.jar --main UnlinkedParts --on-miss throw -o app.wasm");
    let names =
        ["sun.nio.ch.Net", "javax.swing.JTable$1", "sun.nio.ch.NetBeanInfo", "java.util.Nil", "com.sun.jna.Native"];
    let printed = Outcome::of(sandbox.launch(Host::Node, "app").args(names)).unwrap().success().unwrap().text();
    let causes = [
        "NotSerializableException: cortado.runtime.security.StandardProvider",
        "the serial form of java.lang.reflect.MalformedParametersException",
        "the initialiser of UnlinkedParts$Library",
        "-D 'cortado.link=sun.nio.cs.ext.ExtendedCharsets'",
        "-D 'cortado.link=sun.nio.ch.Net'",
        "-D 'cortado.link=javax.swing.JTable$1'",
        "ClassNotFoundException: sun.nio.ch.NetBeanInfo",
        "ClassNotFoundException: java.util.Nil",
        "ClassNotFoundException: com.sun.jna.Native",
    ];
    assert_eq!(printed.lines().count(), causes.len(), "{printed}");
    assert!(printed.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{printed}");
}

#[test]
fn patterns_have_wildcards() {
    let flags = "--reflect Computed*Plug* --reflect java.lang.Runnable&java.io.Flushable --resource **/*.txt";
    assert_eq!(findings(&sandbox(), flags), ALL_FOUND);
}

#[test]
fn a_pattern_must_match() {
    let sandbox = sandbox();
    sandbox.fails("build classes --reflect com.example.*", &["--reflect", "com.example.*", "matches no class"]);
    sandbox.fails("build classes --reflect ComputedNames.Plugin", &["matches no class", "Outer$Inner"]);
    sandbox.fails("build classes --resource *.txt", &["--resource", "matches no resource"]);
}

#[test]
fn reads_reachability_metadata() {
    let sandbox = sandbox();
    let metadata = r#"{
        "reflection": [
            {"type": "ComputedNames$Plugin", "condition": {"typeReached": "ComputedNames"}, "allPublicConstructors": true},
            {"type": {"proxy": ["java.lang.Runnable", "java.io.Flushable"]}},
            {"type": "com.example.Absent"}
        ],
        "resources": [{"glob": "pages/**"}]
    }"#;
    // As an editor on Windows saves it.
    sandbox.write(
        &format!("{METADATA}/reachability-metadata.json"),
        format!("\u{feff}{}", metadata.replace('\n', "\r\n")),
    );
    assert_eq!(findings(&sandbox, ""), ALL_FOUND);
}

#[test]
fn reads_the_older_metadata_files() {
    let sandbox = sandbox();
    for (file, json) in [
        ("reflect", r#"[{"name": "ComputedNames$Plugin", "methods": [{"name": "<init>", "parameterTypes": []}]}]"#),
        ("proxy", r#"[{"interfaces": ["java.lang.Runnable", "java.io.Flushable"]}]"#),
        ("resource", r#"{"resources": {"includes": [{"pattern": "\\Qpages/\\E.*\\.txt"}]}}"#),
    ] {
        sandbox.write(&format!("{METADATA}/{file}-config.json"), json);
    }
    assert_eq!(findings(&sandbox, ""), ALL_FOUND);
}

#[test]
fn names_the_metadata_that_is_broken() {
    let sandbox = sandbox();
    sandbox.write(&format!("{METADATA}/reflect-config.json"), "[\n{\"name\": }]");
    sandbox.fails("build classes", &["reflect-config.json", "line 2"]);
}
