//! `cargo xtask bench-server`. The method is described in `docs/performance.md`.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cortado_testkit::http::{Connection, Response};
use cortado_testkit::{Jdk, Program, Server, workspace_dir};

use crate::size::Size;
use crate::{page, tools};

const STARTS: usize = 7;
const CONNECTIONS: usize = 8;

const REQUEST: &str = "POST /items";
const ITEM: &str = r#"{"id":7,"name":"Caf\u00e9 \"no. 7\"","kind":"TOOL","price":12.5,"tags":["tag0","shelf7"]}"#;

#[derive(clap::Args)]
pub struct Args {
    /// For how many seconds to load each server. The best second counts
    #[arg(long, default_value = "15")]
    seconds: u64,

    /// The binary to measure [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    cortado: Option<PathBuf>,
}

struct Figures {
    first_response: Duration,
    response: Response,
    requests_per_second: f64,
    memory: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let binary = args.cortado.as_ref().map_or_else(tools::build_cortado, |path| Ok(path.canonicalize()?))?;
    let (jdk, scratch) = (Jdk::newest()?, tempfile::tempdir()?);
    let build = |source: &str, output: &str| -> Result<Program> {
        let program = Program::open(&workspace_dir().join(source))?;
        let mut command = program.build(&binary, &jdk)?;
        tools::run(command.current_dir(&scratch).args(["--target", "component", "--heap", "linear", "-o", output]))?;
        Ok(program)
    };
    let service = build("tests/http/JsonService.java", "service.wasm")?;
    build("tests/serving/HelloServer.java", "hello.wasm")?;

    // Without this property, each of the JDK's responses waits 40 ms for an acknowledgement.
    let mut java = service.java_with(&jdk, &["-Dsun.net.httpserver.nodelay=true"])?;
    java.arg("0");
    let hotspot = measure(|| Server::start(&mut java, "listening on "), args.seconds)?;
    let serve = || Server::cortado(Command::new(&binary).current_dir(&scratch).args(["serve", "service.wasm"]));
    let cortado = measure(serve, args.seconds)?;
    ensure!(cortado.response == hotspot.response, "{:?} is not HotSpot's {:?}", cortado.response, hotspot.response);
    report(&jdk, [&cortado, &hotspot], scratch.path())
}

fn report(jdk: &Jdk, both @ [cortado, hotspot]: [&Figures; 2], components: &Path) -> Result<()> {
    let mut text =
        format!("On {}.\n\n| The JSON service | `cortado serve` | HotSpot |\n|---|---:|---:|", page::machine(jdk)?);
    for (label, [ours, theirs]) in [
        ("From the start to the first response, in ms", both.map(|it| it.first_response.as_secs_f64() * 1e3)),
        ("Requests a second", both.map(|it| it.requests_per_second)),
        ("Resident memory after that, in MB", both.map(|it| it.memory as f64 / 1e6)),
    ] {
        text += &format!("\n| {label} | {ours:.0} | {theirs:.0} |");
    }
    let start = cortado.first_response.div_duration_f64(hotspot.first_response);
    let rate = cortado.requests_per_second / hotspot.requests_per_second;
    let size = Size::of(components, &["hello.wasm"])?.gzipped_bytes as f64 / 1e3;
    let goals = [
        ("The time to the first response, over HotSpot's", "At most 0.10", format!("{start:.3}"), start <= 0.1),
        ("Requests a second, over HotSpot's", "At least 0.50", format!("{rate:.2}"), rate >= 0.5),
        ("A hello-world handler, gzipped, in kB", "At most 150", format!("{size:.0}"), size <= 150.0),
    ];
    text += "\n\n| Goal | Bound | Measured |\n|---|---:|---:|";
    for (label, bound, measured, _) in &goals {
        text += &format!("\n| {label} | {bound} | {measured} |");
    }
    println!("{text}");
    page::update(&workspace_dir().join("docs/performance.md"), "bench-server", &text)?;
    let missed: Vec<_> = goals.iter().filter(|(.., is_met)| !is_met).map(|&(label, ..)| label).collect();
    ensure!(missed.is_empty(), "these goals are missed: {}", missed.join("; "));
    Ok(())
}

fn measure(mut start: impl FnMut() -> Result<Server>, seconds: u64) -> Result<Figures> {
    let mut times = Vec::new();
    let mut first_response = || -> Result<_> {
        let started = Instant::now();
        let server = start()?;
        let response = Connection::open(server.address)?.request(REQUEST, ITEM)?;
        times.push(started.elapsed());
        Ok((server, response))
    };
    // The first start fills the caches, that of machine code among them, and is never the median.
    for _ in 1..STARTS {
        first_response()?;
    }
    let (server, response) = first_response()?;
    ensure!(response.status == 201, "the service has answered with {response:?}");
    times.sort();
    let mut requests_per_second = 0_f64;
    for _ in 0..seconds {
        requests_per_second = requests_per_second.max(load_for_a_second(server.address, &response)?);
    }
    Ok(Figures { first_response: times[STARTS / 2], response, requests_per_second, memory: server.memory()? })
}

/// Gives the requests a second.
fn load_for_a_second(address: SocketAddr, expected: &Response) -> Result<f64> {
    let started = Instant::now();
    let client = || -> Result<u32> {
        let (mut connection, mut count) = (Connection::open(address)?, 0);
        while started.elapsed() < Duration::from_secs(1) {
            let response = connection.request(REQUEST, ITEM)?;
            ensure!(response == *expected, "under load, the service has answered with {response:?}");
            count += 1;
        }
        Ok(count)
    };
    let total: Result<u32> = thread::scope(|scope| {
        let clients: Vec<_> = (0..CONNECTIONS).map(|_| scope.spawn(client)).collect();
        clients.into_iter().map(|client| client.join().expect("a client does not panic")).sum()
    });
    Ok(f64::from(total?) / started.elapsed().as_secs_f64())
}
