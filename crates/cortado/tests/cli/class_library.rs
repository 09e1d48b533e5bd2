//! The parts of the class library that depend on the class path or on the flags of the build.

use cortado_testkit::{Host, Outcome, stdout_of};

use crate::sandbox::{Sandbox, own_program};

#[test]
fn declared_providers_and_xml_configuration_are_used() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("DeclaredProviders"));
    sandbox.write("classes/META-INF/services/java.nio.charset.spi.CharsetProvider", "DeclaredProviders$Charsets");
    sandbox.write("classes/META-INF/services/java.net.spi.URLStreamHandlerProvider", "DeclaredProviders$Protocols");
    sandbox.write("limits.properties", "jdk.xml.maxElementDepth=1");
    let mut java = sandbox.jdk.tool("java");
    let expected = stdout_of(java.current_dir(sandbox.path("")).args(["-classpath", "classes", "DeclaredProviders"]));
    sandbox.succeeds("build classes -o app.wasm");
    assert_eq!(stdout_of(&mut sandbox.launch(Host::Node, "app")).unwrap(), expected.unwrap());
}

#[test]
fn the_status_of_compiled_assertions_cannot_change() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("ChangesAssertions"));
    let run = |flags: &str| {
        sandbox.succeeds(format!("build classes -o app.wasm {flags}").trim_end());
        Outcome::of(&mut sandbox.launch(Host::Node, "app")).unwrap()
    };
    let refused = run("");
    assert_eq!(refused.text(), "allowed\n");
    let advice = "assertion status of ChangesAssertions at run time; build with --enable-assertions";
    assert!(refused.stderr.contains(advice), "{}", refused.stderr);
    assert!(run("--enable-assertions").stderr.contains("AssertionError"));
}
