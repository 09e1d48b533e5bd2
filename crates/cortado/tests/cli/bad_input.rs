//! Bad input gets one clear error and status 1, and leaves earlier output alone.

use cortado_classfile::ClassFile;
use cortado_testkit::Outcome;

use crate::sandbox::{CORTADO, Sandbox, assert_one_error, own_program};

const OUTPUTS: [&str; 3] = ["app.d.mts", "app.mjs", "app.wasm"];
const HELPER: &str = "classes/NeedsHelper$Helper.class";

/// A sandbox with a sound program in `classes`, and the output of an earlier build.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("NeedsHelper"));
    for name in OUTPUTS {
        sandbox.write(name, "earlier");
    }
    sandbox
}

#[track_caller]
fn refuses(sandbox: &Sandbox, arguments: &str, mentions: &[&str]) {
    let names = sandbox.names();
    sandbox.fails(&format!("build {arguments} -o app.wasm"), mentions);
    assert_eq!(sandbox.names(), names);
    assert_eq!(OUTPUTS.map(|name| sandbox.read(name)), [b"earlier"; 3]);
}

#[test]
fn a_truncated_class() {
    let sandbox = sandbox();
    let bytes = sandbox.read(HELPER);
    for length in [0, 9, bytes.len() / 2, bytes.len() - 1] {
        sandbox.write(HELPER, &bytes[..length]);
        // The search for the main class meets it first, or else the compiler does.
        refuses(&sandbox, "classes", &["NeedsHelper$Helper"]);
        refuses(&sandbox, "classes --main NeedsHelper", &["NeedsHelper$Helper"]);
    }
}

#[test]
fn an_unverifiable_class() {
    const ARETURN: u8 = 0xb0;
    const IRETURN: u8 = 0xac;
    let sandbox = sandbox();
    let mut bytes = sandbox.read(HELPER);
    let class = ClassFile::parse(&bytes).unwrap();
    let code = class.method("help", "()Ljava/lang/String;").unwrap().code(&class.pool).unwrap().unwrap();
    let last = code.file_offset + code.bytecode.len() - 1;
    assert_eq!(bytes[last], ARETURN);
    bytes[last] = IRETURN;
    sandbox.write(HELPER, bytes);
    refuses(&sandbox, "classes", &["NeedsHelper$Helper", "help"]);
}

#[test]
fn a_class_newer_than_the_jdk() {
    let sandbox = sandbox();
    let mut bytes = sandbox.read(HELPER);
    bytes[7] += 1;
    sandbox.write(HELPER, &bytes);
    refuses(&sandbox, "classes", &["NeedsHelper$Helper", &bytes[7].to_string(), "JDK"]);
}

#[test]
fn a_corrupt_jar() {
    let sandbox = sandbox();
    sandbox.add_jar("app.jar", "Main-Class: NeedsHelper", &own_program("NeedsHelper"));
    let mut bytes = sandbox.read("app.jar");
    sandbox.write("cut.jar", &bytes[..bytes.len() / 2]);
    refuses(&sandbox, "cut.jar", &["cut.jar is not a valid JAR"]);

    // An entry's packed bytes follow the first mention of its name.
    let name = b"NeedsHelper.class";
    let data = bytes.windows(name.len()).position(|window| window == name).unwrap() + name.len();
    bytes[data + 100] ^= 0xff;
    sandbox.write("app.jar", bytes);
    refuses(&sandbox, "app.jar", &["app.jar", "NeedsHelper.class"]);
}

#[test]
fn a_missing_input() {
    let sandbox = sandbox();
    refuses(&sandbox, "classes gone.jar", &["cannot read gone.jar"]);
    refuses(&sandbox, "Gone.java", &["cannot read Gone.java"]);
}

#[test]
fn no_main_class_or_several() {
    let sandbox = sandbox();
    refuses(&sandbox, HELPER, &["no main class"]);
    sandbox.add_classes("classes", &own_program("Exits"));
    refuses(&sandbox, "classes", &["Exits", "NeedsHelper", "--main"]);
}

#[test]
fn no_jdk() {
    let sandbox = sandbox();
    refuses(&sandbox, "classes --jdk classes", &["classes", "is not a JDK"]);
    let mut command = sandbox.command(CORTADO);
    command.args(["build", "classes"]).env_remove("JAVA_HOME").env("PATH", sandbox.path("classes"));
    assert_one_error(&Outcome::of(&mut command).unwrap(), &["no JDK", "--jdk", "JAVA_HOME"]);
}

#[cfg(unix)]
#[test]
fn a_pipe() {
    let sandbox = sandbox();
    cortado_testkit::stdout_of(sandbox.command("mkfifo").arg("pipe.jar")).unwrap();
    refuses(&sandbox, "pipe.jar", &["pipe.jar", "not a regular file"]);
}

#[test]
fn a_source_that_does_not_compile() {
    let sandbox = sandbox();
    sandbox.write("Broken.java", "class Broken {\n  int i = \"text\";\n}");
    let outcome = sandbox.cortado("build Broken.java -o app.wasm");
    assert_eq!((outcome.status, &*outcome.text()), (1, ""));
    assert!(outcome.stderr.contains("Broken.java:2: error"), "{}", outcome.stderr);
    assert_eq!(sandbox.read("app.wasm"), b"earlier");
}
