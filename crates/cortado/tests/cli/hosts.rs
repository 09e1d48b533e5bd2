//! Holds both hosts to one contract, with modules that are written by hand.

use std::io::{Read, Write};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, SystemTime};

use cortado_testkit::{Host, Outcome, node};

use crate::sandbox::{Sandbox, assert_one_error};

const ECHO: &str = include_str!("wat/echo.wat");

fn sandbox_with(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_module("program", text);
    sandbox
}

fn run(host: Host, text: &str) -> Outcome {
    Outcome::of(&mut sandbox_with(text).launch(host, "program")).unwrap()
}

/// A module with these further fields, and this body for `_start`.
fn module(fields: &str, body: &str) -> String {
    format!(r#"(module {fields} (memory (export "memory") 1) (func (export "_start") {body}))"#)
}

/// More than a pipe holds, and not valid UTF-8.
fn many_bytes() -> Vec<u8> {
    (0..3_000_000_u32).map(|i| (i % 251) as u8).collect()
}

#[test]
fn runs_gc_exceptions_and_tail_calls() {
    for host in Host::ALL {
        let outcome = run(host, include_str!("wat/greet.wat"));
        assert_eq!((outcome.status, &*outcome.text(), &*outcome.stderr), (41, "é\nend", "oops\n"), "{host}");
    }
}

#[test]
fn passes_on_every_kind_of_exit_status() {
    let import = r#"(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))"#;
    for host in Host::ALL {
        assert_eq!(run(host, &module("", "")).status, 0, "{host}");
        for status in [0, 1, 126, 255] {
            let outcome = run(host, &module(import, &format!("(call $exit (i32.const {status})) unreachable")));
            assert_eq!((outcome.status, &*outcome.stderr), (status, ""), "{host}");
        }
    }
}

#[test]
fn passes_on_arguments_and_the_environment() {
    let sandbox = sandbox_with(ECHO);
    for host in Host::ALL {
        let mut command = sandbox.launch(host, "program");
        let outcome = Outcome::of(command.args(["--help", "", "é 𝄞"]).env("GREETING", "a=ü")).unwrap();
        assert_eq!(outcome.text(), "--help\0\0é 𝄞\0", "{host}");
        assert!(outcome.stderr.split('\0').any(|variable| variable == "GREETING=a=ü"), "{host}");
    }
}

#[test]
fn copies_bytes_between_pipes() {
    let sandbox = sandbox_with(ECHO);
    for host in Host::ALL {
        let mut command = sandbox.launch(host, "program");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let writer = thread::spawn(move || stdin.write_all(&many_bytes()).unwrap());
        let output = child.wait_with_output().unwrap();
        writer.join().unwrap();
        assert!(output.status.success() && output.stdout == many_bytes(), "{host}");
    }
}

#[test]
fn node_waits_for_pipes_that_do_not_block() {
    let sandbox = sandbox_with(ECHO);
    let mut command = sandbox.command(node().unwrap());
    // Node makes a pipe non-blocking as soon as anything mentions its stream.
    command.args(["--import", "data:text/javascript,process.stdin;process.stdout", "program.mjs"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The program prints its environment and then reads. The pauses let it find one pipe empty and the other full.
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let writer = thread::spawn(move || {
        thread::sleep(Duration::from_millis(100));
        stdin.write_all(&many_bytes()).unwrap();
    });
    thread::sleep(Duration::from_millis(200));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    assert!(output.status.success() && output.stdout == many_bytes());
}

#[test]
fn a_closed_pipe_is_an_error_for_the_program_to_handle() {
    const WASI_EPIPE: i32 = 64;
    let sandbox = sandbox_with(ECHO);
    for host in Host::ALL {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.launch(host, "program");
        let mut child = command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::null()).spawn().unwrap();
        // The write fails too if the program has already given up.
        let _ = child.stdin.take().unwrap().write_all(&many_bytes());
        assert_eq!(child.wait().unwrap().code(), Some(WASI_EPIPE), "{host}");
    }
}

#[test]
fn gives_clocks_sleep_and_random_bytes() {
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap();
    for host in Host::ALL {
        let before = now();
        let stdout = run(host, include_str!("wat/clocks.wat")).success().unwrap().stdout;
        let numbers: Vec<u64> = stdout.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        let [time, slept, user_data, random] = numbers[..] else { panic!("{host} printed {stdout:?}") };
        assert!((before.as_millis()..=now().as_millis()).contains(&Duration::from_nanos(time).as_millis()), "{host}");
        assert!(slept >= 49_000_000, "{host} slept for {slept} ns");
        assert_eq!(user_data, 77, "{host}");
        assert_ne!(random, 0, "{host}");
    }
}

#[test]
fn the_stack_is_deeper_than_a_jvms() {
    let descend = "(func $descend (param $n i32) (result i32)
        (if (result i32) (local.get $n)
            (then (i32.add (call $descend (i32.sub (local.get $n) (i32.const 1))) (local.get $n)))
            (else (i32.const 0))))";
    let to_depth = |depth: i32| module(descend, &format!("(drop (call $descend (i32.const {depth})))"));
    for host in Host::ALL {
        run(host, &to_depth(500_000)).success().unwrap();
        assert_one_error(&run(host, &to_depth(i32::MAX)), &["stack"]);
    }
}

#[test]
fn a_trap_is_one_error() {
    for host in Host::ALL {
        assert_one_error(&run(host, &module("", "unreachable")), &["unreachable"]);
        assert_one_error(&run(host, &module("(func $start unreachable) (start $start)", "")), &["unreachable"]);
        assert_one_error(&run(host, &module("(tag $tag)", "(throw $tag)")), &["xception"]);
    }
}

#[test]
fn wasmtime_reports_a_full_heap() {
    let text = module("(type $longs (array i64))", "(drop (array.new_default $longs (i32.const 500_000_000)))");
    assert_one_error(&run(Host::Wasmtime, &text), &["out of memory"]);
}

#[test]
fn wasmtime_opens_only_the_folders_that_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("data/inside", "");
    sandbox.write("outside", "");
    let opens = |path: &str, flags: &str| {
        let text = include_str!("wat/open.wat").replace("\"PATH\"", &format!("{path:?}"));
        sandbox.write("open.wasm", wat::parse_str(text.replace("LENGTH", &path.len().to_string())).unwrap());
        let outcome = sandbox.cortado(&format!("run open.wasm{flags}"));
        assert_eq!(outcome.stderr, "");
        outcome.status == 0
    };
    assert!(opens("inside", " --dir data"));
    assert!(!opens("../outside", " --dir data"));
    assert!(!opens("outside", ""));
    sandbox.fails("run open.wasm --dir missing", &["cannot open the folder missing"]);
}

#[test]
fn run_refuses_what_is_no_wasi_command() {
    let sandbox = Sandbox::new();
    sandbox.write("text.wasm", "(module)");
    sandbox.fails("run text.wasm", &["text.wasm is not a WebAssembly module"]);
    sandbox.write("cut.wasm", &wat::parse_str(ECHO).unwrap()[..100]);
    sandbox.fails("run cut.wasm", &["cannot be run"]);
    sandbox.add_module("library", "(module)");
    sandbox.fails("run library.wasm", &["_start"]);
    sandbox.add_module("needy", &module(r#"(import "env" "draw" (func))"#, ""));
    sandbox.fails("run needy.wasm", &["env", "draw"]);
    assert_eq!(sandbox.cortado("run library.wasm -Dkey=value").status, 2);
    assert_eq!(sandbox.cortado("run library.wasm argument").status, 2);
}
