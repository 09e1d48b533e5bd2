//! The choice of the main class.

use cortado_testkit::Jdk;

use crate::sandbox::{Sandbox, own_program, program};

#[test]
fn the_flag_comes_before_the_manifest_and_that_before_a_search() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Exits"));
    sandbox.add_jar("hello.jar", "Main-Class: Hello", &program("size/Hello"));
    assert_eq!(sandbox.succeeds("run classes"), "run 1\n");
    assert_eq!(sandbox.succeeds("run classes hello.jar"), "Hello, world\n");
    assert_eq!(sandbox.succeeds("run classes hello.jar --main Exits"), "run 1\n");
}

#[test]
fn the_candidates_are_those_of_the_jdks_launcher() {
    let source = "package app;
        class Classic { public static void main(String[] args) {} }
        class AlsoClassic { public static void main(String... args) {} }
        class Heir extends Classic {}
        class Bare { static void main() {} }
        class Instance { void main(String[] args) {} }
        class Hidden { private static void main(String[] args) {} }
        class Counts { public static int main(String[] args) { return 0; } }
        abstract class Abstract { void main() {} }
        class Unmakeable { Unmakeable(int i) {} void main() {} }";
    for jdk in Jdk::installed().unwrap() {
        let sandbox = Sandbox::on(jdk);
        sandbox.write("Many.java", source);
        let list = if sandbox.jdk.version >= 25 {
            "4 classes have a main method; choose one with --main:\n  app.AlsoClassic\n  app.Bare\n  \
            app.Classic\n  app.Instance\n"
        } else {
            "2 classes have a main method; choose one with --main:\n  app.AlsoClassic\n  app.Classic\n"
        };
        sandbox.fails("build Many.java", &[list]);
    }
}

#[test]
fn a_named_class_must_exist_and_have_a_main_method() {
    let sandbox = Sandbox::new();
    sandbox.add_jar("app.jar", "Main-Class: com.example.Gone", &own_program("NeedsHelper"));
    sandbox.fails("build app.jar", &["com.example.Gone", "manifest"]);
    sandbox.fails("build app.jar --main a.Typo", &["a.Typo", "--main"]);
    sandbox.fails("build app.jar --main NeedsHelper$Helper", &["NeedsHelper$Helper", "main"]);
}

#[test]
fn a_main_class_of_the_jdk_needs_no_input() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("build --main com.sun.org.apache.xerces.internal.impl.Constants");
    let listing = String::from_utf8(sandbox.node("Constants.mjs").stdout).unwrap();
    assert!(listing.contains("http://xml.org/sax/features/namespaces"), "{listing}");
    assert_eq!(sandbox.cortado("build").status, 2);
}
