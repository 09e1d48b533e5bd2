//! What `--allow-net` lets a program reach, among servers that these tests start on loopback.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use cortado_testkit::{Jdk, Outcome, Server, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, own_program};

/// A command that tries each of the URLs, and prints a line for it.
fn reach(flags: &str, urls: &str) -> Command {
    static REACHES: LazyLock<PathBuf> = LazyLock::new(|| {
        let component = Path::new(env!("CARGO_TARGET_TMPDIR")).join("Reaches.wasm");
        let mut build = own_program("Reaches").build(Path::new(CORTADO), &Jdk::newest().unwrap()).unwrap();
        stdout_of(build.args(["--target", "component", "-Dcortado.link=http-urls", "-o"]).arg(&component)).unwrap();
        component
    });
    let mut command = Command::new(CORTADO);
    command.arg("run").arg(&*REACHES).args(flags.split_whitespace()).arg("--").args(urls.split(' '));
    command
}

fn greeter(options: &[&str]) -> Server {
    Server::start(&mut own_program("Greets").java_with(&Jdk::newest().unwrap(), options).unwrap(), "port ").unwrap()
}

#[test]
fn without_a_flag_nothing_is_reached_and_the_flag_is_named() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, port) = listener.local_addr().map(|address| (address, address.port())).unwrap();
    let urls = format!("tcp://{address} http://{address}/ http://localhost:{port}/ listen://127.0.0.1:0");
    let outcome = Outcome::of(&mut reach("", &urls)).unwrap();
    assert_eq!(outcome.text(), "denied\n".repeat(4), "{}", outcome.stderr);
    let flags: Vec<_> = outcome.stderr.lines().filter_map(|line| line.split('`').nth(1)).collect();
    let targets = [address.to_string(), format!("localhost:{port}"), "127.0.0.1".to_owned()];
    assert_eq!(flags, targets.map(|target| format!("--allow-net {target}")));
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_rule_allows_its_own_port_and_no_other_even_after_a_redirect() {
    let (server, other) = (greeter(&[]), TcpListener::bind("127.0.0.1:0").unwrap());
    let (port, other) = (server.address.port(), other.local_addr().unwrap());
    let urls = format!(
        "tcp://localhost:{port} http://localhost:{port}/ tcp://{other} http://127.0.0.1:{port}/?http://{other}/ listen://{other}"
    );
    for host in ["localhost", "127.0.0.1", "127.0.0.0/31", "*"] {
        let printed = stdout_of(&mut reach(&format!("--allow-net {host}:{port}"), &urls)).unwrap();
        assert_eq!(printed, "connected\nhello\ndenied\ndenied\ndenied\n", "{host}");
    }
    assert_eq!(stdout_of(&mut reach("--allow-net localhost", "listen://127.0.0.1:0")).unwrap(), "listening\n");
}

#[test]
fn a_server_needs_a_trusted_certificate_for_its_name() {
    let sandbox = Sandbox::new();
    for arguments in [
        "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -keystore keys",
        "-exportcert -rfc -keystore keys -file own.pem",
        "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -keystore other",
        "-exportcert -rfc -keystore other -file other.pem",
    ] {
        let mut keytool = sandbox.jdk.tool("keytool");
        stdout_of(keytool.current_dir(sandbox.path("")).args(arguments.split(' ')).args(["-storepass", "secret"]))
            .unwrap();
    }
    let keys = format!("-Djavax.net.ssl.keyStore={}", sandbox.path("keys").display());
    let server = greeter(&[&keys, "-Djavax.net.ssl.keyStorePassword=secret"]);
    let urls = format!("https://{}/ https://localhost:{}/", server.address, server.address.port());
    for (roots, first) in [("own.pem", "hello"), ("other.pem", "SSLHandshakeException")] {
        let mut command = reach("--allow-net 127.0.0.1", &urls);
        let printed = stdout_of(command.env("SSL_CERT_FILE", sandbox.path(roots)).env_remove("SSL_CERT_DIR")).unwrap();
        assert_eq!(printed, format!("{first}\nSSLHandshakeException\n"));
    }
}

#[test]
fn the_flag_is_refused_where_it_cannot_work() {
    let sandbox = Sandbox::new();
    sandbox.add_module("module", "(module)");
    sandbox.fails("run module.wasm --allow-net localhost", &["--target component"]);
    for flags in ["--allow-net http://localhost", "--allow-net localhost:0", "--allow-net localhost --target wasi"] {
        assert_eq!(sandbox.cortado(&format!("run module.wasm {flags}")).status, 2, "{flags}");
    }
}
