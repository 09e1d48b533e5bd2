//! Which resources of the class path are linked, and what their URLs can do.

use std::env;

use cortado_testkit::{Host, stdout_of};
use serde_json::json;

use crate::sandbox::{CORTADO, Sandbox, own_program};

const PATTERNS: &str = "classes/META-INF/native-image/example/resource-config.json";

#[test]
fn urls_behave_as_those_of_a_jar() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("ResourceUrls"));
    sandbox.add_classes("library/org/example", &own_program("ComputedNames"));
    for (name, contents) in [
        ("classes/read me é+#.txt", "spaced"),
        ("classes/shared.txt", "of the folder"),
        ("classes/notes/a.txt", "first"),
        ("classes/notes/.gitkeep", ""),
        ("classes/notes/B.txt", "second"),
        ("library/shared.txt", "of the JAR"),
        ("library/site/index.html", "<html></html>"),
        ("library/site/styles/dark.css", "p {}"),
        ("library/site/unnamed/deep/page.txt", "found by listing"),
    ] {
        sandbox.write(name, contents);
    }
    let tool = |name: &str, arguments: &[&str]| {
        stdout_of(sandbox.jdk.tool(name).current_dir(sandbox.path("")).env("LC_ALL", "C.UTF-8").args(arguments))
            .unwrap()
    };
    tool("jar", &["--create", "--file", "library.jar", "-C", "library", "."]);
    let class_path = env::join_paths(["classes", "library.jar"]).unwrap();
    let expected = tool("java", &["-classpath", class_path.to_str().unwrap(), "ResourceUrls", "org.example"]);
    sandbox.succeeds("build classes library.jar --main ResourceUrls -o app.wasm");
    assert_eq!(stdout_of(sandbox.launch(Host::Node, "app").arg("org.example")).unwrap(), expected);
}

#[test]
fn entries_of_a_jar_keep_their_times() {
    let (sandbox, program) = (Sandbox::new(), own_program("DatedEntries"));
    sandbox.add_classes("classes", &program);
    let java = |argument: &str| {
        let class_path = env::join_paths(["classes", "dated.jar"]).unwrap();
        let mut java = sandbox.jdk.tool("java");
        java.current_dir(sandbox.path("")).env("TZ", "UTC").arg("-cp").arg(class_path);
        stdout_of(java.args(["DatedEntries", argument])).unwrap()
    };
    java("write");
    sandbox.succeeds("build classes dated.jar --main DatedEntries -o app.wasm");
    assert_eq!(stdout_of(sandbox.launch(Host::Node, "app").env("TZ", "UTC").arg("read")).unwrap(), java("read"));
}

/// The first line of each resource, or the flag that would link it.
fn printed(sandbox: &Sandbox, flags: &str, names: &[&str]) -> Vec<String> {
    sandbox.succeeds(format!("build classes --on-miss throw -o app.wasm {flags}").trim_end());
    stdout_of(sandbox.launch(Host::Node, "app").args(names)).unwrap().lines().map(String::from).collect()
}

/// Each of these files has its own path as its first line.
fn sandbox_with(paths: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("PrintsResources"));
    for path in paths {
        sandbox.write(&format!("classes/{path}"), format!("{path}\nword=contents of {path}"));
    }
    sandbox
}

fn flag_for(path: &str) -> String {
    format!("--resource '{path}'")
}

#[test]
fn large_files_are_packed() {
    const LIMIT: usize = 128 << 10;
    let sandbox = sandbox_with(&[]);
    let files = [("texts/below.txt", LIMIT - 1), ("texts/at.txt", LIMIT), ("texts/above.txt", 8 * LIMIT)];
    let lines = files.map(|(path, size)| path.chars().cycle().take(size).collect::<String>());
    files.iter().zip(&lines).for_each(|((path, _), line)| sandbox.write(&format!("classes/{path}"), line));
    for flags in ["", "--heap linear"] {
        assert!(printed(&sandbox, flags, &files.map(|(path, _)| path)) == lines, "{flags}");
        let module = String::from_utf8_lossy(&sandbox.read("app.wasm")).into_owned();
        assert_eq!(files.map(|(path, _)| module.contains(&path.repeat(9))), [true, false, false]);
    }
}

#[test]
fn secrets_are_linked_only_by_a_constant_or_a_flag() {
    let guessed = [".env", ".git/config", "key.pem", "texts/id_rsa", "credentials.properties", "texts/account.json"];
    let linked = ["texts/en.txt", "trusted.jks", "tls/own.key", ".version", "secrets.properties"];
    let sandbox = sandbox_with(&[&guessed[..], &linked].concat());
    sandbox.write("classes/texts/account.json", "texts/account.json\n-----BEGIN PRIVATE KEY-----");
    sandbox.write(PATTERNS, json!({"resources": {"includes": [{"pattern": "[^/]*"}]}}).to_string());
    let expected = [guessed.map(flag_for).to_vec(), linked.map(String::from).to_vec()].concat();
    assert_eq!(printed(&sandbox, "", &[&guessed[..], &linked].concat()), expected);
    let module = String::from_utf8_lossy(&sandbox.read("app.wasm")).into_owned();
    assert!(module.contains("contents of texts/en.txt") && !module.contains("PRIVATE KEY"));
    assert!(guessed.iter().all(|path| !module.contains(&format!("contents of {path}"))));

    let flags = guessed.map(|path| format!("--resource {path}")).join(" ");
    assert_eq!(printed(&sandbox, &flags, &guessed), guessed);
}

#[test]
fn a_linked_text_links_the_files_that_it_quotes() {
    let names = ["views/base.html", "views/footer.html", "views/unused.html", "views/key.pem"];
    let sandbox = sandbox_with(&names);
    sandbox.write("classes/texts/en.txt", r#"{% extends "views/base.html" %} views/unused.html "views/key.pem""#);
    sandbox.write("classes/views/base.html", "views/base.html\n<#include 'footer.html'>");
    assert_eq!(printed(&sandbox, "", &names[..2]), names[..2]);
    let module = String::from_utf8_lossy(&sandbox.read("app.wasm")).into_owned();
    assert!(names[2..].iter().all(|path| !module.contains(&format!("contents of {path}"))));
}

#[test]
fn a_missed_folder_or_class_file_names_the_flag_that_links_it() {
    let (sandbox, names) = (sandbox_with(&["pages/a.txt", "Other.class"]), ["pages", "Other.class"]);
    let main = "--main PrintsResources";
    let advice = printed(&sandbox, main, &names);
    assert_eq!(advice, ["--resource 'pages' --resource 'pages/**'", "--resource '*.class'"]);
    let flags = format!("{main} {}", advice.join(" ").replace('\'', ""));
    assert_eq!(printed(&sandbox, &flags, &names), ["a.txt", "Other.class"]);
}

#[test]
fn a_recording_links_the_classes_that_a_program_loads_from_an_inner_jar() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("LoadsPlugin"));
    let [main, plugin, helper] = ["LoadsPlugin.class", "LoadsPlugin$Plugin.class", "LoadsPlugin$Helper.class"];
    let class = |name: &str| sandbox.read(&format!("classes/{name}"));
    sandbox.write_jar("a.jar", &[(plugin, &class(plugin)), (helper, &class(helper)), ("note.txt", b"inner")]);
    sandbox.write_jar("app.jar", &[(main, &class(main)), ("plugins/a.jar", &sandbox.read("a.jar"))]);

    let recorded = sandbox.cortado("record app.jar -o recording -- LoadsPlugin$Plugin");
    assert_eq!((recorded.text().as_str(), recorded.stderr.as_str()), ("loaded!\nnull\n", ""));
    let built = sandbox.cortado("build app.jar --recording recording --no-guess -O0");
    assert_eq!((built.status, built.stderr.as_str()), (0, ""));
    assert_eq!(sandbox.node("app.mjs LoadsPlugin$Plugin").text(), recorded.text());
    sandbox.fails("build app.jar -D cortado.link=classes:b.jar", &["`classes:b.jar` names no JAR"]);
}

#[test]
fn metadata_has_the_patterns_of_java() {
    let linked = ["pages/a.txt", "parts/b.txt", "c.txt", "dd.bin", "tls/ca.pem"];
    let unlinked = ["pages/draft.txt", "pages/old.txt", "de.bin"];
    let sandbox = sandbox_with(&[&linked[..], &unlinked].concat());
    let patterns =
        [r"pages/(?!draft).*\.txt", r"[a-z]++\Q/b.txt\E", r"ALL-UNNAMED:\Q/c.txt\E", r"(\p{L})\1\.bin", r".*\.pem"];
    let includes = patterns.map(|pattern| json!({"pattern": pattern}));
    let config = json!({"resources": {"includes": includes, "excludes": [{"pattern": r".*(?<=/old)\.txt"}]}});
    sandbox.write(PATTERNS, config.to_string());
    let expected =
        [linked.map(String::from).to_vec(), ["pages/**", "pages/**", "*.bin"].map(flag_for).to_vec()].concat();
    assert_eq!(printed(&sandbox, "", &[&linked[..], &unlinked].concat()), expected);

    sandbox.write(PATTERNS, json!({"resources": [{"pattern": "pages/(.*"}]}).to_string());
    sandbox.fails("build classes", &["resource-config.json", "`pages/(.*`", "not a regular expression"]);
}

#[test]
fn log4j_reads_its_configuration_from_the_class_path() {
    let (sandbox, program) = (Sandbox::new(), own_program("Log4jOrders"));
    sandbox.write(
        "resources/log4j2.xml",
        r#"<Configuration>
          <Appenders>
            <Console name="out"><PatternLayout pattern="%-5level [%t] %c{1} %X{user} %M - %m%n%ex{1}"/></Console>
            <File name="file" fileName="logs/app.log" append="false"><PatternLayout pattern="%p %c %m%ex{0}%n"/></File>
          </Appenders>
          <Loggers>
            <Logger name="shop.billing" level="debug"><AppenderRef ref="file"/></Logger>
            <Root level="info"><AppenderRef ref="out"/></Root>
          </Loggers>
        </Configuration>"#,
    );
    let mut class_path = program.class_path(&sandbox.jdk).unwrap();
    class_path.push(sandbox.path("resources"));
    let mut java = sandbox.jdk.tool("java");
    java.current_dir(sandbox.path("")).arg("-classpath").arg(env::join_paths(&class_path).unwrap()).arg("Log4jOrders");
    let expected = (stdout_of(&mut java).unwrap(), sandbox.read("logs/app.log"));
    std::fs::remove_dir_all(sandbox.path("logs")).unwrap();

    let flags = ["--main", "Log4jOrders", "-g", "-o", "app.wasm"];
    stdout_of(sandbox.command(CORTADO).arg("build").args(&class_path).args(flags)).unwrap();
    assert_eq!((stdout_of(&mut sandbox.launch(Host::Node, "app")).unwrap(), sandbox.read("logs/app.log")), expected);
}
