//! `cortado record`, and building with `--recording`.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::Stdio;

use cortado_testkit::{Jdk, Outcome, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, fixture, own_program};

const METADATA: &str = "recording/reachability-metadata.json";
const PROFILE: &str = "recording/cortado-profile.txt";
const SUPPLEMENT: &str = "recording/cortado-recording.txt";

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

fn with_endings() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("app", &own_program("Endings"));
    sandbox
}

fn with_lookups(jdk: Jdk) -> Sandbox {
    let sandbox = Sandbox::on(jdk);
    sandbox.add_classes("app", &own_program("Lookups"));
    sandbox.write("app/words_fi.properties", "cup=kuppi");
    sandbox.write("app/META-INF/services/Lookups$Greeter", "Lookups$Polite");
    let files = [("data/menu[1].txt", &b"latte"[..]), ("data/prices.txt", b"3"), ("data/unread.txt", b"")];
    sandbox.write_jar("data.jar", &files);
    sandbox
}

/// Copies the recording of `Lookups` that the first release of the format made.
fn add_sample(sandbox: &Sandbox) {
    for name in [METADATA, SUPPLEMENT] {
        sandbox.write(name, fs::read(fixture(&name.replacen('/', "/version-1/", 1))).unwrap());
    }
}

#[test]
fn a_recording_has_what_the_program_looks_up_and_nothing_else() {
    for jdk in Jdk::installed().unwrap().into_iter().chain(Jdk::sampled().unwrap()) {
        let (sandbox, expected) = (with_lookups(jdk), Sandbox::new());
        let data = sandbox.path("private.Diary");
        let outcome =
            sandbox.cortado(&format!("record app data.jar -- private.Diary java.util.Diary {}", data.display()));
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
        add_sample(&expected);
        for name in [METADATA, SUPPLEMENT] {
            assert_eq!(text(&sandbox, name), text(&expected, name), "JDK {}", sandbox.jdk.release);
        }
    }
}

#[test]
fn a_recording_of_version_1_is_enough_without_guesses() {
    let sandbox = with_lookups(Jdk::newest().unwrap());
    add_sample(&sandbox);
    let mut java = sandbox.jdk.tool("java");
    let class_path = std::env::join_paths([sandbox.path("app"), sandbox.path("data.jar")]).unwrap();
    let expected = Outcome::of(java.arg("-cp").arg(class_path).arg("Lookups")).unwrap().success().unwrap();
    let built = sandbox.cortado("build app data.jar --recording recording --no-guess -o app.wasm");
    assert_eq!((built.status, built.stderr.as_str()), (0, ""));
    assert_eq!(sandbox.node("app.mjs").success().unwrap().text(), expected.text());
}

#[test]
fn descriptors_and_locales_without_a_tag_are_recorded_but_no_data_in_a_locale() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("app", &own_program("OddLookups"));
    let arguments = "(Ljava/util/BitSet;)V de_DE";
    let expected = sandbox.succeeds(&format!("record app -- {arguments}"));
    sandbox.succeeds("record app -- ()V password de-x-secret");
    assert_eq!(text(&sandbox, SUPPLEMENT), "cortado recording 1\nlocale de_de////\nown OddLookups\nend\n");
    sandbox.succeeds("build app --recording recording --no-guess -o app.wasm");
    assert_eq!(sandbox.node(&format!("app.mjs {arguments}")).success().unwrap().text(), expected);
}

#[test]
fn the_classes_behind_a_package_and_a_class_descriptor_are_recorded() {
    let sandbox = Sandbox::new();
    sandbox.write("package-info.java", "@Deprecated package shop;");
    sandbox.write(
        "Till.java",
        r#"package shop;
        public class Till {
            public static void main(String[] args) throws Exception {
                Till.class.getPackage().getAnnotations();
                java.lang.constant.ClassDesc.of(args[0]).resolveConstantDesc(java.lang.invoke.MethodHandles.lookup());
            }
        }"#,
    );
    sandbox.succeeds("record Till.java package-info.java -- java.util.Timer");
    for name in ["shop.package-info", "java.util.Timer"] {
        assert!(text(&sandbox, METADATA).contains(name), "{name}");
    }
}

#[test]
fn why_names_the_recording() {
    let sandbox = with_endings();
    sandbox.write("app/menu.txt", "latte");
    sandbox.succeeds("record app -o seen -- find Endings menu.txt");
    let steps = sandbox.succeeds("why menu.txt app --recording seen");
    assert!(steps.contains("the recording seen"), "{steps}");
}

#[test]
fn runs_merge_however_they_end_and_pass_on_their_status() {
    let sandbox = with_endings();
    let by_hand = r#"{"reflection": [{"type": "java.util.Stack", "allPublicMethods": true}]}"#;
    sandbox.write(METADATA, by_hand);
    sandbox.write("recording/notes.txt", "mine");
    let runs = [("exit", "BitSet", 3), ("halt", "Timer", 4), ("throw", "UUID", 1)].map(|(way, class, status)| {
        let mut command = sandbox.command(CORTADO);
        command.args(["record", "app", "--", way, &format!("java.util.{class}")]).stderr(Stdio::null());
        (command.spawn().unwrap(), class, status)
    });
    for (mut child, class, status) in runs {
        assert_eq!(child.wait().unwrap().code(), Some(status), "{class}");
    }
    for expected in ["BitSet", "Timer", "UUID", "Stack", "allPublicMethods"] {
        assert!(text(&sandbox, METADATA).contains(expected), "{expected}");
    }
    assert_eq!(fs::read_dir(sandbox.path("recording")).unwrap().count(), 3);
}

#[test]
fn the_program_gets_its_streams_and_options() {
    let sandbox = Sandbox::new();
    sandbox.add_jar("inner.jar", "", &own_program("Endings"));
    let manifest = b"Main-Class: org.example.Launcher\nStart-Class: Endings\n";
    let inner = sandbox.read("inner.jar");
    sandbox.write_jar("boot.jar", &[("META-INF/MANIFEST.MF", manifest), ("BOOT-INF/lib/inner.jar", &inner)]);
    let mut command = sandbox.command(CORTADO);
    command.args(["record", "boot.jar", "-Ddrink=\"café\" \\ #1", "--enable-assertions", "-Os", "--dir", "."]);
    let outcome = Outcome::with_input(command.args(["--", "echo", "Endings"]), b"input").unwrap();
    assert_eq!((outcome.status, outcome.text().as_str()), (0, "input"), "{}", outcome.stderr);
    assert_eq!(outcome.stderr, "\"café\" \\ #1 true");
}

#[test]
fn a_main_class_of_the_jdk_needs_no_input() {
    let sandbox = Sandbox::new();
    assert!(sandbox.succeeds("record --main com.sun.tools.javap.Main -- java.io.Flushable").contains("void flush()"));
    assert!(text(&sandbox, SUPPLEMENT).contains("\njrt /java.base/java/io/Flushable.class\n"));
}

#[cfg(unix)]
#[test]
fn a_signal_reaches_the_program_and_the_run_is_kept() {
    let sandbox = with_endings();
    let mut command = sandbox.command(CORTADO);
    command.args(["record", "app", "--", "wait", "java.util.BitSet"]).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.read_line(&mut String::new()).unwrap();
    stdout_of(sandbox.command("sh").arg("-c").arg(format!("kill -TERM {}", child.id()))).unwrap();
    assert_eq!(io::read_to_string(stdout).unwrap(), "hook ran\n");
    assert_eq!(child.wait().unwrap().code(), Some(143));
    assert!(text(&sandbox, METADATA).contains("BitSet"));

    let outcome = sandbox.cortado("record app --timeout 1 -- wait Endings");
    assert!(outcome.status == 1 && outcome.stderr.contains("time limit of 1s"), "{}", outcome.stderr);
}

#[test]
fn secrets_are_reported_and_left_out() {
    let sandbox = with_endings();
    sandbox.write("app/.env", "TOKEN=1");
    sandbox.write("app/account.json", "-----BEGIN PRIVATE KEY-----");
    sandbox.write("app/settings.json", "{}");
    let stderr =
        sandbox.cortado("record app -- find Endings .env account.json settings.json").success().unwrap().stderr;
    assert!(stderr.contains("\n  .env\n  account.json\n") && stderr.contains("--resource"), "{stderr}");
    let metadata = text(&sandbox, METADATA);
    assert!(metadata.contains("settings.json") && !metadata.contains(".env") && !metadata.contains("account"));

    sandbox.succeeds("why settings.json app --recording recording");
    sandbox.write("app/settings.json", "-----BEGIN PRIVATE KEY-----");
    sandbox.fails("why settings.json app --recording recording", &["does not reach"]);
}

#[test]
fn a_long_run_leaves_a_profile_that_shapes_the_module() {
    for jdk in Jdk::installed().unwrap() {
        let sandbox = Sandbox::on(jdk);
        sandbox.add_classes("app", &own_program("Areas"));
        let expected = sandbox.succeeds("record app --no-profile");
        assert!(!sandbox.path(PROFILE).exists());
        sandbox.succeeds("build app --recording recording -o plain.wasm");

        sandbox.succeeds("record app");
        let profile = text(&sandbox, PROFILE);
        let line = profile.lines().find(|line| line.starts_with("Areas total ")).unwrap();
        assert!(line.contains(":Areas$Square=") && !line.contains("Areas$Dot"), "{line}");
        sandbox.succeeds("build app --recording recording -o app.wasm");
        assert_ne!(sandbox.read("app.wasm"), sandbox.read("plain.wasm"));
        assert_eq!(sandbox.node("app.mjs").text(), expected);
    }
}

#[test]
fn no_define_records_the_path_that_a_module_takes_without_the_interpreter() {
    for jdk in Jdk::installed().unwrap() {
        let sandbox = Sandbox::on(jdk);
        sandbox.add_classes("app", &own_program("Fallbacks"));
        sandbox.succeeds("record app");
        assert!(!text(&sandbox, METADATA).contains("BitSet") && text(&sandbox, SUPPLEMENT).contains("\nextends "));
        fs::remove_dir_all(sandbox.path("recording")).unwrap();
        let outcome = sandbox.cortado("record app --no-define").success().unwrap();
        assert_eq!((outcome.text().as_str(), outcome.stderr.as_str()), ("loader {}\nlookup {}\n", ""));
        assert!(text(&sandbox, METADATA).contains("BitSet") && !text(&sandbox, SUPPLEMENT).contains("\nextends "));
    }
}

#[test]
fn a_damaged_recording_is_refused_and_left_as_it_is() {
    let sandbox = with_endings();
    sandbox.fails("build app --recording recording", &["no recording in recording", "cortado record"]);
    for (name, contents, problem) in [
        (METADATA, "{\"reflection\": [", "reachability-metadata.json is cut off"),
        (SUPPLEMENT, "cortado recording 1\nlocale d", "cortado-recording.txt is cut off"),
        (SUPPLEMENT, "cortado recording 2\nend\n", "upgrade cortado"),
        (SUPPLEMENT, "my notes", "not part of a recording"),
    ] {
        add_sample(&sandbox);
        sandbox.write(name, contents);
        sandbox.fails("build app --recording recording", &[problem]);
        sandbox.fails("record app -- find Endings .", &[problem]);
        assert_eq!(text(&sandbox, name), contents);
    }
    fs::remove_file(sandbox.path(SUPPLEMENT)).unwrap();
    sandbox.fails("build app --recording recording", &["has no cortado-recording.txt"]);
    sandbox.fails(&format!("build app --recording {METADATA}"), &["is a file", "name the folder"]);
    sandbox.fails("record app -o app/Endings.class", &["is not a folder"]);
}

#[test]
fn a_recording_for_other_jars_gets_a_warning() {
    let sandbox = Sandbox::new();
    let warnings =
        |inputs: &str| sandbox.cortado(&format!("build {inputs} --recording recording")).success().unwrap().stderr;
    let add_library = |name: &str, data: &[u8]| {
        let class = fs::read(own_program("Endings").class_path(&sandbox.jdk).unwrap()[0].join("Endings.class"));
        sandbox.write_jar(name, &[("Endings.class", &class.unwrap()), ("data", data)]);
    };
    add_library("lib-1.jar", b"1");
    add_library("lib-2.jar", b"2");
    sandbox.add_members("public static void main(String[] args) {}");
    sandbox.succeeds("record A.java lib-1.jar");

    sandbox.add_members("public static void main(String[] args) { System.out.println(); }");
    assert_eq!([warnings("A.java lib-1.jar"), warnings("A.java")], ["", ""]);
    assert!(warnings("A.java lib-2.jar").contains("it was made with lib-1.jar, but the inputs have lib-2.jar"));
    sandbox.succeeds("record A.java lib-2.jar");
    assert_eq!(warnings("A.java lib-2.jar"), "");

    sandbox.add_classes("other", &own_program("Exits"));
    assert!(warnings("other").contains("is for other JARs or classes"));
}
