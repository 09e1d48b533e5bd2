//! Sends many requests to `tests/serving/Faulty.java`, of which one in a hundred fails on purpose.

use std::net::SocketAddr;
use std::ops::Range;
use std::process::Command;
use std::thread;

use anyhow::{Context, Result, ensure};

use crate::Server;
use crate::http::{Connection, Response};

/// The time limit leaves a loaded machine enough for the good requests.
const FLAGS: [&str; 6] = ["--instances", "4", "--timeout", "2s", "--max-heap", "16m"];

const CLIENTS: usize = 4;
const ROUNDS: usize = 10;

/// A hang takes the whole time limit, so there are fewer of those.
const QUICK_FAILURES: [&str; 5] = ["/throw", "/halt", "/fill", "/recurse", "/cut"];
const HANGS: [&str; 2] = ["/spin", "/block"];
const HANG_PERIOD: usize = 21;

/// Which instances are alive, and how full they are, differs from round to round by up to their heaps.
const MEMORY_NOISE: u64 = 16 << 20;

/// Starts a `cortado serve` command for [`run`].
pub fn start(command: &mut Command) -> Result<Server> {
    // Free memory must not pass for a leak. The allocator would keep the 20 MB in which Wasmtime lists an exhausted
    // stack, and Linux would slowly fill up the huge pages that the build has left half empty.
    Server::cortado(command.args(FLAGS).envs([("MIMALLOC_PURGE_DELAY", "0"), ("MIMALLOC_ALLOW_THP", "0")]))
}

/// Checks every response, and that memory does not grow. Gives the server's memory after each tenth of the requests.
pub fn run(server: &Server, requests: usize) -> Result<Vec<u64>> {
    let (mut memory, address) = (Vec::new(), server.address);
    for round in 0..ROUNDS {
        let share = |client| requests * (round * CLIENTS + client) / (ROUNDS * CLIENTS);
        thread::scope(|scope| {
            let start = |client| scope.spawn(move || send_all(address, share(client)..share(client + 1)));
            let clients: Vec<_> = (0..CLIENTS).map(start).collect();
            clients.into_iter().try_for_each(|client| client.join().expect("a client does not panic"))
        })?;
        memory.push(server.memory()?);
    }
    // A leak raises the floor, whichever instances happen to be alive.
    let (early, late) = memory.split_at(ROUNDS / 2);
    let [early, late] = [early, late].map(|sizes| sizes.iter().copied().min().unwrap_or_default());
    ensure!(late <= early + MEMORY_NOISE, "the memory has grown: {memory:?}");
    Ok(memory)
}

fn send_all(address: SocketAddr, numbers: Range<usize>) -> Result<()> {
    let mut connection = Connection::open(address)?;
    for number in numbers {
        match failure(number) {
            None => {
                let text = format!("request {number};").repeat(1 + number % 50);
                let response =
                    connection.request("POST /reverse", &text).with_context(|| format!("request {number}"))?;
                let expected = Response { status: 200, body: text.chars().rev().collect() };
                ensure!(response == expected, "request {number} got {response:?}");
            }
            Some(path) => match connection.request(&format!("GET {path}"), "") {
                Err(_) if path == "/cut" => connection = Connection::open(address)?,
                response => ensure!(matches!(response, Ok(Response { status: 500, .. })), "{path} got {response:?}"),
            },
        }
    }
    Ok(())
}

fn failure(number: usize) -> Option<&'static str> {
    let index = number / 100;
    let path = HANGS.get(index % HANG_PERIOD).unwrap_or(&QUICK_FAILURES[index % QUICK_FAILURES.len()]);
    (number % 100 == 37).then_some(path)
}
