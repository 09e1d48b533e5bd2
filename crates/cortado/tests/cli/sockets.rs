//! Sockets whose peer is another process on loopback, names, TLS, and hosts without a network.

use std::io::{self, BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use cortado_testkit::{Host, Jdk, Outcome, Server, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, fixture, own_program};

#[test]
fn a_client_meets_each_failure_as_on_hotspot_and_loses_no_bytes() {
    let peer = Server::start(&mut own_program("SocketPeer").java(&Jdk::newest().unwrap()).unwrap(), "port ").unwrap();
    let (program, port) = (own_program("SocketCalls"), peer.address.port().to_string());
    for jdk in Jdk::installed().unwrap() {
        let expected = stdout_of(program.java(&jdk).unwrap().args(["call", &port])).unwrap();
        assert!(expected.contains("Connect timed out") && expected.contains("b through the proxy"), "{expected}");
        let sandbox = Sandbox::on(jdk);
        sandbox.add_classes("classes", &program);
        for host in Host::ALL {
            let target = if host == Host::Node { "js" } else { "component" };
            let built = sandbox.cortado(&format!("build classes -o app.wasm --target {target}"));
            assert_eq!((built.status, &*built.stderr), (0, ""));
            assert_eq!(output(launch(&sandbox, host).args(["call", &port])), expected, "{host}");
            for ending in ["return", "close+exit"] {
                a_late_reader_gets_all(&mut launch(&sandbox, host), ending);
            }
            looks_up_names(&sandbox, host);
        }
    }
}

fn launch(sandbox: &Sandbox, host: Host) -> Command {
    let mut command = match host {
        Host::Node => sandbox.launch(host, "app"),
        Host::Wasmtime => Host::on_loopback(Path::new(CORTADO), &sandbox.path("app.wasm")),
    };
    command.current_dir(sandbox.path(""));
    command
}

#[track_caller]
fn output(command: &mut Command) -> String {
    Outcome::of(command).unwrap().success().unwrap().text()
}

fn a_late_reader_gets_all(command: &mut Command, ending: &str) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    let mut child = command.args(["flood", &port, ending]).stdout(Stdio::piped()).spawn().unwrap();
    let written = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    // A program that did not wait would be gone by then.
    thread::sleep(Duration::from_millis(200));
    let (mut stream, _) = listener.accept().unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let read = io::copy(&mut stream, &mut io::sink());
    assert!(child.wait().unwrap().success());
    assert_eq!(read.unwrap().to_string(), written, "{command:?}");
}

/// No resolver is asked: `cortado run` knows this name, and Node gets a stand-in.
fn looks_up_names(sandbox: &Sandbox, host: Host) {
    let mut command = launch(sandbox, host);
    command.env("NODE_OPTIONS", format!("--import {:?}", fixture("js/resolver.mjs")));
    let reason = match host {
        Host::Node => "Name or service not known",
        Host::Wasmtime => "Permission denied: the host must allow the address, as with --allow-net HOST[:PORT]",
    };
    let expected = format!(
        "localhost.: [localhost./127.0.0.1, localhost./0:0:0:0:0:0:0:1]\n\
         db.test: java.net.UnknownHostException: db.test: {reason}\n"
    );
    assert_eq!(output(command.args(["localhost.", "db.test"])), expected);
}

#[test]
fn tls_trusts_what_it_trusts_on_hotspot() {
    let (sandbox, program) = (Sandbox::new(), own_program("SecureSockets"));
    for name in ["own", "other"] {
        let mut keytool = sandbox.jdk.tool("keytool");
        keytool.args("-genkeypair -keyalg EC -ext san=ip:127.0.0.1 -storepass secret -dname".split(' '));
        stdout_of(keytool.arg(format!("CN={name}")).arg("-keystore").arg(sandbox.path(name))).unwrap();
    }
    let expected = output(program.java(&sandbox.jdk).unwrap().current_dir(sandbox.path("")));
    assert_eq!(expected.matches("CN=own 40000").count(), 2, "{expected}");
    sandbox.add_classes("classes", &program);
    sandbox.succeeds("build classes -o app.wasm");
    let outcome = Outcome::of(&mut launch(&sandbox, Host::Node)).unwrap().success().unwrap();
    assert_eq!(outcome.text(), expected);
    assert!(outcome.stderr.contains("trusts no certificates by default; set javax.net.ssl"), "{}", outcome.stderr);
}

#[test]
fn a_library_can_prepare_tls_that_is_not_linked_but_not_use_it() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("PreparesTls"));
    sandbox.move_to_jar("classes", &["WebClient"], "library.jar");
    sandbox.succeeds("build classes library.jar -o app.wasm");
    let cures = "TLS was not linked; build with -D cortado.link=tls-sockets\n".repeat(5);
    assert_eq!(output(&mut launch(&sandbox, Host::Node)), format!("0 protocols\n{cures}"));
}

#[test]
fn a_library_gets_sockets_from_a_flag_or_a_recording() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("ListensIndirectly"));
    sandbox.move_to_jar("classes", &["Listener"], "library.jar");
    let run = |flags: &str| {
        sandbox.succeeds(&format!("build classes library.jar -O0 -o app.wasm{flags}"));
        output(&mut launch(&sandbox, Host::Node))
    };
    assert_eq!(run(""), "sockets were not linked; build with -D cortado.link=tcp-sockets\n");
    assert_eq!(run(" -D cortado.link=tcp-sockets"), "listening\n");
    sandbox.succeeds("record classes library.jar -o recorded");
    assert_eq!(run(" --recording recorded"), "listening\n");
}

#[test]
fn a_target_without_sockets_warns_and_says_what_to_use() {
    let sandbox = Sandbox::new();
    sandbox.add_members("public static void main(String[] args) throws Exception { new java.net.Socket(); }");
    let built = sandbox.cortado("build A.java -o app.wasm --target wasi").success().unwrap();
    assert!(built.stderr.contains("\n  sockets with --target wasi\n"), "{}", built.stderr);
    for (input, advice) in [("app.wasm", "build with --target component"), ("A.java", "--allow-net HOST[:PORT]")] {
        let ran = sandbox.cortado(&format!("run {input}"));
        assert!(ran.status == 1 && ran.stderr.contains(advice), "{}", ran.stderr);
    }
}
