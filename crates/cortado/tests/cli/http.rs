//! The servers and clients of `tests/http`, against HotSpot. `cargo xtask hosts` has Deno, Bun and workerd.

use std::path::{Path, PathBuf};
use std::process::Command;

use cortado_testkit::{Host, Jdk, Outcome, Program, Server, node, stdout_of, workspace_dir};

use crate::sandbox::{CORTADO, Sandbox};

const LISTENING: &str = "listening on ";

fn file(name: &str) -> PathBuf {
    workspace_dir().join("tests/http").join(name)
}

fn program(name: &str) -> Program {
    Program::open(&file(&format!("{name}.java"))).unwrap()
}

/// Writes `OUTPUT.wasm`, and gives the build's messages.
fn build(sandbox: &Sandbox, name: &str, output: &str, flags: &str) -> String {
    let mut build = program(name).build(Path::new(CORTADO), &sandbox.jdk).unwrap();
    build.args(flags.split_whitespace()).arg("-o").arg(sandbox.path(&format!("{output}.wasm")));
    Outcome::of(&mut build).unwrap().success().unwrap().stderr
}

/// Names the first line that differs.
#[track_caller]
fn assert_same(actual: &str, expected: &str, place: &str) {
    for (actual, expected) in actual.lines().zip(expected.lines()) {
        assert_eq!(actual, expected, "{place}");
    }
    assert_eq!(actual, expected, "{place}");
}

/// What a client prints. It gets the port of a peer of its own, since a peer counts its visits.
fn visit_peer(client: &mut Command) -> String {
    let peer = Server::start(&mut program("Peer").java(&Jdk::newest().unwrap()).unwrap(), LISTENING).unwrap();
    stdout_of(client.arg(peer.address.port().to_string())).unwrap()
}

/// The responses of the server that a command starts, which runs the program of this name.
fn transcript(name: &str, server: anyhow::Result<Server>) -> String {
    let server = server.unwrap();
    let mut visitor = Command::new(node().unwrap());
    stdout_of(visitor.arg(file("visits.mjs")).arg(name).arg(server.address.port().to_string())).unwrap()
}

#[test]
fn clients_match_hotspot_on_node_and_through_fetch() {
    for jdk in Jdk::installed().unwrap() {
        let sandbox = Sandbox::on(jdk);
        let expected = visit_peer(&mut program("Clients").java(&sandbox.jdk).unwrap());
        assert_eq!(build(&sandbox, "Clients", "app", ""), "");
        assert_same(&visit_peer(&mut sandbox.launch(Host::Node, "app")), &expected, &sandbox.jdk.release);
        if sandbox.jdk.version == Jdk::newest().unwrap().version {
            let script = "import { load } from './app.mjs'; await (await load({ fetch })).main([process.argv[2]]);";
            sandbox.write("fetches.mjs", script);
            // A known gap: this `fetch` takes a reset for the end of a body that has no length.
            let expected = expected.replace("/resets: true", "/resets: false");
            assert_same(&visit_peer(sandbox.command(node().unwrap()).arg("fetches.mjs")), &expected, "fetch");
        }
    }
}

#[test]
fn clients_match_hotspot_in_a_component() {
    let sandbox = Sandbox::new();
    let expected = visit_peer(&mut program("Clients").java(&sandbox.jdk).unwrap());
    build(&sandbox, "Clients", "app", "--target component --heap linear");
    let mut run = Host::on_loopback(Path::new(CORTADO), &sandbox.path("app.wasm"));
    assert_same(&visit_peer(&mut run), &expected, "component");
}

#[test]
fn a_component_refuses_requests_that_its_host_would_spoil() {
    let sandbox = Sandbox::new();
    build(&sandbox, "Unsendable", "app", "--target component");
    let printed = visit_peer(&mut Host::on_loopback(Path::new(CORTADO), &sandbox.path("app.wasm")));
    let reasons = ["the headers exceed the limit", "GET or HEAD with a body of unknown size"];
    assert_eq!(printed.lines().count(), reasons.len(), "{printed}");
    assert!(printed.lines().zip(reasons).all(|(line, reason)| line.contains(reason)), "{printed}");
}

fn serves_as_on_hotspot(name: &str) {
    let sandbox = Sandbox::new();
    let expected = transcript(name, Server::start(program(name).java(&sandbox.jdk).unwrap().arg("0"), LISTENING));
    assert!(expected.lines().filter(|line| line.contains(": 200 ")).count() > 3, "{expected}");

    let messages = build(&sandbox, name, "app", "");
    assert!(!messages.contains("warning"), "{messages}");
    let on_node = Server::start(sandbox.launch(Host::Node, "app").arg("0"), LISTENING);
    assert_same(&transcript(name, on_node), &expected, "Node");
    let mut host = sandbox.command(node().unwrap());
    let in_handler = Server::start(host.arg(file("handler-host.mjs")).arg("app.mjs"), "handling on ");
    assert_same(&transcript(name, in_handler), &expected, "fetch handler");

    build(&sandbox, name, "component", "--target component --heap linear");
    let served = Server::cortado(sandbox.command(CORTADO).args(["serve", "component.wasm", "--timeout", "2m"]));
    assert_same(&transcript(name, served), &expected, "cortado serve");
}

#[test]
fn each_part_of_the_server_api_matches_hotspot() {
    serves_as_on_hotspot("Routes");
}

#[test]
fn a_json_service_matches_hotspot() {
    serves_as_on_hotspot("JsonService");
}

/// With `waitUntil`, the handler takes its host for workerd.
#[test]
fn a_fetch_handler_keeps_its_state_and_lets_its_host_exit() {
    let sandbox = Sandbox::new();
    build(&sandbox, "Routes", "app", "");
    let printed = sandbox.script(
        "import { handler } from './app.mjs';
        setTimeout(() => process.exit(1), 60_000).unref();
        const workerd = { waitUntil() {} };
        for (const [context, instances] of [[], [workerd], [workerd, 2]]) {
            const { fetch } = handler({ stdout() {}, instances });
            const count = async () => (await fetch(new Request('http://a/count'), {}, context)).text();
            const first = await count();
            await new Promise((resolve) => setTimeout(resolve, 10));
            console.log([first, await Promise.all([count(), count(), count()])].join().replaceAll('visit ', ''));
        }",
    );
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(lines[..2], ["1,2,3,4", "1,2,3,4"]);
    assert!(lines[2].starts_with("1,2,1,"), "{printed}");
}

/// The timers are a hundred times as fast, and no one reads the large response. A request that fails behind a blocked
/// handler must not count as a visit.
#[test]
fn a_request_that_keeps_others_waiting_in_workerd_is_cut_off_and_the_state_stays() {
    let sandbox = Sandbox::new();
    build(&sandbox, "Routes", "app", "");
    let printed = sandbox.script(
        "import { handler } from './app.mjs';
        const [{ now }, every] = [Date, setInterval];
        let leap = 0;
        Date.now = () => now() * 100 + leap;
        globalThis.setInterval = (action, delay) => every(action, delay / 100);
        console.warn = console.log;
        const { fetch } = handler({ stdout() {}, stderr() {} });
        const get = (path) => fetch(new Request('http://a' + path), {}, { waitUntil() {} });
        console.log(await (await get('/count')).text());
        const large = await get('/large');
        console.log(await (await get('/count')).text());
        console.log(await large.text().catch(() => 'cut off'));
        const [blocked, behind, last] = ['/blocks', '/count', '/count'].map(get);
        console.log([(await blocked).status, (await behind).status].join());
        leap = 1e11;
        console.log(await (await last).text());",
    );
    let warning = "warning: a request has kept others waiting for 30 s, and is cut off; see the option `instances`";
    assert_eq!(printed, format!("visit 1\n{warning}\nvisit 2\ncut off\n{warning}\n{warning}\n500,500\nvisit 3\n"));
}

#[test]
fn a_server_and_its_clients_share_a_process_on_node() {
    let sandbox = Sandbox::new();
    build(&sandbox, "OneProcess", "app", "");
    let outcome = Outcome::of(&mut sandbox.launch(Host::Node, "app")).unwrap();
    program("OneProcess").expected(&sandbox.jdk).unwrap().check(&outcome).unwrap();
}

#[test]
fn what_a_host_cannot_do_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let warning = build(&sandbox, "Refusals", "app", "");
    let printed = sandbox.script(
        "import { load } from './app.mjs';
        await (await load({ fetch: async (url) => new Response('fetched ' + url) })).main();",
    );
    let known_at_build_time = ["WebSocket", "HttpsServer", "HTTP proxies", "a custom HostnameVerifier"];
    assert!(known_at_build_time.iter().all(|feature| warning.contains(&format!("\n  {feature}"))), "{warning}");
    let refusal = |feature| format!("java.lang.UnsupportedOperationException: cortado does not support {feature}");
    let fetched = "fetched https://127.0.0.1:1/".to_owned();
    let mut starts = vec![fetched.clone()];
    starts.extend(["0177.0.0.1", "0x7f.1", "127.0.0.%31"].map(|host| format!("java.net.UnknownHostException: {host}")));
    starts.push("java.net.ConnectException".to_owned());
    starts.extend(known_at_build_time.map(refusal));
    starts.extend([refusal("a trust store"), fetched]);
    assert_eq!(printed.lines().count(), starts.len(), "{printed}");
    assert!(printed.lines().zip(&starts).all(|(line, start)| line.starts_with(start)), "{printed}");
}
