//! `.java` inputs, in surroundings that trouble javac.

use cortado_testkit::{Jdk, Outcome, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, assert_one_error, program};

#[test]
fn any_path_reaches_javac_in_any_locale() {
    const FOLDER: &str = "-é 'a' #b";
    for jdk in Jdk::installed().unwrap() {
        let sandbox = Sandbox::on(jdk);
        let [source, jar] = ["Größe.java", "hello.jar"].map(|name| format!("{FOLDER}/{name}"));
        sandbox.add_jar(&jar, "", &program("size/Hello"));
        sandbox.write(&source, "public class Größe { public static void main(String[] a) { Hello.main(a); } }");
        // Together these are longer than an argument may be.
        let long = "x".repeat(200);
        let padding: Vec<_> = (0..700).map(|index| format!("--classpath={index}{long}")).collect();
        padding.iter().for_each(|option| std::fs::create_dir(sandbox.path(&option["--classpath=".len()..])).unwrap());

        let mut build = sandbox.command(CORTADO);
        build.args(["build", "-o", "a.wasm"]).args(padding.iter().filter(|_| cfg!(unix))).args(["--", &source, &jar]);
        stdout_of(build.env("LC_ALL", "C").env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")).unwrap();
        assert_eq!(sandbox.node("a.mjs").text(), "Hello, world\n");
    }
}

#[test]
fn an_error_names_the_users_file_even_if_javac_reads_a_copy() {
    let sandbox = Sandbox::new();
    sandbox.write("src/A.java", "\u{feff}class A {\r\n int i = \"é\"; }");
    assert!(sandbox.cortado("build src/A.java").stderr.starts_with("src/A.java:2: error: "));
    assert!(sandbox.cortado("build src/A.java --format json").stderr.contains(r#""file":"src/A.java","line":2"#));
    sandbox.write("B.JAVA", "class B { int i = null; }");
    assert!(sandbox.cortado("build B.JAVA").stderr.starts_with("B.JAVA:1: error: incompatible types"));
}

#[test]
fn another_encoding_is_one_error() {
    let sandbox = Sandbox::new();
    sandbox.write("A.java", "\u{feff}class A {}".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.fails("build A.java", &["A.java", "line 1", "save the file as UTF-8"]);
}

#[test]
fn a_javac_that_cannot_start_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("A.java", "class A {}");
    let outcome = Outcome::of(sandbox.command(CORTADO).args(["build", "A.java"]).env("JAVA_TOOL_OPTIONS", "-Xbrew"));
    assert_one_error(&outcome.unwrap(), &["javac failed", "Unrecognized option: -Xbrew"]);
}
