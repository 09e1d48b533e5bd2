//! Where a program's classes come from, and what their manifests say of them.

use std::env;

use cortado_testkit::{Jdk, node, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, own_program};

#[test]
fn a_program_opens_its_own_jar_and_the_folders_beside_it() {
    for jdk in Jdk::installed().unwrap() {
        let sandbox = Sandbox::on(jdk);
        sandbox.add_classes("classes", &own_program("OwnArchive"));
        sandbox.write("classes/notes/a.txt", "first");
        sandbox.write("manifest", "Main-Class: OwnArchive\nBuild: 17b\n");
        sandbox.write("an app/settings/site.conf", "port=1");
        let tool =
            |name, arguments: &[&str]| stdout_of(sandbox.jdk.tool(name).current_dir(sandbox.path("")).args(arguments));
        tool("jar", &["cfm", "an app/app.jar", "manifest", "-C", "classes", "."]).unwrap();
        let expected = tool("java", &["-jar", "an app/app.jar", "java.log"]).unwrap();

        stdout_of(sandbox.command(CORTADO).args(["build", "an app/app.jar", "-o", "an app/app.wasm"])).unwrap();
        assert_eq!(stdout_of(sandbox.command(node().unwrap()).args(["an app/app.mjs", "node.log"])).unwrap(), expected);
        assert_eq!(sandbox.read("an app/logs/node.log"), b"started");
        let module = String::from_utf8_lossy(&sandbox.read("an app/app.wasm")).into_owned();
        assert!(!module.contains("an app"));
    }
}

#[test]
fn run_shows_the_folder_of_the_first_input() {
    let sandbox = Sandbox::new();
    sandbox.write("app/beside.txt", "found");
    sandbox.write(
        "app/A.java",
        r#"import java.io.*;
        public class A {
            public static void main(String[] args) throws Exception {
                File jar = new File(A.class.getProtectionDomain().getCodeSource().getLocation().getPath());
                System.out.println(jar + " " + new File(jar.getParent(), "beside.txt").length() + " " + jar.delete());
                try (InputStream in = new FileInputStream(jar)) {
                    in.read();
                } catch (IOException e) {
                    System.out.println(e.getMessage());
                }
            }
        }"#,
    );
    let printed = sandbox.succeeds("run app/A.java --dir app");
    assert!(printed.starts_with("/cortado-resources/1.jar 5 false\n"), "{printed}");
    assert!(printed.contains("does not support reading the bytes of /cortado-resources/1.jar"), "{printed}");
}

const PRINTS_PACKAGES: &str = r#"
    public class Main {
        public static void main(String[] args) throws Exception {
            Class<?>[] types = {Main.class, api.A.class, api.own.B.class, bare.C.class, loose.D.class, String.class};
            for (Class<?> type : types) {
                Package it = type.getPackage();
                System.out.println(it + "|" + it.getSpecificationVendor() + "|" + it.getImplementationTitle() + "|"
                        + it.getImplementationVersion() + "|" + it.getImplementationVendor() + "|" + it.isSealed()
                        + "|" + it.isSealed(Main.class.getProtectionDomain().getCodeSource().getLocation())
                        + "|" + (it == Package.getPackage(it.getName())));
                try {
                    System.out.println(it.isCompatibleWith("2.1") + " " + it.isCompatibleWith("2.10"));
                } catch (NumberFormatException e) {
                    System.out.println(e);
                }
            }
            System.out.println(java.sql.Date.class.getPackage().getImplementationVersion());
        }
    }"#;

const MANIFEST: &str = "Manifest-Version: 1.0\r\nSpecification-Title: Tid\r\n es\r\nspecification-version: 2.3\r\n\
    Implementation-Title: caf\u{e9} \r\nImplementation-Version: 1.0\r\nSealed: TRUE\r\n\r\n\
    Name: api/own/\r\nImplementation-Version: 4.5\r\nImplementation-Vendor: Own\r\nSealed: false\r\n\
    Specification-Vendor: on a line with no end";

#[test]
fn packages_have_the_versions_of_their_manifest() {
    let sandbox = Sandbox::new();
    let classes = ["Main", "api/A", "api/own/B", "bare/C", "loose/D"];
    sandbox.write("Main.java", PRINTS_PACKAGES);
    for (folder, name) in classes.iter().filter_map(|class| class.rsplit_once('/')) {
        let source = format!("package {}; public class {name} {{}}", folder.replace('/', "."));
        sandbox.write(&format!("{folder}/{name}.java"), source);
    }
    let tool =
        |name, arguments: &[&str]| stdout_of(sandbox.jdk.tool(name).current_dir(sandbox.path("")).args(arguments));
    tool("javac", &["-d", "out", "Main.java"]).unwrap();
    let files = classes.map(|class| (format!("{class}.class"), sandbox.read(&format!("out/{class}.class"))));
    let [main, a, b, c, d] = files.each_ref().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
    sandbox.write_jar("app.jar", &[("META-INF/MANIFEST.MF", MANIFEST.as_bytes()), main, a, b]);
    sandbox.write_jar("bare.jar", &[c]);
    sandbox.write("folder/loose/D.class", d.1);
    sandbox.write("folder/META-INF/MANIFEST.MF", MANIFEST);

    let class_path = env::join_paths(["app.jar", "bare.jar", "folder"]).unwrap();
    let expected = tool("java", &["-Dstdout.encoding=UTF-8", "-cp", class_path.to_str().unwrap(), "Main"]).unwrap();
    assert!(expected.contains("package api.own, Tides, version 2.3|null|caf\u{e9} |4.5|Own|false"), "{expected}");
    sandbox.succeeds("build app.jar bare.jar folder --main Main -o app.wasm");
    assert_eq!(sandbox.node("app.mjs").success().unwrap().text(), expected);
}

#[test]
fn a_class_that_appears_at_run_time_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("plugins/org/Late.class", "");
    sandbox.add_members(
        r#"public static void main(String[] args) throws Exception {
            java.net.URL[] urls = {new java.io.File("plugins").toURI().toURL()};
            new java.net.URLClassLoader(urls).loadClass("org.Late");
        }"#,
    );
    sandbox.succeeds("build A.java -o A.wasm");
    let outcome = sandbox.node("A.mjs");
    let message = "UnsupportedOperationException: cortado does not support defining the class org.Late from file:";
    assert!(outcome.status == 1 && outcome.stderr.contains(message), "{}", outcome.stderr);
}
