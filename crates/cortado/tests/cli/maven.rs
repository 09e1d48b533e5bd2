//! The Maven plugin, on the example project.

use std::fs;
use std::path::PathBuf;

use cortado_dist::Binary;
use cortado_testkit::{Outcome, cache_dir, node, path_without_cortado, workspace_dir};
use walkdir::WalkDir;

use crate::sandbox::{CORTADO, Sandbox, fixture};
use crate::wit;

const EXAMPLE: &str = "examples/maven";
const PLUGIN: &str = "examples/plugin";

/// One reactor holds the plugin and the examples, so that nothing is installed in the user's repository.
fn reactor() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["maven", "runtime/java", EXAMPLE, PLUGIN] {
        let entries =
            WalkDir::new(workspace_dir().join(folder)).into_iter().filter_entry(|it| it.file_name() != "target");
        for file in entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(workspace_dir()).unwrap();
            sandbox.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }
    sandbox.write(
        "pom.xml",
        format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>all</artifactId>
            <version>1</version><packaging>pom</packaging>
            <modules><module>maven</module><module>{EXAMPLE}</module><module>{PLUGIN}</module></modules></project>"
        ),
    );
    sandbox
}

/// Lets Maven find the binary nowhere but in the repository that `cargo xtask dist` writes.
fn offer_packed_binary(sandbox: &Sandbox) {
    cortado_dist::maven::pack(&[Binary::native(CORTADO.into()).unwrap()], &sandbox.path("dist")).unwrap();
    let url = cortado_dist::maven::url(&sandbox.path("dist")).unwrap();
    let repository = format!("<pluginRepository><id>dist</id><url>{url}</url></pluginRepository>");
    for pom in [EXAMPLE, PLUGIN].map(|example| format!("{example}/pom.xml")) {
        let build = format!("<pluginRepositories>{repository}</pluginRepositories><build>");
        sandbox.write(&pom, String::from_utf8(sandbox.read(&pom)).unwrap().replacen("<build>", &build, 1));
    }
    let earlier = local_repository().join("cortado");
    if earlier.exists() {
        fs::remove_dir_all(earlier).unwrap();
    }
}

/// Maven keeps what it resolves, and the user's own repository must not get a binary under test.
fn local_repository() -> PathBuf {
    cache_dir().join("maven-repository")
}

/// On Node, which starts JUnit much sooner than Wasmtime does.
fn verify(sandbox: &Sandbox, options: &[&str]) -> Outcome {
    let mut mvn = sandbox.command(which::which("mvn").unwrap());
    mvn.args(["--batch-mode", "verify"]).args(options).env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    mvn.arg(format!("-Dmaven.repo.local={}", local_repository().display()));
    mvn.arg(format!("-Dcortado.node={}", node().unwrap().display())).env("PATH", path_without_cortado());
    Outcome::of(&mut mvn).unwrap()
}

fn edit(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    let name = format!("{EXAMPLE}/{name}");
    sandbox.write(&name, String::from_utf8(sandbox.read(&name)).unwrap().replacen(old, new, 1));
}

#[test]
fn the_example_builds_and_a_failing_assertion_fails_it() {
    let sandbox = reactor();
    offer_packed_binary(&sandbox);
    edit(&sandbox, "pom.xml", "<goal>test</goal>", "<goal>record</goal><goal>test</goal>");
    let outcome = verify(&sandbox, &["-Dcortado.noGuess", "-Dcortado.copyValues"]);
    let log = outcome.text();
    assert!(log.contains("Tests run for the recording: 4, Failures: 0"), "{log}");
    let recorded = sandbox.read(&format!("{EXAMPLE}/src/recording/reachability-metadata.json"));
    assert!(String::from_utf8(recorded).unwrap().contains("example.SlugsTest"));
    assert!(outcome.status == 0 && log.contains("in WebAssembly: 4, Failures: 0, Errors: 0, Skipped: 0"), "{log}");
    let call =
        format!("import {{ load }} from './{EXAMPLE}/target/wasm/slugs.mjs'; console.log((await load()).slug('À b'))");
    assert_eq!(sandbox.script(&call), "a-b\n");
    let declarations = String::from_utf8(sandbox.read(&format!("{EXAMPLE}/target/wasm/slugs.d.mts"))).unwrap();
    assert!(declarations.contains("joined by hyphens"), "{declarations}");
    assert!(local_repository().join("cortado/cortado").exists());

    assert_eq!(wit::run_editor(&sandbox, &format!("{PLUGIN}/target/wasm/plugin.wasm")), wit::FINDINGS);

    // The other runs go by guesses.
    let modules = String::from_utf8(sandbox.read("pom.xml")).unwrap();
    sandbox.write("pom.xml", modules.replace(&format!("<module>{PLUGIN}</module>"), ""));
    edit(&sandbox, "pom.xml", "<goal>record</goal>", "");
    fs::remove_dir_all(sandbox.path(&format!("{EXAMPLE}/src/recording"))).unwrap();
    let junit_4 = "<dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version>
        <scope>test</scope></dependency></dependencies>";
    edit(&sandbox, "pom.xml", "</dependencies>", junit_4);
    edit(&sandbox, "src/test/java/example/SlugsTest.java", "cafe-con-leche", "tea");
    let old_test = fs::read(fixture("maven/OldTest.java")).unwrap();
    sandbox.write(&format!("{EXAMPLE}/src/test/java/example/OldTest.java"), old_test);
    let selection = "-Dtest=Slugs*#drops*+joins*, example.OldTest#fails+expects*+is*, !Old*#is?otSelected";
    let outcome = verify(&sandbox, &[selection, "-DfailIfNoTests=false"]);
    let log = outcome.text();
    assert_eq!(outcome.status, 1, "{log}");
    let summary = log.split_once("BUILD FAILURE").unwrap().1;
    for text in ["6, Failures: 2, Errors: 0, Skipped: 1", "<tea> but was: <cafe-con-leche>", "the count of shots"] {
        assert!(summary.contains(text), "`{text}` is not in: {log}");
    }
    assert!(log.contains(r#"[INFO] {"severity":"error","message":"a test's own"}"#), "{log}");
    let report =
        || String::from_utf8(sandbox.read(&format!("{EXAMPLE}/target/cortado-tests/TEST-cortado.xml"))).unwrap();
    assert_eq!(report().matches("<failure ").count(), 2);

    // A run that does not get to its end must not leave the report of an earlier one.
    assert_eq!(verify(&sandbox, &["-Dcortado.jdk=nowhere", &format!("-Dcortado.executable={CORTADO}")]).status, 1);
    assert!(report().contains(r#"tests="1" failures="0" errors="1""#) && report().contains("is not a JDK"));
}
