//! `cortado build --watch`.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{CORTADO, Sandbox, program};

const PATIENCE: Duration = Duration::from_secs(120);
/// Several times what the watcher takes to notice a change.
const QUIET: Duration = Duration::from_secs(1);

struct Watch {
    process: Child,
    /// The lines of stderr.
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut process = sandbox.command(CORTADO).args(arguments.split(' ')).stderr(Stdio::piped()).spawn().unwrap();
        let (stderr, (sender, lines)) = (BufReader::new(process.stderr.take().unwrap()), mpsc::channel());
        thread::spawn(move || stderr.lines().try_for_each(|line| sender.send(line.unwrap())));
        Watch { process, lines }
    }

    /// Waits for the end of the next build, and expects these texts in what it has printed.
    #[track_caller]
    fn expect(&self, mentions: &[&str]) {
        let mut log = String::new();
        while !log.ends_with("waiting for a change\n") {
            log += &(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|error| panic!("{error}: {log}")) + "\n");
        }
        assert!(mentions.iter().all(|text| log.contains(text)), "{log}");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn follows_a_source_file_through_errors_and_ends_on_ctrl_c() {
    let sandbox = Sandbox::new();
    let save_by_renaming = |argument: &str| {
        sandbox.write("draft", format!("class A {{ void main() {{ System.out.print({argument}); }} }}"));
        fs::rename(sandbox.path("draft"), sandbox.path("A.java")).unwrap();
    };
    let mut watch = Watch::start(&sandbox, "build A.java --watch");
    watch.expect(&["cannot read A.java", "the build has failed"]);
    save_by_renaming("1");
    watch.expect(&["A.java has changed", "built in"]);
    save_by_renaming("(");
    watch.expect(&["A.java:1: error", "the build has failed"]);
    assert_eq!(sandbox.node("A.mjs").text(), "1");
    save_by_renaming("2");
    watch.expect(&["built in"]);
    assert_eq!(sandbox.node("A.mjs").text(), "2");

    kill_process(Pid::from_child(&watch.process), Signal::INT).unwrap();
    assert_eq!(watch.process.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(sandbox.names(), ["A.d.mts", "A.java", "A.mjs", "A.traces.json", "A.wasm"]);
}

#[test]
fn follows_every_kind_of_input_but_not_its_own_output() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Hello"));
    sandbox.write_jar("lib/a.jar", &[("META-INF/MANIFEST.MF", b"Class-Path: ../named.jar\n")]);
    sandbox.write_jar("named.jar", &[]);
    sandbox.write("arguments", "classes lib/* -o classes/app.wasm --watch");
    let watch = Watch::start(&sandbox, "build @arguments");
    watch.expect(&["built in"]);
    assert_eq!(watch.lines.recv_timeout(QUIET), Err(RecvTimeoutError::Timeout));

    sandbox.write_jar("named.jar", &[("new.txt", b"")]);
    watch.expect(&["named.jar has changed", "built in"]);
    sandbox.write("lib/b.jar", "half written");
    watch.expect(&["b.jar has changed", "the build has failed"]);
    fs::remove_file(sandbox.path("lib/b.jar")).unwrap();
    watch.expect(&["b.jar has changed", "built in"]);
    sandbox.write("arguments", "classes --no-such-option");
    watch.expect(&["--no-such-option", "the build has failed"]);
    sandbox.write("arguments", "classes -o other.wasm");
    watch.expect(&["arguments has changed", "built in"]);
    assert!(sandbox.path("other.wasm").exists());
    sandbox.write("classes/new/data.txt", "");
    watch.expect(&["data.txt has changed", "built in"]);
}

#[test]
fn a_build_ends_with_its_watcher() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Hello"));
    // The build waits for ever to read this source.
    assert!(sandbox.command("mkfifo").arg("A.java").status().unwrap().success());
    let mut watch = Watch::start(&sandbox, "build classes A.java --watch");
    let _being_read = fs::File::create(sandbox.path("A.java")).unwrap();
    watch.process.kill().unwrap();
    // The pipe closes once neither process has it.
    assert_eq!(watch.lines.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
}
