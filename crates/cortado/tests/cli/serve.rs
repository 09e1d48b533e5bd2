//! `cortado serve`, as clients on loopback see it.

use std::io::Write;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

use cortado_testkit::http::{Connection, Response};
use cortado_testkit::{Jdk, Outcome, Program, Server, soak, stdout_of, workspace_dir};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::examples;
use crate::sandbox::{CORTADO, Sandbox, assert_one_error, program};

/// Builds a program of `tests/serving` into a component.
fn build(name: &str, heap: &str) -> PathBuf {
    let program = Program::open(&workspace_dir().join(format!("tests/serving/{name}.java"))).unwrap();
    let component = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{heap}.wasm"));
    let mut build = program.build(Path::new(CORTADO), &Jdk::newest().unwrap()).unwrap();
    stdout_of(build.args(["--target", "component", "--heap", heap, "-o"]).arg(&component)).unwrap();
    component
}

fn serve_faulty(flags: &str) -> Command {
    static FAULTY: LazyLock<PathBuf> = LazyLock::new(|| build("Faulty", "linear"));
    let mut command = Command::new(CORTADO);
    command.arg("serve").arg(&*FAULTY).args(flags.split_whitespace());
    command
}

fn faulty(flags: &str) -> Server {
    Server::cortado(&mut serve_faulty(flags)).unwrap()
}

fn connect(server: &Server) -> Connection {
    Connection::open(server.address).unwrap()
}

fn get(server: &Server, path: &str) -> Response {
    connect(server).request(&format!("GET {path}"), "").unwrap()
}

fn ok(body: impl ToString) -> Response {
    Response { status: 200, body: body.to_string() }
}

/// Starts a request that sleeps, and waits until its handler runs.
fn start_sleeping(server: &Server, millis: u32) -> Connection {
    let mut connection = connect(server);
    connection.start(&format!("GET /sleep?{millis}"), "").unwrap();
    let started = Instant::now();
    while !server.output().unwrap().contains(&format!("sleeping for {millis}\n")) {
        assert!(started.elapsed() < Duration::from_secs(20), "the request has got no instance");
        thread::sleep(Duration::from_millis(5));
    }
    connection
}

#[test]
fn the_example_keeps_its_notes() {
    let sandbox = Sandbox::new();
    let arguments = examples::copy(&sandbox, "server");
    let server = Server::cortado(sandbox.command(CORTADO).args(arguments.split(' '))).unwrap();
    let (mut client, note) = (connect(&server), r#"{"id":1,"text":"café"}"#);
    assert_eq!(
        client.request("POST /notes", r#"{"text": "café"}"#).unwrap(),
        Response { status: 201, body: note.into() }
    );
    assert_eq!(client.request("POST /notes", "{").unwrap().status, 400);
    assert_eq!(get(&server, "/notes"), ok(format!("[{note}]")));
}

#[test]
fn a_hello_world_handler_is_small_with_either_heap() {
    for heap in ["gc", "linear"] {
        let component = build("HelloServer", heap);
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(&fs::read(&component).unwrap()).unwrap();
        let size = gzip.finish().unwrap().len();
        assert!(size <= 150_000, "{size} bytes with the heap {heap}");
        let server = Server::cortado(Command::new(CORTADO).arg("serve").arg(component)).unwrap();
        assert_eq!(get(&server, "/"), ok("Hello, world!\n"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn kept_machine_code_is_used_unless_it_is_damaged() {
    use std::os::unix::fs::MetadataExt;

    let sandbox = Sandbox::new();
    let serve = || {
        let server = Server::cortado(serve_faulty("").env("XDG_CACHE_HOME", sandbox.path("cache"))).unwrap();
        assert_eq!(get(&server, "/count"), ok(1));
        let file = fs::read_dir(sandbox.path("cache/cortado/servers")).unwrap().next().unwrap().unwrap();
        (file.path(), file.metadata().unwrap().ino())
    };
    let (file, inode) = serve();
    assert_eq!(serve().1, inode, "the file was written again");
    let intact = fs::read(&file).unwrap();
    let mut flipped = intact.clone();
    flipped[intact.len() / 2] ^= 1;
    for damaged in [&flipped, &intact[..intact.len() / 2], &[]] {
        fs::write(&file, damaged).unwrap();
        serve();
        assert!(fs::read(&file).unwrap() == intact);
    }
}

#[test]
fn requests_that_overlap_share_one_state() {
    let server = faulty("");
    let client = || (0..20).map(|_| get(&server, "/sleep?1").body.parse().unwrap()).collect::<Vec<u32>>();
    let mut counts = thread::scope(|scope| [(); 4].map(|()| scope.spawn(client)).map(|it| it.join().unwrap())).concat();
    counts.sort_unstable();
    assert_eq!(counts, (1..=80).collect::<Vec<_>>());
}

#[test]
fn a_long_request_does_not_split_the_state() {
    let server = faulty("");
    let mut sleeper = start_sleeping(&server, 1500);
    assert_eq!([get(&server, "/count"), sleeper.response().unwrap()], [ok(2), ok(1)]);
}

#[test]
fn a_request_that_waits_behind_a_hang_is_answered() {
    let server = faulty("--timeout 1s");
    let mut hanging = start_sleeping(&server, 600_000);
    assert_eq!(get(&server, "/count"), ok(1));
    assert_eq!(hanging.response().unwrap().status, 500);
}

#[test]
fn a_deadlock_on_an_executor_spoils_no_later_request() {
    let server = Server::cortado(serve_faulty("").env("START", "pooled")).unwrap();
    assert_eq!([get(&server, "/count").status, get(&server, "/open").status], [200, 500]);
    assert_eq!(get(&server, "/count"), ok(2));
    assert_eq!(get(&server, "/deadlock").status, 500);
    assert_eq!(get(&server, "/count"), ok(1));
    assert!(server.output().unwrap().contains("Deadlock: "));
}

#[test]
fn the_mistakes_of_a_handler_cost_no_state() {
    let server = faulty("");
    assert_eq!(get(&server, "/count"), ok(1));
    assert_eq!(get(&server, "/open").status, 500);
    for length in [0, 5] {
        let response = connect(&server).request(&format!("GET /open?{length}"), "");
        assert!(response.is_err(), "{response:?}");
    }
    assert_eq!([100_000, 140_000].map(|size| get(&server, &format!("/header?{size}")).status), [200, 500]);
    let mut client = connect(&server);
    client.send("HEAD /size HTTP/1.0\r\n\r\n").unwrap();
    assert_eq!(client.response().unwrap().status, 200);
    assert_eq!(get(&server, "/count"), ok(2));
    let output = server.output().unwrap();
    assert_eq!(output.matches("has left its exchange open").count(), 3, "{output}");
    assert!(output.contains("the headers exceed the limit") && !output.contains("stream closed"), "{output}");
}

#[test]
fn requests_beyond_the_instances_wait() {
    let server = faulty("--instances 2");
    let mut sleepers = [start_sleeping(&server, 1500), start_sleeping(&server, 1501)];
    // A third instance would start to count at one.
    assert_eq!(get(&server, "/count"), ok(2));
    assert_eq!(sleepers.each_mut().map(|sleeper| sleeper.response().unwrap()), [ok(1), ok(1)]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_lock_holds_between_instances_until_its_own_is_dropped() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public static void main(String[] args) throws Exception {
            var server = com.sun.net.httpserver.HttpServer.create(new java.net.InetSocketAddress(0), 0);
            var file = new java.io.RandomAccessFile("shared", "rw").getChannel();
            server.createContext("/sleep", exchange -> {
                file.lock();
                System.out.println("sleeping for 0");
                while (!new java.io.File("stop").exists()) java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
                System.exit(1);
            });
            server.createContext("/try", it -> it.sendResponseHeaders(file.tryLock() == null ? 409 : 200, -1));
            server.start();
        }"#,
    );
    let server =
        Server::cortado(sandbox.command(CORTADO).args("serve A.java --dir . --instances 2".split(' '))).unwrap();
    let mut holder = start_sleeping(&server, 0);
    assert_eq!(get(&server, "/try").status, 409);
    sandbox.write("stop", "");
    assert_eq!(holder.response().unwrap().status, 500);
    assert_eq!(get(&server, "/try").status, 200);
}

#[test]
fn a_failure_gets_a_500_and_a_fresh_instance_answers_the_next_request() {
    let server = faulty("--timeout 1s --max-heap 16m");
    assert_eq!([get(&server, "/count").status, get(&server, "/throw").status], [200, 500]);
    assert_eq!(get(&server, "/count"), ok(2), "an exception costs no state");
    for (path, reason) in
        [("/halt", "the program "), ("/spin", "time limit"), ("/block", "time limit"), ("/fill", "the program ")]
    {
        let mut client = connect(&server);
        assert_eq!(client.request(&format!("GET {path}"), "").unwrap().status, 500);
        assert_eq!(client.request("GET /count", "").unwrap(), ok(1), "after {path}");
        let (output, start) = (server.output().unwrap(), format!("warning: GET {path}: "));
        assert!(output.lines().any(|line| line.starts_with(&start) && line.contains(reason)), "{output}");
    }
    assert!(server.output().unwrap().contains("java.lang.OutOfMemoryError"));
}

#[test]
fn a_failure_after_the_head_cuts_the_connection() {
    let server = faulty("");
    for version in ["1.0", "1.1"] {
        let mut client = connect(&server);
        client.send(&format!("GET /cut HTTP/{version}\r\n\r\n")).unwrap();
        assert!(client.response().is_err(), "{version}");
    }
}

#[test]
fn slow_and_vanished_clients_cost_neither_the_instance_nor_its_state() {
    let server = faulty("--timeout 1s");
    drop(start_sleeping(&server, 100));
    assert_eq!(get(&server, "/count"), ok(2));
    let stalled =
        ["POST /size HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n", "GET /flood HTTP/1.1\r\n\r\n"];
    for (request, count) in stalled.into_iter().zip(3..) {
        let mut client = connect(&server);
        client.send(request).unwrap();
        thread::sleep(Duration::from_millis(1500));
        assert_eq!(get(&server, "/count"), ok(count), "{request}");
        assert!(client.response().is_err());
    }
}

#[test]
fn bodies_and_heads_have_limits() {
    assert_eq!(connect(&faulty("")).request("POST /size", &"x".repeat(60_000_000)).unwrap(), ok(60_000_000));

    let server = faulty("--max-body 100k");
    let chunked = |size| {
        format!(
            "POST /size HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n{size:x}\r\n{}\r\n0\r\n\r\n",
            "x".repeat(size)
        )
    };
    let sized = |size| format!("POST /size HTTP/1.1\r\nContent-Length: {size}\r\n\r\n{}", "x".repeat(size));
    let with_headers =
        |count, size| format!("GET /size HTTP/1.1\r\n{}\r\n", format!("A: {}\r\n", "x".repeat(size)).repeat(count));
    for (request, status) in [
        (chunked(100 << 10), 200),
        (chunked((100 << 10) + 1), 413),
        (sized(100 << 10), 200),
        (sized(20 << 20), 413),
        (with_headers(200, 300), 200),
        (with_headers(201, 1), 431),
        (with_headers(1, 64 << 10), 431),
        ("GET /size HTTP/1.1\r\nHost: é\r\n\r\n".to_owned(), 400),
        ("no request\r\n\r\n".to_owned(), 400),
    ] {
        let mut client = connect(&server);
        client.send(&request).unwrap();
        assert_eq!(client.response().unwrap().status, status, "{request:.80}");
    }
}

#[test]
fn an_interrupt_lets_the_requests_under_way_finish() {
    let mut server = faulty("");
    let (_idle, mut sleeper) = (connect(&server), start_sleeping(&server, 500));
    server.signal("INT").unwrap();
    assert_eq!(sleeper.response().unwrap(), ok(1));
    assert_eq!(server.wait().unwrap(), 0);
    assert!(!server.output().unwrap().contains("warning"));
}

#[test]
fn a_server_that_cannot_start_says_why() {
    for (start, reason) in [("throw", "IllegalStateException: no configuration"), ("return", "HttpServer")] {
        let outcome = Outcome::of(serve_faulty("--addr 0").env("START", start)).unwrap();
        let stderr = &outcome.stderr;
        assert!(outcome.status == 1 && stderr.contains(reason) && stderr.contains("did not start"), "{stderr}");
    }
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    assert_one_error(&Outcome::of(serve_faulty("--addr").arg(&address)).unwrap(), &["cannot listen on", &address]);

    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Hello"));
    sandbox.fails("serve classes --addr 0", &["starts no server"]);
    sandbox.succeeds("build classes --target wasi -o module.wasm");
    sandbox.fails("serve module.wasm --addr 0", &["--target component"]);
}

#[test]
fn failures_among_many_requests_spoil_no_other() {
    soak::run(&soak::start(&mut serve_faulty("")).unwrap(), 2000).unwrap();
}
