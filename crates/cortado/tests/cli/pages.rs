//! Pages that are written in Java, on the views of the web platform.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use cortado_testkit::{Outcome, chromium, firefox, node, target_dir, web};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::examples;
use crate::sandbox::{Sandbox, fixture};

/// The to-do page, and the one that tries each kind of WebIDL's types with each heap.
fn build_pages() -> Sandbox {
    let sandbox = Sandbox::new();
    let command = examples::copy(&sandbox, "todo");
    sandbox.write("Platform.java", fs::read(fixture("web/Platform.java")).unwrap());
    sandbox.write("web.jar", fs::read(web::jar().unwrap()).unwrap());
    for source in ["Todo.java", "Platform.java"] {
        // The JAR stands in for the installed artifact.
        let text = String::from_utf8(sandbox.read(source)).unwrap();
        sandbox.write(source, text.replace(&format!("//DEPS {}", web::COORDINATES), ""));
    }
    for command in [&command, "build Platform.java", "build Platform.java --heap linear -o Linear.wasm"] {
        sandbox.succeeds(&format!("{command} --classpath web.jar --deny-missing"));
    }
    sandbox
}

/// The files of the pages, which are built only once.
static PAGES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let sandbox = build_pages();
    sandbox.names().into_iter().map(|name| (name.clone(), sandbox.read(&name))).collect()
});

fn file(name: &str) -> &'static [u8] {
    &PAGES.iter().find(|(other, _)| other == name).unwrap().1
}

/// Leaves a screenshot in `target/screenshots`.
fn drive(browser: &str, executable: &Path) {
    let sandbox = Sandbox::new();
    PAGES.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    let screenshots = target_dir().join("screenshots");
    fs::create_dir_all(&screenshots).unwrap();
    let mut driver = sandbox.command(node().unwrap());
    driver.arg(fixture("js/pages.mjs")).arg(browser).arg(executable).arg(sandbox.path("")).arg(screenshots);
    assert_eq!(Outcome::of(&mut driver).unwrap().success().unwrap().text(), "done\n");
}

#[test]
fn the_pages_work_in_chromium() {
    drive("chromium", &chromium().unwrap());
}

#[test]
fn the_pages_work_in_firefox() {
    drive("firefox", &firefox().unwrap());
}

#[test]
fn the_to_do_page_is_small_and_has_no_javascript_in_its_source() {
    let gzipped = |name| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(file(name)).unwrap();
        encoder.finish().unwrap().len()
    };
    let size = gzipped("Todo.wasm") + gzipped("Todo.mjs");
    assert!(size <= 25_000, "the module and its loader take {size} bytes");
    let [source, loader] = ["Todo.java", "Todo.mjs"].map(|name| String::from_utf8_lossy(file(name)));
    assert!(!source.contains("@Import"));
    for absent in ["eval(", "new Function", "innerHTML", "WebSocket"] {
        assert!(!loader.contains(absent), "the loader has {absent}");
    }
}
