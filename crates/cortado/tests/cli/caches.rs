//! What `cortado run` keeps from one edit to the next.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use cortado_testkit::Outcome;

use crate::sandbox::{CORTADO, Sandbox};

fn run_cached(sandbox: &Sandbox, arguments: &str) -> Outcome {
    let mut command = sandbox.command(CORTADO);
    command.arg("run").args(arguments.split(' ')).env("XDG_CACHE_HOME", sandbox.path("cache"));
    Outcome::of(command.env_remove("CORTADO_CHECK_IR")).unwrap()
}

fn only_file(sandbox: &Sandbox, kind: &str) -> PathBuf {
    let files = fs::read_dir(sandbox.path("cache/cortado").join(kind)).unwrap();
    let [file] = files.map(|file| file.unwrap().path()).collect::<Vec<_>>().try_into().unwrap();
    file
}

/// A module is kept only if the files that it was built from are a little older than the command.
fn let_files_settle() {
    thread::sleep(Duration::from_millis(2100));
}

#[test]
fn an_edit_is_never_lost_whatever_the_caches_hold() {
    let sandbox = Sandbox::new();
    let run = |factor: u32| {
        // The pattern makes the module large enough to have its functions kept.
        sandbox.add_members(&format!(
            r#"public static void main(String[] args) {{
                System.out.print(args[0].replaceAll(args[1], "<{factor}>") + args.length * {factor});
            }}"#
        ));
        let outcome = run_cached(&sandbox, "A.java -- abc b+");
        assert_eq!((outcome.text(), &*outcome.stderr), (format!("a<{factor}>c{}", 2 * factor), ""));
    };
    let_files_settle();
    run(3);
    run(5);
    for file in ["modules", "code", "javac"].map(|kind| only_file(&sandbox, kind)) {
        let bytes = fs::read(&file).unwrap();
        fs::remove_file(&file).unwrap();
        fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
    }
    run(5);
    run(70);
}

#[test]
fn a_module_serves_until_a_flag_or_a_file_changes() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"static native void absent();
        public static void main(String[] args) throws Exception {
            if (args.length > 0) absent();
            System.out.print((char) A.class.getResourceAsStream("/data.txt").read() + System.getProperty("key"));
        }"#,
    );
    sandbox.write("files/data.txt", "a");
    let_files_settle();
    let run = |value: &str| {
        let outcome = run_cached(&sandbox, &format!("A.java files -Dkey={value}"));
        assert!(outcome.stderr.starts_with("warning: ") && outcome.stderr.contains("A.absent"), "{}", outcome.stderr);
        (outcome.text(), only_file(&sandbox, "modules").metadata().unwrap().ino())
    };
    let first = run("1");
    assert_eq!(first.0, "a1");
    assert_eq!(run("1"), first);
    assert_eq!(run("2").0, "a2");

    let modified = sandbox.path("files/data.txt").metadata().unwrap().modified().unwrap();
    sandbox.write("files/data.txt", "b");
    fs::File::open(sandbox.path("files/data.txt")).unwrap().set_modified(modified).unwrap();
    assert_eq!(run("2").0, "b2");
}
