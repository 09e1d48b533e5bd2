//! Compiled programs and their surroundings, on both hosts.

use cortado_testkit::{Host, Jdk, Outcome, workspace_dir};

use crate::sandbox::{CORTADO, Sandbox, own_program, program};

#[test]
fn runs_the_readmes_example() {
    for jdk in Jdk::installed().unwrap() {
        let mut command = Sandbox::on(jdk).command(CORTADO);
        let outcome = Outcome::of(command.current_dir(workspace_dir()).args(["run", "examples/Hello.java"])).unwrap();
        assert_eq!((outcome.status, &*outcome.text(), &*outcome.stderr), (0, "Hello, world!\n", ""));
    }
}

#[test]
fn a_program_sees_its_surroundings_as_on_hotspot() {
    let (sandbox, program) = (Sandbox::new(), own_program("Surroundings"));
    sandbox.add_classes("classes", &program);
    let surround = |mut command: std::process::Command| {
        command.args(["--help", "", "é 𝄞"]).env("GREETING", "a=ü");
        let input = format!("one\r\n{}\nno newline", "ß".repeat(100_000));
        Outcome::with_input(&mut command, input.as_bytes()).unwrap().success().unwrap().text()
    };
    let properties = "-Dcolour=red -Dcolour=x=y -Dflag";
    let mut java = program.java(&sandbox.jdk).unwrap();
    java.env("JDK_JAVA_OPTIONS", format!("{properties} -ea"));
    let expected = surround(java);
    assert!(expected.starts_with("[--help, , é 𝄞]\na=ü null\ncolour=x=y\nflag=\nunset=null\nchecked\n3 one\n"));

    for host in Host::ALL {
        sandbox.succeeds(&format!(
            "build classes -o app.wasm --target {} {properties} --enable-assertions",
            host.target()
        ));
        let actual = surround(sandbox.launch(host, "app"));
        assert!(actual == expected, "{host}: {actual:.300}");
    }
}

#[test]
fn run_passes_on_arguments_and_the_exit_status() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Exits"));
    let outcome = sandbox.cortado("run classes -- -1");
    assert_eq!((outcome.status, &*outcome.text(), &*outcome.stderr), (255, "run 1\n", ""));
    assert_eq!(sandbox.names(), ["classes"]);
}

#[test]
fn an_uncaught_exception_is_reported_as_on_hotspot() {
    let (sandbox, program) = (Sandbox::new(), own_program("Uncaught"));
    sandbox.add_classes("classes", &program);
    let without_frames = |outcome: Outcome| {
        let headlines: Vec<_> =
            outcome.stderr.lines().filter(|line| !line.starts_with('\t')).map(str::to_owned).collect();
        (outcome.status, outcome.text(), headlines)
    };
    let expected = without_frames(Outcome::of(&mut program.java(&sandbox.jdk).unwrap()).unwrap());
    for host in Host::ALL {
        sandbox.succeeds(&format!("build classes -o app.wasm --target {}", host.target()));
        assert_eq!(without_frames(Outcome::of(&mut sandbox.launch(host, "app")).unwrap()), expected, "{host}");
    }
}

#[test]
fn a_jar_finds_its_libraries_from_another_folder() {
    let (sandbox, program) = (Sandbox::new(), program("apps/CommonmarkRender"));
    let [library] = &program.libraries().unwrap()[..] else { panic!("commonmark has no dependencies") };
    sandbox.write("my app/lib/common mark.jar", std::fs::read(library).unwrap());
    sandbox.add_jar("my app/app.jar", "Main-Class: CommonmarkRender\nClass-Path: lib/common%20mark.jar", &program);
    std::fs::create_dir(sandbox.path("elsewhere")).unwrap();

    let mut command = sandbox.command(CORTADO);
    let outcome =
        Outcome::of(command.current_dir(sandbox.path("elsewhere")).args(["run", "../my app/app.jar"])).unwrap();
    program.expected(&sandbox.jdk).unwrap().check(&outcome).unwrap();
}

#[test]
fn sources_compile_against_the_other_inputs_however_they_were_saved() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Exits"));
    sandbox.add_jar("hello.jar", "Main-Class: Hello", &program("size/Hello"));
    sandbox.write("@Word.java", "package app;\nclass Word { static final String TEXT = \"é\"; }");
    sandbox.write("Other.java", "class Other { static void call() { Exits.main(new String[0]); } }");
    let main =
        "\u{feff}public class Main {\r\n public static void main(String[] a) { Hello.main(a); Other.call(); }\r\n}\r\n";
    sandbox.write("Main.java", main);
    let stdout = sandbox.succeeds("run hello.jar Main.java Other.java @Word.java classes/Exits.class");
    assert_eq!(stdout, "Hello, world\nrun 1\n");
}

#[test]
fn a_missing_class_is_a_warning_and_then_an_exception() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("NeedsHelper"));
    std::fs::remove_file(sandbox.path("classes/NeedsHelper$Helper.class")).unwrap();

    let outcome = sandbox.cortado("build classes --target wasi -o app.wasm").success().unwrap();
    assert!(outcome.stderr.starts_with("warning: ") && outcome.stderr.contains("NeedsHelper$Helper"), "{outcome:?}");
    assert_eq!(sandbox.succeeds("run app.wasm"), "alone\n");
    assert_eq!(sandbox.succeeds("run app.wasm -- help"), "java.lang.NoClassDefFoundError: NeedsHelper$Helper\n");
    sandbox.fails("build classes --deny-missing", &["NeedsHelper$Helper"]);
}

#[test]
fn exports_that_only_javascript_could_call_are_no_obstacle() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@Import static native void log(String text);
        @Export static String greet(String name) { return "Hello, " + name; }
        public static void main(String[] args) { System.out.print(greet("Ada")); }"#,
    );
    assert_eq!(sandbox.succeeds("run A.java"), "Hello, Ada");
}

#[test]
fn a_component_gets_what_a_module_gets() {
    let sandbox = Sandbox::new();
    sandbox.write("data/in.txt", "from a file");
    sandbox.add_members(
        r#"static int[][] kept = new int[1000][];
        public static void main(String[] args) throws Exception {
            System.out.println(System.getenv("WORD") + " " + new String(System.in.readAllBytes()));
            System.out.println(new String(new java.io.FileInputStream("data/in.txt").readAllBytes()));
            switch (args[0]) {
                case "throw" -> System.out.println(kept[0].length);
                case "fill" -> { for (int i = 0; i < kept.length; i++) kept[i] = new int[100_000]; }
                case "sleep" -> Thread.sleep(600_000);
                default -> System.exit(200);
            }
        }"#,
    );
    for (way, status, message) in [
        ("throw", 1, "\tat A.main(A.java:6)"),
        ("fill", 1, "OutOfMemoryError"),
        ("sleep", 1, "time limit"),
        ("exit", 200, ""),
    ] {
        let mut command = sandbox.command(CORTADO);
        command.args("run A.java --target component --dir data --max-heap 8m --timeout 2s --".split(' ')).arg(way);
        let outcome = Outcome::with_input(command.env("WORD", "é"), b"typed").unwrap();
        assert_eq!((outcome.status, &*outcome.text()), (status, "é typed\nfrom a file\n"), "{outcome:?}");
        assert!(outcome.stderr.contains(message), "{outcome:?}");
    }
}
