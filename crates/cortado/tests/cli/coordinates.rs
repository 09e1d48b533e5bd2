//! Maven coordinates as inputs, and `//DEPS` lines.

use std::fs;
use std::process::Command;

use cortado_testkit::Outcome;

use crate::sandbox::{CORTADO, Sandbox, assert_one_error};

const COMMONMARK: &str = "org.commonmark:commonmark:0.33.0";

impl Sandbox {
    /// `cortado`, with a cache of its own.
    fn resolving(&self, arguments: &str) -> Command {
        let mut command = self.command(CORTADO);
        command.args(arguments.split_whitespace()).env("XDG_CACHE_HOME", self.path("cache"));
        command.env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        command
    }

    fn without_maven(&self, arguments: &str) -> Outcome {
        Outcome::of(self.resolving(arguments).env("PATH", self.path("empty"))).unwrap()
    }
}

#[test]
fn one_command_makes_an_npm_package_that_typescript_calls() {
    let sandbox = Sandbox::new();
    let exports = ["parser.Parser", "renderer.html.HtmlRenderer"]
        .map(|class| format!("--export org.commonmark.{class} --export org.commonmark.{class}.Builder"));
    let build = format!("build {COMMONMARK} {} --npm markdown -o markdown/markdown.wasm", exports.join(" "));
    Outcome::of(&mut sandbox.resolving(&build)).unwrap().success().unwrap();

    sandbox.write("package.json", r#"{ "type": "module" }"#);
    let install = ["install", "--offline", "--no-audit", "--install-links", "./markdown"];
    cortado_testkit::stdout_of(sandbox.command("npm").args(install)).unwrap();
    fs::remove_dir_all(sandbox.path("markdown")).unwrap();
    sandbox.write(
        "app.ts",
        r#"import { load } from "markdown";
        const { Parser, HtmlRenderer } = await load();
        const document = Parser.builder()?.build()?.parse("*hi*") ?? null;
        const html: string | null | undefined = HtmlRenderer.builder()?.build()?.render(document);
        console.log(html);"#,
    );
    sandbox.type_check("app.ts");
    assert_eq!(sandbox.node("app.ts").success().unwrap().text(), "<p><em>hi</em></p>\n\n");
}

#[test]
fn deps_lines_bring_dependencies_and_maven_runs_only_once() {
    let sandbox = Sandbox::new();
    // Hamcrest is a dependency of JUnit, whose own main methods must not count.
    let body =
        r#"public static void main(String[] a) { System.out.print(org.hamcrest.CoreMatchers.is(1).matches(1)); }"#;
    sandbox.write("A.java", format!("\u{feff}//DEPS junit:junit:4.13.2\r\nclass A {{ {body} }}"));
    assert_eq!(Outcome::of(&mut sandbox.resolving("run A.java")).unwrap().success().unwrap().text(), "true");

    // The toolkit works on an artifact itself, and its dependencies only resolve names.
    let verdict = sandbox.without_maven("verify junit:junit:4.13.2").success().unwrap().text();
    assert_eq!(verdict, "350 valid, 0 invalid, 0 undecided\n");
}

#[test]
fn an_artifact_that_has_moved_is_named() {
    let sandbox = Sandbox::new();
    let outcome = Outcome::of(&mut sandbox.resolving("verify org.apache.commons:commons-io:1.3.2")).unwrap();
    assert!(outcome.stderr.starts_with("warning: org.apache.commons:commons-io:1.3.2 has moved"), "{outcome:?}");
}

#[test]
fn what_cannot_be_resolved_is_named() {
    let sandbox = Sandbox::new();
    let outcome = Outcome::of(&mut sandbox.resolving("build junit:junit:0.0.0")).unwrap();
    assert_one_error(&outcome, &["Maven could not resolve junit:junit:0.0.0", "junit:junit:jar:0.0.0"]);
    assert_one_error(&sandbox.without_maven(&format!("build {COMMONMARK}")), &["`mvn`", COMMONMARK]);
    sandbox.fails("build junit:junit", &["junit:junit is neither a file nor group:artifact:version"]);
    sandbox.write("A.java", "\n//DEPS junit:junit\nclass A {}");
    sandbox.fails("build A.java", &["A.java:2", "`junit:junit`"]);
}
