//! The npm packages that `cargo xtask dist` writes. The tests of the plugins use its Maven artifact.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use cortado_dist::{Binary, npm};
use cortado_testkit::{Outcome, node, stdout_of};
use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{CORTADO, Sandbox, assert_one_error};

const ECHO: &str = r#"public class Echo {
    public static void main(String[] args) throws Exception {
        System.out.println(args[0] + new String(System.in.readAllBytes()));
        System.exit(7);
    }
}"#;

const HOOKED: &str = r#"public class Hooked {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread.sleep(100);
        System.out.println("ready");
        Thread.sleep(60_000);
    }
}"#;

/// A command whose `PATH` has only Node, npm and the shell, and so neither Rust nor another cortado.
fn without_rust(sandbox: &Sandbox, program: &str) -> Command {
    let mut command = sandbox.command(sandbox.path(program));
    command.env("PATH", sandbox.path("bin")).env("npm_config_cache", sandbox.path("cache"));
    command.env("npm_config_offline", "true");
    command
}

#[test]
fn npx_runs_the_packed_binary() {
    let (sandbox, binary) = (Sandbox::new(), Binary::native(CORTADO.into()).unwrap());
    let tarballs = npm::pack(std::slice::from_ref(&binary), &sandbox.path("dist")).unwrap();
    fs::create_dir(sandbox.path("bin")).unwrap();
    symlink(node().unwrap(), sandbox.path("bin/node")).unwrap();
    for tool in ["npm", "npx", "sh"] {
        symlink(which::which(tool).unwrap(), sandbox.path("bin").join(tool)).unwrap();
    }
    sandbox.write("package.json", "{}");
    stdout_of(without_rust(&sandbox, "bin/npm").args(["install", "--no-audit", "--no-fund"]).args(tarballs)).unwrap();

    sandbox.write("Echo.java", ECHO);
    let mut npx = without_rust(&sandbox, "bin/npx");
    let outcome = Outcome::with_input(npx.args(["cortado", "run", "Echo.java", "--", "$a b "]), b"input").unwrap();
    assert_eq!((outcome.status, outcome.text().as_str()), (7, "$a b input\n"), "{}", outcome.stderr);

    sandbox.write("Hooked.java", HOOKED);
    let launcher = || without_rust(&sandbox, "node_modules/.bin/cortado");
    let mut child = launcher().args(["run", "Hooked.java"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "ready");
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!((lines.next().as_deref(), child.wait().unwrap().code()), (Some("hook"), Some(143)));

    sandbox.write(&format!("node_modules/@cortado/{}/cortado", binary.platform()), "#!/bin/sh\nkill -TERM $$\n");
    assert_eq!(launcher().status().unwrap().signal(), Some(Signal::TERM.as_raw()));

    fs::remove_dir_all(sandbox.path("node_modules/@cortado")).unwrap();
    assert_one_error(&Outcome::of(&mut launcher()).unwrap(), &[&format!("@cortado/{}", binary.platform())]);
}
