//! Follows the advice of each kind of miss: one build with the flags of the first message must give HotSpot's output.
//!
//! To add a kind, put a program into `advice/programs` and a row into the table. The program should miss several
//! times, so that the advice has to cover a family. What it must not own goes into `advice/library`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use cortado_testkit::{Host, Outcome, cached, stdout_of};
use walkdir::WalkDir;

use crate::sandbox::{CORTADO, Sandbox, fixture};

/// A deque of a `Year`, a `UUID` and a `Set`, as HotSpot writes it.
const STREAM: &str = "\
    rO0ABXNyABRqYXZhLnV0aWwuQXJyYXlEZXF1ZSB82i4kDaCLAwAAeHB3BAAAAANzcgANamF2YS50aW1lLlNlcpVdhLobIkiyDAAAeHB3BQsAAAfk\
    eHNyAA5qYXZhLnV0aWwuVVVJRLyZA/eYbYUvAgACSgAMbGVhc3RTaWdCaXRzSgALbW9zdFNpZ0JpdHN4cAAAAAAAAAACAAAAAAAAAAFzcgARamF2\
    YS51dGlsLkNvbGxTZXJXjqu2OhuoEQMAAUkAA3RhZ3hwAAAAAncEAAAAAXNyAA5qYXZhLmxhbmcuTG9uZzuL5JDMjyPfAgABSgAFdmFsdWV4cgAQ\
    amF2YS5sYW5nLk51bWJlcoaslR0LlOCLAgAAeHAAAAAAAAAAA3h4";

/// Each file holds one line, which a bundle can read too.
const RESOURCES: [&str; 10] = [
    "pages/en/index.html",
    "pages/de/style.css",
    "settings/a.json",
    "settings/b.json",
    "settings/server.pem",
    "it's[1]/$HOME",
    "it's[1]/*",
    "texts/menu.properties",
    "texts/menu_fi.properties",
    "texts/menu_sv.properties",
];

/// Each row has the test's name, the program, its arguments, and a part of the first message.
macro_rules! table {
    ($($name:ident: $program:literal, $arguments:expr, $problem:literal;)+) => {
        $(#[test]
        fn $name() {
            follow_advice($program, $arguments, $problem);
        })+
    };
}

table! {
    classes: "Instances", "shop.codecs.Plain shop.codecs.Packed", "the class shop.codecs.Plain";
    jdk_classes: "Instances", "java.util.concurrent.atomic.DoubleAdder java.util.concurrent.atomic.LongAdder", "class";
    nested_and_absent_classes: "FindsClasses", "shop.codecs.Outer$Middle shop.codecs.Nil shop.codecs.Shelf", "Middle";
    internal_classes: "FindsClasses", "sun.nio.ch.Net sun.nio.ch.IOUtil", "the JDK may have a class";
    initializers: "Initializes", "", "the initialiser of";
    methods: "CallsMethods", "0 describe 1 describe 1 toString", "shop.codecs.Plain";
    inherited_methods: "CallsMethods", "2 size 2 isEmpty 2 hashCode 2 getClass", "shop.codecs.Shelf";
    jdk_methods: "CallsMethods", "3 incrementAndGet 4 decrementAndGet", "AtomicInteger";
    methods_of_stand_ins: "CallsMethods", "6 checkError 6 flush", "java.io.PrintStream";
    methods_of_strings: "CallsMethods", "5 length 5 isBlank", "java.lang.String";
    methods_of_lambdas: "CallsLambdas", "", "$$Lambda";
    methods_of_arrays: "ListsArrays", "getClass hashCode", "java.lang.Object";
    protected_jdk_methods: "CallsProtected", "setChanged", "java.util.Observable";
    private_jdk_fields: "ReadsPrivateFields", "size", "the field java.util.ArrayList.size";
    allocation: "Allocates", "3 4", "allocating";
    proxies: "Proxies", "shop.codecs.Reading shop.codecs.Writing", "shop.codecs.Reading";
    proxies_with_a_marker: "MarkedProxies", "", "a proxy class";
    serial_forms: "ReadsObjects", STREAM, "java.util.ArrayDeque";
    resources: "ReadsResources", "pages/en/index.html pages/de/style.css", "--resource 'pages/**'";
    resources_beside_a_secret: "ReadsResources", "settings/a.json settings/b.json", "--resource 'settings/*.json'";
    resources_with_odd_names: "ReadsResources", "it's[1]/$HOME it's[1]/*", "the resource it's[1]/$HOME";
    class_files: "ReadsResources", "shop/codecs/Plain.class shop/codecs/Packed.class", "Plain.class";
    jdk_class_files: "ReadsResources", "java/lang/Object.class java/util/List.class", "java/lang/Object.class";
    bundles_of_properties: "ReadsBundles", "texts.menu fi texts.menu sv", "texts/menu";
    bundles_of_classes: "ReadsBundles", "shop.words.Words de shop.words.Words fr shop.words.Glossary de", "Words";
    locales: "FormatsNumbers", "sw-KE fi de-CH hi-IN", "the locale sw-KE";
    locales_with_extensions: "FormatsNumbers", "de-DE-u-nu-arab fr", "the locale de-DE-u-nu-arab";
    locales_without_a_tag: "FormatsNumbers", ":pt_BR pl", "the locale pt_br";
    charsets: "Encodes", "Big5 Shift_JIS EUC-KR", "the charset Big5";
    digests: "Digests", "SHA3-256 MD2", "the algorithm SHA3-256";
    signatures: "Signs", "Ed25519 EdDSA", "the algorithm Ed25519";
    jdk_providers: "UsesProviders", "", "the JDK's service provider";
    logging: "ConfiguresLogging", "handlers=shop.logs.Printer shop.logs.Printer.formatter=shop.logs.Brief", "Printer";
    features: "Formats", "%tF", "formatting of dates";
    typed_messages: "FormatsMessages", "{0} {0,number,integer} {0,choice,0#none|1#some} {0,date,yyyy}", "typed";
    graphemes: "Matches", r"a \X \b{g}", "graphemes";
    calendars: "MakesCalendars", "en en-u-ca-buddhist en-u-ca-japanese", "the Japanese calendar";
    short_zone_ids: "FindsZones", "en en-u-tz-jptyo en-u-tz-usnyc", "short IDs of zones";
    logging_properties: "SetsLogging", "java.util.logging.config.file absent.properties", "configuring of logging";
}

fn follow_advice(program: &str, arguments: &str, problem: &str) {
    let sandbox = Sandbox::new();
    let compiled = compile(&sandbox);
    for file in fs::read_dir(&compiled).unwrap().map(Result::unwrap) {
        let name = file.file_name().display().to_string();
        if name.split(['$', '.']).next() == Some(program) {
            sandbox.write(&format!("classes/{name}"), fs::read(file.path()).unwrap());
        }
    }
    let library = compiled.join("library.jar");
    let build_and_run = |flags: &str| {
        // A shell reads the flags, as when a user pastes them.
        let command = format!(r#""$0" build classes --classpath "$1" -O0 -o app.wasm {flags}"#);
        stdout_of(sandbox.command("sh").env_remove("CORTADO_CHECK_IR").args(["-c", &command, CORTADO]).arg(&library))
            .unwrap();
        Outcome::of(sandbox.launch(Host::Node, "app").args(arguments.split_whitespace())).unwrap()
    };

    let Outcome { status, stderr, .. } = build_and_run("");
    let message = stderr.lines().find(|line| line.starts_with("error: ")).unwrap_or_default();
    assert!(status == 1 && message.contains(problem), "{stderr}");
    let cured = build_and_run(message.split_once("; build with ").unwrap().1);
    assert_eq!(cured.status, 0, "after {message}\n{}", cured.stderr);

    let mut java = sandbox.jdk.tool("java");
    java.arg("-classpath").arg(env::join_paths([sandbox.path("classes"), library]).unwrap());
    assert_eq!(cured.text(), stdout_of(java.arg(program).args(arguments.split_whitespace())).unwrap());
}

/// A folder with the classes of all programs, and `library.jar`.
fn compile(sandbox: &Sandbox) -> PathBuf {
    let sources = files_in(&fixture("advice"));
    let texts: Vec<_> = sources.iter().map(|source| fs::read(source).unwrap()).collect();
    let fill = |folder: &Path| {
        // The last flag drops the warning about `Unsafe`, which no annotation can.
        let lints = ["-Xlint:all", "-Werror", "-XDignore.symbol.file"];
        stdout_of(sandbox.jdk.tool("javac").args(lints).arg("-d").arg(folder).args(&sources))?;
        let library = sandbox.path("library");
        RESOURCES.iter().for_each(|path| sandbox.write(&format!("library/{path}"), format!("yes={path}")));
        let mut jar = sandbox.jdk.tool("jar");
        jar.current_dir(folder).args(["--create", "--file", "library.jar", "shop", "-C"]).arg(library).arg(".");
        stdout_of(&mut jar).map(drop)
    };
    cached("advice", (&sandbox.jdk, texts, RESOURCES), fill).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}
