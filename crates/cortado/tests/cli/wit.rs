//! `cortado bindgen`, and builds with `--wit`.

mod echo;

use std::fs;
use std::path::PathBuf;

use cortado_testkit::{Outcome, node, stdout_of, workspace_dir};
use walkdir::WalkDir;

use crate::sandbox::{Sandbox, fixture};

/// What the example's editor prints.
pub const FINDINGS: &str = "line 2: longer than 20 characters\nfailed: the width must be a number, not wide\n";

const SHOP: &str = "package a:shop;
interface stock { count: func(name: string) -> u32; reset: func(); }
interface till { price: func(names: list<string>) -> u32; }
world app { import stock; export till; }";

pub fn run_editor(sandbox: &Sandbox, component: &str) -> String {
    let editor = workspace_dir().join("examples/plugin/editor.mjs");
    Outcome::of(sandbox.command(node().unwrap()).arg(editor).arg(component)).unwrap().success().unwrap().text()
}

/// The paths of the files under a folder, relative to it and sorted.
fn files_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let files = WalkDir::new(sandbox.path(folder)).sort_by_file_name().into_iter().map(|it| it.unwrap().into_path());
    let name = |path: PathBuf| path.strip_prefix(sandbox.path(folder)).unwrap().to_str().unwrap().replace('\\', "/");
    files.filter(|path| path.is_file()).map(name).collect()
}

/// Compiles all sources under some folders into `classes`, and allows no warning.
fn javac(sandbox: &Sandbox, folders: &[&str]) {
    sandbox.succeeds("api");
    let mut javac = sandbox.command(sandbox.jdk.tool("javac").get_program());
    javac.args(["-J-XX:TieredStopAtLevel=1", "--release", "17", "-encoding", "US-ASCII", "-Xlint:all", "-Werror"]);
    javac.args(["-Xdoclint:all,-missing", "-cp", "cortado-api.jar", "-d", "classes"]);
    for folder in folders {
        javac.args(files_in(sandbox, folder).iter().map(|name| format!("{folder}/{name}")));
    }
    stdout_of(&mut javac).unwrap();
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8_lossy(&sandbox.read(name)).into_owned()
}

#[test]
fn the_example_builds_from_source_and_runs() {
    let (sandbox, sources) = (Sandbox::new(), workspace_dir().join("examples/plugin/src/main"));
    sandbox.write("LongLines.java", fs::read(sources.join("java/example/LongLines.java")).unwrap());
    sandbox.write("wit/plugin.wit", fs::read(sources.join("wit/plugin.wit")).unwrap());
    sandbox.succeeds("build LongLines.java --wit wit -o plugin.wasm");
    assert_eq!(run_editor(&sandbox, "plugin.wasm"), FINDINGS);

    sandbox.fails("run plugin.wasm", &["needs a host for its own world"]);
    assert!(sandbox.cortado("build LongLines.java").stderr.contains("name its WIT with --wit"));
}

#[test]
fn bindings_compile_whatever_their_names() {
    let sandbox = Sandbox::new();
    let names = fs::read_to_string(fixture("wit/names.wit")).unwrap();
    sandbox.write("names.wit", &names);
    sandbox.write("saved.wit", format!("\u{feff}{}", names.replace('\n', "\r\n")));
    sandbox.write("echo.wit", fs::read(fixture("wit/echo.wit")).unwrap());
    let cases = (0..1000).map(|index| format!("case{index}(list<string>), ")).collect::<String>();
    let constants = (0..2000).map(|index| format!("the-constant-that-has-the-number{index}, ")).collect::<String>();
    let large = format!("variant v {{ {cases} }} enum e {{ {constants} }} import f: func(v: v, e: e) -> v;");
    sandbox.write("large.wit", format!("package a:large; world w {{ {large} }}"));
    sandbox
        .write("wasi.wit", "package a:b; world w { include wasi:cli/command@0.2.12; include wasi:http/proxy@0.2.12; }");
    for name in ["names", "saved", "echo", "large", "wasi"] {
        sandbox.succeeds(&format!("bindgen {name}.wit -o {name}"));
    }
    javac(&sandbox, &["names", "echo", "large", "wasi"]);

    let mut classes: Vec<String> = files_in(&sandbox, "classes").iter().map(|name| name.to_lowercase()).collect();
    classes.sort();
    assert!(classes.windows(2).all(|pair| pair[0] != pair[1]) && !classes.iter().any(|it| it.ends_with("/aux.class")));
    for name in files_in(&sandbox, "names") {
        assert_eq!(text(&sandbox, &format!("names/{name}")), text(&sandbox, &format!("saved/{name}")));
    }
    let docs = text(&sandbox, "names/java_/package_/class_/ClassFunctions.java");
    assert!(docs.contains("Ends *&#47; no comment, is no &lt;b&gt;HTML&lt;/b&gt; &amp; no &#92;u escape"), "{docs}");
    assert!(sandbox.path("names/value_/x/v0_2_0_rc_1/y/Kind.java").exists());
    assert!(text(&sandbox, "wasi/wasi/http/types/Fields.java").contains("public Fields clone_() {"));
    // The items of these bindings are too long for one string each, and still count as current.
    sandbox.succeeds("bindgen large.wit -o large");
    sandbox.write("Main.java", "class Main { public static void main(String[] args) {} }");
    sandbox.succeeds("build Main.java classes --wit large.wit");
}

#[test]
fn regenerating_removes_stale_files_and_keeps_the_users() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.wit", SHOP);
    sandbox.succeeds("bindgen shop.wit -o src");
    sandbox.write("src/a/shop/stock/Copy.java", sandbox.read("src/a/shop/stock/Stock.java"));
    sandbox.write("src/Own.java", "class Own {}");
    let time = || fs::metadata(sandbox.path("src/a/shop/app/AppImportsGlue.java")).unwrap().modified().unwrap();
    let before = time();
    sandbox.succeeds("bindgen shop.wit -o src");
    assert_eq!(time(), before);

    sandbox.write("shop.wit", "package a:shop; world app { import ping: func(); }");
    sandbox.write("src/a/shop/app/AppImports.java", "class Mine {}");
    sandbox.fails("bindgen shop.wit -o src", &["AppImports.java was not written by cortado"]);
    assert!(sandbox.path("src/a/shop/till/Till.java").exists());
    fs::remove_file(sandbox.path("src/a/shop/app/AppImports.java")).unwrap();
    sandbox.succeeds("bindgen shop.wit -o src");
    let left = ["Own.java", "a/shop/app/AppImports.java", "a/shop/app/AppImportsGlue.java", "a/shop/stock/Copy.java"];
    assert_eq!(files_in(&sandbox, "src"), left);
    assert!(!sandbox.path("src/a/shop/till").exists());
}

#[test]
fn what_is_unsupported_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let numbered = |count, item: &str| (0..count).map(|it| item.replace('#', &format!("{it}"))).collect::<String>();
    let doubling = (1..40).map(|it| format!("type t{it} = tuple<t{0}, t{0}>;", it - 1)).collect::<String>();
    for (items, mention) in [
        ("f: async func();", "the function `f` of `a:b/i` is async"),
        ("f: func() -> option<stream<u8>>;", "uses `stream`"),
        ("record r { x: future }", "the type `r` of `a:b/i` uses `future`"),
        ("f: func(e: error-context);", "uses `error-context`"),
        ("type t = list<u8, 4>;", "uses a fixed-length list"),
        ("record r {}", "has an empty `record`"),
        (&format!("flags f {{ {} }}", numbered(33, "x#, ")), "33"),
        (&format!("f: func({});", numbered(128, "x#: u64, ")), "more parameters than Java allows"),
        (&format!("type t0 = u8; {doubling}"), "more than 1000 parts"),
        ("f: func(x: nothing);", "`nothing`"),
    ] {
        sandbox.write("a.wit", format!("package a:b;\ninterface i {{ {items} }}\nworld w {{ import i; }}"));
        sandbox.fails("bindgen a.wit -o out", &["a.wit:2:", mention]);
    }
    sandbox.write("a.wit", "package a:b; world one {} world two { import f: async func(); }");
    sandbox.fails("bindgen a.wit -o out", &["--world: one, two"]);
    sandbox.fails("bindgen a.wit --world three -o out", &["`three`", "one, two"]);
    sandbox.fails("bindgen absent.wit -o out", &["absent.wit"]);
    assert_eq!(sandbox.names(), ["a.wit"]);
    sandbox.succeeds("bindgen a.wit --world one -o out");
}

#[test]
fn classes_that_do_not_match_the_world_are_errors_that_name_both() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.wit", SHOP);
    sandbox.succeeds("bindgen shop.wit -o generated");
    let body = "implements a.shop.till.Till {
        public int price(java.util.List<String> names) { return a.shop.stock.Stock.count(names.get(0)); } }";
    for (name, mark) in [("First", "@cortado.wit.Exported"), ("Second", "@cortado.wit.Exported"), ("Plain", "")] {
        sandbox.write(&format!("own/{name}.java"), format!("{mark} class {name} {body}"));
    }
    sandbox.write("own/Idle.java", "@cortado.wit.Exported class Idle {}");
    javac(&sandbox, &["generated", "own"]);
    for name in ["First", "Second", "Plain", "Idle"] {
        sandbox.move_to_jar("classes", &[name], &format!("{name}.jar"));
    }

    sandbox.succeeds("build classes First.jar --wit shop.wit -o shop.wasm");
    let component = text(&sandbox, "shop.wasm");
    assert!(component.contains("count") && !component.contains("reset"));
    assert!(sandbox.succeeds("why a.shop.stock.Stock.count classes First.jar --wit shop.wit").contains("First.price"));
    assert!(sandbox.succeeds("size classes First.jar --wit shop.wit").contains("(component)"));
    sandbox.fails("build classes First.jar", &["First is marked @Exported", "--wit"]);
    assert_eq!(sandbox.cortado("build classes First.jar --wit shop.wit --target js").status, 2);

    let fails = |jars: &str, mentions: &[&str]| sandbox.fails(&format!("build classes {jars}--wit shop.wit"), mentions);
    fails("", &["`export a:shop/till`", "`price`", "Implement a.shop.till.Till"]);
    fails("Plain.jar ", &["`export a:shop/till`", "Plain implements a.shop.till.Till: mark it"]);
    fails("First.jar Second.jar ", &["First and Second", "`export a:shop/till`"]);
    fails("First.jar Idle.jar ", &["Idle is marked", "a:shop/app", "a.shop.till.Till"]);
    for (old, new, mentions) in [
        (
            "name: string",
            "name: u8",
            ["StockGlue", "WIT has `count: func(name: u8)", "have `count: func(name: string)"],
        ),
        ("a:shop;", "a:shop@2.0.0;", ["TillGlue", "WIT has `export a:shop/till@2.0.0`", "have `export a:shop/till`"]),
        ("import stock;", "", ["AppImportsGlue", "shop.wit", "bindings have `import a:shop/stock`"]),
        ("world app", "world next", ["AppImportsGlue", "WIT has `world a:shop/next`", "have `world a:shop/app`"]),
    ] {
        sandbox.write("shop.wit", SHOP.replace(old, new));
        fails("First.jar ", &mentions);
    }

    // Now the bindings are current, and the class is not.
    sandbox.write("shop.wit", SHOP.replace("list<string>", "list<list<u8>>"));
    sandbox.succeeds("bindgen shop.wit -o generated");
    javac(&sandbox, &["generated"]);
    fails(
        "First.jar ",
        &["`price: func(names: list<list<u8>>) -> u32`", "First.price(Ljava/util/List<Ljava/lang/String;>;)I"],
    );
}

#[test]
fn a_program_calls_wasi_through_its_own_bindings() {
    let sandbox = Sandbox::new();
    sandbox.write("app.wit", "package a:b; world app { include wasi:cli/command@0.2.12; }");
    let body = r#"System.out.println("the runtime");
        try (var out = wasi.cli.stdout.Stdout.getStdout()) {
            out.blockingWriteAndFlush(new byte[] {'o', 'k', (byte) ('0' + wasi.random.random.Random.getRandomBytes(3).length)});
        } catch (wasi.io.streams.StreamErrorException e) {
            throw new AssertionError();
        }"#;
    sandbox.write("Main.java", format!("class Main {{ public static void main(String[] args) {{ {body} }} }}"));
    assert_eq!(sandbox.succeeds("run Main.java --wit app.wit"), "the runtime\nok3");
    sandbox.write(
        "Own.java",
        format!("@cortado.wit.Exported class Own implements wasi.cli.run.Run {{ public void run() {{ {body} }} }}"),
    );
    assert_eq!(sandbox.succeeds("run Own.java --wit app.wit"), "the runtime\nok3");
    sandbox.write("Idle.java", "class Idle {}");
    sandbox
        .fails("build Idle.java --wit app.wit", &["`export wasi:cli/run@0.2.12`", "wasi.cli.run.Run", "a main method"]);
}
