//! What a program's files look like from outside it: to other processes, to JavaScript, and after it has ended.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::LazyLock;

use cortado_testkit::{Host, Outcome, node, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, fixture, own_program, program};

/// `FileSteps` for both targets, built once.
static MODULES: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("FileSteps"));
    sandbox.succeeds("build classes -o node.wasm");
    sandbox.succeeds("build classes -o wasmtime.wasm --target wasi");
    ["node.wasm", "node.mjs", "wasmtime.wasm"].map(|name| (name, sandbox.read(name))).into()
});

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, bytes) in MODULES.iter() {
        sandbox.write(name, bytes);
    }
    sandbox
}

fn launch(sandbox: &Sandbox, host: Host) -> Command {
    sandbox.launch(host, &host.to_string())
}

fn on_hotspot(sandbox: &Sandbox) -> Command {
    let mut java = own_program("FileSteps").java(&sandbox.jdk).unwrap();
    java.current_dir(sandbox.path(""));
    java
}

fn on_plain_wasi(sandbox: &Sandbox, module: &str) -> Command {
    let mut command = sandbox.command(node().unwrap());
    command.arg(fixture("js/plain_wasi.mjs")).arg(module);
    command
}

/// The result of each step.
#[track_caller]
fn results(mut command: Command, steps: &str) -> Vec<String> {
    stdout_of(command.args(steps.split(' '))).unwrap().lines().map(str::to_owned).collect()
}

/// A run of `FileSteps` that goes on beside the test.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn start(mut command: Command, steps: &str) -> Self {
        let mut child = command.args(steps.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        Self(child, stdout)
    }

    fn next_result(&mut self) -> String {
        (&mut self.1).lines().next().unwrap().unwrap()
    }

    /// Ends a step `await-input`.
    fn resume(&mut self) {
        self.0.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
        assert_eq!(self.next_result(), "10");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn locks_hold_between_a_module_and_a_jvm() {
    for host in Host::ALL {
        let sandbox = sandbox();
        let mut module = Running::start(launch(&sandbox, host), "try-lock:a:0 read:a await-input unlock await-input");
        assert_eq!([module.next_result(), module.next_result()], ["true", ""], "{host}");
        assert_eq!(results(on_hotspot(&sandbox), "try-lock:a:1 try-lock:a:2"), ["false", "true"], "{host}");
        module.resume();
        assert_eq!(module.next_result(), "false", "{host}");

        let mut jvm = Running::start(on_hotspot(&sandbox), "try-lock:a:0 await-input write:a:new");
        assert_eq!(jvm.next_result(), "true", "{host}");
        let mut waiting = Running::start(launch(&sandbox, host), "write:a:old map:a:3 try-lock:a:1 lock:a get");
        assert_eq!([(); 3].map(|()| waiting.next_result())[2], "false", "{host}");
        jvm.resume();
        assert_eq!([waiting.next_result(), waiting.next_result()], ["true", "n"], "{host}");
    }
}

#[test]
fn a_component_that_run_builds_has_locks_and_permissions() {
    let (sandbox, text) = (Sandbox::new(), "0123456789".repeat(4000));
    sandbox.add_classes("classes", &own_program("FileSteps"));
    sandbox.write("a", &text);
    fs::set_permissions(sandbox.path("a"), fs::Permissions::from_mode(0o600)).unwrap();
    let mut command = sandbox.command(CORTADO);
    command.args("run classes --target component --dir . --".split(' ')).env("TMPDIR", sandbox.path("classes"));
    let steps = "try-lock:a:0 copy:a:b read:b temporary:/tmp list:classes/.. map:b:40000 put-ends await-input";
    let mut component = Running::start(command, steps);
    assert_eq!([(); 7].map(|()| component.next_result())[..5], ["true", "40000", &text, "true", "a,b,classes"]);
    assert_eq!(results(on_hotspot(&sandbox), "try-lock:a:1 try-lock:a:2"), ["false", "true"]);
    component.resume();
    assert_eq!(sandbox.read("b"), format!("<{}>", &text[1..39_999]).as_bytes());
    assert_eq!(fs::metadata(sandbox.path("b")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_mapped_buffer_reaches_its_file_however_the_program_ends() {
    for host in Host::ALL {
        let sandbox = sandbox();
        results(launch(&sandbox, host), "map:halted:2 put:ab halt");
        assert_eq!(sandbox.read("halted"), b"ab", "{host}");
        let mut killed = Running::start(launch(&sandbox, host), "map:killed:2 put:cd await-input");
        assert_eq!([(); 2].map(|()| killed.next_result())[1], "2", "{host}");
        drop(killed);
        assert_eq!(sandbox.read("killed"), b"cd", "{host}");
    }
}

#[test]
fn a_mapped_buffer_keeps_what_another_process_writes_between_its_stores() {
    for host in Host::ALL {
        let sandbox = sandbox();
        let mut module = Running::start(launch(&sandbox, host), "write:a:-old- map:a:5 await-input put-ends");
        assert_eq!([(); 2].map(|()| module.next_result())[0], "a", "{host}");
        sandbox.write("a", "-new-");
        module.resume();
        assert_eq!(module.next_result(), "0", "{host}");
        assert_eq!(sandbox.read("a"), b"<new>", "{host}");
    }
}

#[test]
fn a_mapped_buffer_reaches_its_file_when_an_export_returns() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@Export public static void store() throws Exception {
            var channel = new java.io.RandomAccessFile("table", "rw").getChannel();
            channel.map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, 11).put("0123456789".getBytes()).put((byte) 'x');
        }"#,
    );
    sandbox.succeeds("build A.java -o A.wasm");
    sandbox.evaluate("lib.store()");
    assert_eq!(sandbox.read("table"), b"0123456789x");
}

#[test]
fn a_copy_is_whole_and_private_if_its_source_is() {
    let sandbox = sandbox();
    sandbox.write("secret", "text");
    fs::set_permissions(sandbox.path("secret"), fs::Permissions::from_mode(0o600)).unwrap();
    stdout_of(sandbox.command("mkfifo").arg("pipe")).unwrap();
    for host in Host::ALL {
        assert_eq!(results(launch(&sandbox, host), "copy:secret:copy"), ["4"], "{host}");
        assert_eq!(fs::metadata(sandbox.path("copy")).unwrap().permissions().mode() & 0o777, 0o600, "{host}");
        for (step, expected) in [("copy:pipe:copy", "5"), ("seek:pipe", "java.io.IOException: Illegal seek")] {
            let pipe = sandbox.path("pipe");
            let writer = std::thread::spawn(move || fs::write(pipe, "piped"));
            assert_eq!(results(launch(&sandbox, host), step), [expected], "{host}");
            // The write fails if the program has ended without reading.
            let _ = writer.join().unwrap();
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_copy_does_not_trust_a_size_of_zero() {
    let sandbox = sandbox();
    let expected = fs::read("/proc/version").unwrap();
    results(launch(&sandbox, Host::Node), "copy:/proc/version:a");
    sandbox.succeeds("run wasmtime.wasm --dir /proc --dir . -- copy:/proc/version:b");
    assert_eq!([sandbox.read("a"), sandbox.read("b")], [expected.clone(), expected]);
}

#[test]
fn run_keeps_what_is_left_in_the_temporary_folder() {
    let sandbox = sandbox();
    fs::create_dir(sandbox.path("tmp")).unwrap();
    let run = |step| {
        let mut command = sandbox.command(CORTADO);
        Outcome::of(command.env("TMPDIR", sandbox.path("tmp")).args(["run", "wasmtime.wasm", "--", step])).unwrap()
    };
    assert_eq!(run("list:/tmp").stderr, "");
    let stderr = run("write:/tmp/report:text").stderr;
    let kept: Vec<_> = fs::read_dir(sandbox.path("tmp")).unwrap().map(|entry| entry.unwrap().path()).collect();
    let [folder] = &kept[..] else { panic!("{kept:?}") };
    assert!(stderr.starts_with("warning: ") && stderr.contains(folder.to_str().unwrap()), "{stderr}");
    assert_eq!(fs::read(folder.join("report")).unwrap(), b"text");
    assert_eq!(fs::metadata(folder).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn run_follows_links_only_into_the_given_folders() {
    let sandbox = sandbox();
    for name in ["one/a", "two/b", "outside"] {
        sandbox.write(name, name);
    }
    symlink("one", sandbox.path("alias")).unwrap();
    symlink("../two/b", sandbox.path("one/across")).unwrap();
    symlink(sandbox.path("outside"), sandbox.path("one/out")).unwrap();
    let mut command = sandbox.command(CORTADO);
    command.current_dir(sandbox.path("alias")).args(["run", "../wasmtime.wasm", "--dir", "../two", "--dir"]);
    command.arg(sandbox.path("alias")).arg("--");
    let results = results(command, "read:a read:../alias/a read:across read:out write:out:x date:out:0");
    assert_eq!(results[..3], ["one/a", "one/a", "two/b"]);
    assert!(results[3..].iter().all(|result| result.contains("Exception: out")), "{results:?}");
    assert_eq!(sandbox.read("outside"), b"outside");
}

#[test]
fn main_closes_the_files_that_it_leaves_open() {
    let script = r#"import { readdirSync } from "node:fs"; import { load } from "./node.mjs";
        const app = await load({ stdout() {} });
        const before = readdirSync("/dev/fd").length;
        for (let i = 0; i < 5; i++) await app.main(["leave-open:a", "lock:b"]);
        console.log(readdirSync("/dev/fd").length - before <= 1);"#;
    assert_eq!(sandbox().script(script), "true\n");
}

#[test]
fn files_in_memory_follow_the_callers_map() {
    let script = r#"import { load } from "./node.mjs";
        const files = new Map([["/d/old", new Uint8Array()]]);
        const changeFiles = () => files.delete("/d/old") && files.set("/d/new", new Uint8Array());
        const stdout = (text) => { process.stdout.write(text); changeFiles(); };
        await (await load({ files, stdout })).main(["list:/d", "list:/d", "lock:/d/new", "space:/d"]);"#;
    let text = sandbox().script(script);
    assert!(text.starts_with("old\nnew\ntrue\njava.lang.UnsupportedOperationException: "), "{text}");
}

#[test]
fn a_signed_jar_is_read_only_without_verification() {
    let sandbox = sandbox();
    let entries = [("META-INF/MANIFEST.MF", &b"Manifest-Version: 1.0\n"[..]), ("a", b"text"), ("META-INF/KEY.SF", b"")];
    sandbox.write_jar("plain.jar", &entries[..2]);
    sandbox.write_jar("signed.jar", &entries);
    for reader in ["jar-file", "jar-stream"] {
        let steps = format!("{reader}:plain.jar:true {reader}:signed.jar:false {reader}:signed.jar:true");
        let results = results(launch(&sandbox, Host::Node), &steps);
        assert_eq!(results[..2], ["text", "text"]);
        assert!(results[2].contains("does not support verifying a signed JAR"), "{results:?}");
    }
}

#[test]
fn another_engine_refuses_what_it_cannot_do() {
    let sandbox = sandbox();
    sandbox.write("b", "kept");
    let steps = "write:a:text temporary:. copy:a:b lock:a date:a:-1000 space:. mode:a flags:a";
    let results = results(on_plain_wasi(&sandbox, "wasmtime.wasm"), steps);
    assert_eq!(results.len(), 8, "{results:?}");
    assert!(results[1..4].iter().all(|result| result.contains("-D cortado.files.private=true")), "{results:?}");
    assert!(results[4..].iter().all(|result| result.contains("Exception: ")), "{results:?}");
    assert_eq!(sandbox.read("b"), b"kept");
}

#[test]
fn another_engine_finds_out_whether_a_directory_is_writable() {
    let sandbox = sandbox();
    fs::create_dir(sandbox.path("open")).unwrap();
    fs::create_dir(sandbox.path("shut")).unwrap();
    fs::set_permissions(sandbox.path("shut"), fs::Permissions::from_mode(0o555)).unwrap();
    let steps = "writable:open writable:shut list:open";
    assert_eq!(results(on_plain_wasi(&sandbox, "wasmtime.wasm"), steps), results(on_hotspot(&sandbox), steps));
}

#[test]
fn another_engine_works_as_hotspot_does_in_private_folders() {
    let (sandbox, program) = (Sandbox::new(), program("platform/FileOperations"));
    let expected = stdout_of(program.java(&sandbox.jdk).unwrap().current_dir(sandbox.path(""))).unwrap();
    sandbox.add_classes("classes", &program);
    sandbox.succeeds("build classes -o app.wasm --target wasi -D cortado.files.private=true");
    assert_eq!(stdout_of(&mut on_plain_wasi(&sandbox, "app.wasm")).unwrap(), expected);
}

#[test]
fn a_file_under_java_home_exists_like_any_other() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("FileSteps"));
    sandbox.write("home/a.txt", "");
    sandbox.succeeds("build classes -Djava.home=home -o node.wasm");
    assert_eq!(results(launch(&sandbox, Host::Node), "exists:home/a.txt exists:home/b.txt"), ["true", "false"]);
}
