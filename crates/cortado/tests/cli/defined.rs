//! What a user meets with classes that are defined at run time. The test `defined` compares their behaviour.

use std::fs;
use std::path::Path;

use cortado_testkit::{Definer, Host, Outcome, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, fixture, own_program, program};

const API: &str = "package api; public interface Greeter {
    String greet(String name);
    static String polite(String text) { return text + \", please\"; }
}";

const HOST: &str = r#"import java.net.*;
public class Host {
    public static String secret = "kept";
    public static void main(String[] args) throws Exception {
        URL[] jars = {new java.io.File(args[0]).toURI().toURL()};
        try (URLClassLoader loader = new URLClassLoader(jars)) {
            for (api.Greeter greeter : java.util.ServiceLoader.load(api.Greeter.class, loader)) {
                System.out.println(greeter.getClass().getName() + ": " + greeter.greet(secret));
            }
        }
    }
}"#;

fn javac(sandbox: &Sandbox, arguments: &str) {
    stdout_of(sandbox.jdk.tool("javac").current_dir(sandbox.path("")).args(arguments.split(' '))).unwrap();
}

fn with_host() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Greeter.java", API);
    sandbox.write("Host.java", HOST);
    javac(&sandbox, "-d app Greeter.java Host.java");
    sandbox
}

/// Writes `NAME.jar`, whose greeter returns this expression.
fn add_plugin(sandbox: &Sandbox, name: &str, expression: &str) {
    let members = format!("public String greet(String name) {{ return {expression}; }}");
    sandbox.write(&format!("{name}.java"), format!("public class {name} implements api.Greeter {{ {members} }}"));
    javac(sandbox, &format!("-cp app -d plugins {name}.java"));
    let (class, bytes) = (format!("{name}.class"), sandbox.read(&format!("plugins/{name}.class")));
    sandbox.write_jar(&format!("{name}.jar"), &[(&class, &bytes), ("META-INF/services/api.Greeter", name.as_bytes())]);
}

#[track_caller]
fn assert_stops(outcome: &Outcome, mention: &str) {
    assert!(outcome.status != 0 && outcome.stdout.is_empty(), "{}{}", outcome.text(), outcome.stderr);
    assert!(outcome.stderr.contains(mention), "{}", outcome.stderr);
}

#[test]
fn a_plugin_can_use_what_is_opened_and_nothing_else() {
    let sandbox = with_host();
    add_plugin(&sandbox, "Polite", "api.Greeter.polite(name)");
    add_plugin(&sandbox, "Loud", "name.repeat(2)");
    add_plugin(&sandbox, "Nosy", "Host.secret");

    sandbox.succeeds("build app -o app.wasm");
    assert_stops(&sandbox.node("app.mjs Polite.jar"), "--open");

    sandbox.succeeds("build app --open api.* -o app.wasm");
    assert_eq!(sandbox.node("app.mjs Polite.jar").success().unwrap().text(), "Polite: kept, please\n");
    assert_stops(&sandbox.node("app.mjs Nosy.jar"), "--open 'Host'");
    assert_stops(&sandbox.node("app.mjs Loud.jar"), "--open 'java.lang.String'");

    let cured = sandbox.succeeds("run app --open api.* --open java.lang.String --dir . -- Loud.jar");
    assert_eq!(cured, "Loud: keptkept\n");
}

#[test]
fn a_recording_serves_other_classes_that_use_the_same_members() {
    let sandbox = with_host();
    add_plugin(&sandbox, "First", "name.strip().repeat(2)");
    add_plugin(&sandbox, "Second", "\" x \".repeat(3).strip()");
    add_plugin(&sandbox, "Third", "name.substring(1)");
    sandbox.succeeds("record app -- First.jar");
    sandbox.succeeds("build app --recording recording -o app.wasm");
    assert_eq!(sandbox.node("app.mjs Second.jar").success().unwrap().text(), "Second: x  x  x\n");
    assert_stops(&sandbox.node("app.mjs Third.jar"), "java.lang.String.substring(I)");
}

/// Compiles `Supertypes.java`, and moves the classes that it loads out of its class path.
fn with_supertypes() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Supertypes.java", fs::read(fixture("java/Supertypes.java")).unwrap());
    javac(&sandbox, "-d app Supertypes.java");
    fs::create_dir(sandbox.path("guests")).unwrap();
    for file in fs::read_dir(sandbox.path("app")).unwrap().map(Result::unwrap) {
        if file.file_name().to_string_lossy().starts_with("Guest") {
            fs::rename(file.path(), sandbox.path("guests").join(file.file_name())).unwrap();
        }
    }
    sandbox
}

#[track_caller]
fn assert_guests_match(sandbox: &Sandbox, guests: &str) {
    let mut java = sandbox.jdk.tool("java");
    let expected =
        stdout_of(java.current_dir(sandbox.path("")).args(["-cp", "app", "Supertypes"]).args(guests.split(' ')));
    assert_eq!(sandbox.node(&format!("app.mjs {guests}")).success().unwrap().text(), expected.unwrap());
}

#[test]
fn what_a_recording_lacks_never_changes_the_choice_of_a_method() {
    let sandbox = with_supertypes();
    sandbox.succeeds("record app -- GuestRecorded GuestInheriting");
    sandbox.succeeds("build app --recording recording -o app.wasm");
    assert_guests_match(&sandbox, "GuestRecorded GuestInheriting GuestCallingSuper");
    assert_stops(&sandbox.node("app.mjs GuestWithDefault"), "Supertypes$Base.label()");
}

#[test]
fn defined_classes_link_to_opened_ones_as_on_hotspot() {
    let sandbox = with_supertypes();
    let assemble = |name: &str, header: &str, code: &str| {
        let main = format!(".method public static run()V\n.limit stack 2\n.limit locals 1\n{code}\n.end method");
        sandbox.write(&format!("{name}.j"), format!(".bytecode 49.0\n.class public {name}\n{header}\n{main}\n"));
        sandbox.succeeds(&format!("asm {name}.j -o guests"));
    };
    let (plain, print) =
        (".super java/lang/Object", "invokestatic Supertypes/print(Ljava/lang/Object;)Ljava/lang/Object;\nreturn");
    let fixed = ".method public fixed()V\n.limit locals 1\nreturn\n.end method";
    assemble("Overriding", &format!(".super Supertypes$Base\n{fixed}"), "return");
    assemble("Unsealing", &format!("{plain}\n.implements Supertypes$Sealed"), "return");
    let clone = "iconst_2\nnewarray int\ninvokevirtual java/lang/Object/clone()Ljava/lang/Object;";
    assemble(
        "Cloning",
        plain,
        &format!("{clone}\ninvokevirtual java/lang/Object/getClass()Ljava/lang/Class;\n{print}"),
    );
    assemble("Jumping", plain, "invokestatic Supertypes/large()Ljava/lang/Object;\nastore_0\nret 0");

    let jdk = ["java.lang.invoke.MethodHandles", "java.lang.ArithmeticException", "java.util.function.Supplier"];
    sandbox.succeeds(&format!("build app --open Supertypes* --open {} -o app.wasm", jdk.join(" --open ")));
    assert_guests_match(&sandbox, "Overriding Unsealing Cloning Jumping GuestBelow");
    assert_guests_match(&sandbox, "GuestWithDefault GuestInitializing GuestCatching GuestLookingUp GuestAllocating");
}

#[test]
fn without_the_interpreter_the_trusted_lookup_says_how_to_get_it() {
    let sandbox = Sandbox::new();
    let source = "public class Trusting {
        public static void main(String[] args) throws Exception {
            var instance = sun.misc.Unsafe.class.getDeclaredField(\"theUnsafe\");
            instance.setAccessible(true);
            var unsafe = (sun.misc.Unsafe) instance.get(null);
            var field = java.lang.invoke.MethodHandles.Lookup.class.getDeclaredField(\"IMPL_LOOKUP\");
            System.out.println(unsafe.getObject(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field)));
        }
    }";
    sandbox.write("Trusting.java", source);
    sandbox.succeeds("build Trusting.java -o app.wasm");
    assert_stops(&sandbox.node("app.mjs"), "--open PATTERN");
    sandbox.succeeds("build Trusting.java --open Trusting -o app.wasm");
    assert_eq!(sandbox.node("app.mjs").success().unwrap().text(), "/trusted\n");
}

#[test]
fn a_pattern_that_opens_nothing_is_an_error() {
    with_host().fails("build app --open apl.*", &["--open", "`apl.*` matches no class"]);
}

#[test]
fn a_recording_that_defines_nothing_links_no_interpreter() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("app", &program("size/Hello"));
    sandbox.succeeds("record app");
    let sizes = ["", " --recording recording"].map(|flags| {
        sandbox.succeeds(&format!("build app -o app.wasm{flags}"));
        sandbox.read("app.wasm").len()
    });
    assert_eq!(sizes[0], sizes[1]);
}

#[test]
fn interpreted_frames_are_in_stack_traces() {
    let sandbox = Sandbox::new();
    let classes = own_program("Frames").class_path(&sandbox.jdk).unwrap().remove(0);
    let frames = |outcome: Outcome| -> Vec<String> {
        let is_kept = |line: &&str| line.contains("Frames") || line.contains("Definer") || !line.starts_with('\t');
        outcome.stderr.lines().filter(is_kept).map(str::to_owned).collect()
    };
    let mut java = Definer::program().unwrap().java_with(&sandbox.jdk, &["-XX:-OmitStackTraceInFastThrow"]).unwrap();
    let expected = frames(Outcome::of(java.arg("Frames").current_dir(&classes)).unwrap());
    assert!(expected.contains(&"\tat app//Frames.divide(Frames.java:25)".to_owned()), "{expected:?}");
    let definer = Definer::build(Path::new(CORTADO), &sandbox.jdk, Host::Node, &[&classes], &[]).unwrap();
    assert_eq!(frames(definer.run(&classes, "Frames").unwrap()), expected);
}

#[test]
fn interpreted_code_has_the_null_messages_of_hotspot() {
    let sandbox = Sandbox::new();
    sandbox.write("NullMessages.java", fs::read(fixture("java/NullMessages.java")).unwrap());
    javac(&sandbox, "-g -d named NullMessages.java");
    javac(&sandbox, "-g:none -d bare NullMessages.java");
    let folders = ["named", "bare"].map(|name| sandbox.path(name));
    let definer = Definer::build(Path::new(CORTADO), &sandbox.jdk, Host::Node, &folders, &[]).unwrap();
    for classes in folders {
        let expected = stdout_of(sandbox.jdk.tool("java").arg("-cp").arg(&classes).arg("NullMessages")).unwrap();
        assert_eq!(definer.run(&classes, "NullMessages").unwrap().text(), expected);
    }
}
