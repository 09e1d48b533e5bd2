//! What a program sees of its process: the standard streams, signals, the host's settings, and host calls that fail.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use cortado_testkit::{Host, Outcome, node, stdout_of};

use crate::sandbox::{CORTADO, Sandbox, fixture};

/// A sandbox with a program of the folder `process`, built as `HOST.wasm` for each host.
fn built(name: &str, flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let source = format!("{name}.java");
    sandbox.write(&source, fs::read(fixture("process").join(&source)).unwrap());
    for host in Host::ALL {
        sandbox.succeeds(format!("build {source} --target {} -o {host}.wasm {flags}", host.target()).trim_end());
    }
    sandbox
}

fn launch(sandbox: &Sandbox, host: Host) -> Command {
    sandbox.launch(host, &host.to_string())
}

fn on_node_wasi(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.command(node().unwrap());
    command.arg("--no-warnings").arg(fixture("js/wasi_host.mjs")).arg("A.wasm");
    command
}

/// Starts a command with pipes, and waits for its first line.
fn start(command: &mut Command, first_line: &str) -> (Child, impl Read + use<>) {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut line).unwrap();
    assert_eq!(line.trim_end(), first_line);
    (child, stdout)
}

/// The rest of the output, and the exit status. Standard input stays open.
fn finish(mut child: Child, stdout: impl Read) -> (String, Option<i32>) {
    (std::io::read_to_string(stdout).unwrap(), child.wait().unwrap().code())
}

#[test]
fn input_is_counted_and_waiting_for_it_stops_no_other_thread() {
    let sandbox = built("Reader", "");
    for host in Host::ALL {
        let counted = Outcome::with_input(launch(&sandbox, host).arg("count"), &[b'x'; 100_000]).unwrap();
        assert_eq!(counted.text(), "100000\n", "{host}");

        for stays_open in [false, true] {
            let (reader, mut writer) = std::io::pipe().unwrap();
            writer.write_all(b"one\ntwo\n").unwrap();
            let _open = stays_open.then_some(writer);
            assert_eq!(stdout_of(launch(&sandbox, host).arg("ready").stdin(reader)).unwrap(), "one\ntwo\n", "{host}");
        }

        let (child, stdout) = start(launch(&sandbox, host).arg("background"), "waiting RUNNABLE");
        child.stdin.as_ref().unwrap().write_all(b"late\n").unwrap();
        assert_eq!(finish(child, stdout), ("late\n".to_owned(), Some(0)), "{host}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_named_pipe_stops_no_other_thread() {
    let sandbox = built("Piped", "");
    stdout_of(sandbox.command("mkfifo").arg("pipe")).unwrap();
    for host in Host::ALL {
        let expected = "0 true true 0\n5 true true 5\n300000 true true 300000\nclosed true\n";
        assert_eq!(stdout_of(&mut launch(&sandbox, host)).unwrap(), expected, "{host}");
    }
}

#[cfg(unix)]
fn send(child: &Child, signal: &str) {
    stdout_of(Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", child.id()))).unwrap();
}

/// Sends SIGTERM once the program has started, and gives the rest of its output and its exit status.
#[cfg(unix)]
fn terminate(command: &mut Command) -> (String, Option<i32>) {
    let (child, stdout) = start(command, "started");
    send(&child, "TERM");
    finish(child, stdout)
}

#[cfg(unix)]
#[test]
fn a_signal_runs_the_shutdown_hooks() {
    let sandbox = built("Hooked", "");
    // A shell may have made this process ignore SIGINT and SIGHUP, which `run` respects and Node does not.
    for (host, way, signal, status) in [
        (Host::Node, "wait", "INT", 130),
        (Host::Node, "read", "HUP", 129),
        (Host::Node, "compute", "TERM", 143),
        (Host::Wasmtime, "read", "TERM", 143),
        (Host::Wasmtime, "compute", "TERM", 143),
    ] {
        let mut command = launch(&sandbox, host);
        if host == Host::Wasmtime {
            command = sandbox.command(CORTADO);
            command.args(["run", "Hooked.java", "--dir", ".", "--"]);
        }
        let (child, stdout) = start(command.arg(way), "started");
        assert!(sandbox.path("scratch").exists());
        send(&child, signal);
        assert_eq!(finish(child, stdout), ("hook ran\n".to_owned(), Some(status)), "{host} {way}");
        assert!(!sandbox.path("scratch").exists(), "{host} {way}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_reaches_a_component_that_waits_for_input() {
    let sandbox = Sandbox::new();
    sandbox.write("Hooked.java", fs::read(fixture("process/Hooked.java")).unwrap());
    let mut command = sandbox.command(CORTADO);
    command.args("run Hooked.java --target component --dir . -- read".split(' '));
    assert_eq!(terminate(&mut command), ("hook ran\n".to_owned(), Some(143)));
}

#[cfg(unix)]
#[test]
fn a_signal_writes_back_mapped_buffers() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public static void main(String[] args) throws Exception {
               var channel = new java.io.RandomAccessFile("table", "rw").getChannel();
               var buffer = channel.map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, 1);
               System.out.println("started");
               buffer.put((byte) 'x');
               while (true) {}
           }"#,
    );
    assert_eq!(terminate(sandbox.command(CORTADO).args(["run", "A.java", "--dir", "."])), (String::new(), Some(143)));
    assert_eq!(sandbox.read("table"), b"x");
}

#[cfg(unix)]
#[test]
fn a_signal_closes_the_handlers_of_loggers() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public static void main(String[] args) throws Exception {
               var logger = java.util.logging.Logger.getGlobal();
               logger.setUseParentHandlers(false);
               logger.addHandler(new java.util.logging.StreamHandler(System.out, new java.util.logging.Formatter() {
                   public String format(java.util.logging.LogRecord record) { return record.getMessage(); }
               }));
               logger.info("buffered");
               System.out.println("started");
               Thread.sleep(300_000);
           }"#,
    );
    sandbox.succeeds("build A.java");
    assert_eq!(terminate(&mut sandbox.launch(Host::Node, "A")), ("buffered".to_owned(), Some(143)));

    sandbox.add_members(r#"public static void main(String[] args) { java.util.logging.Logger.getGlobal().info(""); }"#);
    sandbox.fails("why cortado.runtime.threads.Signals.watch A.java", &["does not reach"]);
}

#[cfg(unix)]
#[test]
fn a_signal_kills_a_program_without_hooks() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public static void main(String[] args) throws Exception {
               System.out.println("started");
               Thread.sleep(300_000);
           }"#,
    );
    sandbox.succeeds("build A.java");
    assert_eq!(terminate(&mut sandbox.launch(Host::Node, "A")), (String::new(), None));
}

fn settings(mut command: Command, variables: &str) -> String {
    let variables = variables.split(' ').map(|pair| pair.split_once('=').unwrap());
    command.env_remove("LC_ALL").env_remove("LC_CTYPE").env_remove("LC_MESSAGES").env("HOME", "/home/ann");
    // Wasmtime would make its cache under `HOME`.
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    stdout_of(command.envs(variables)).unwrap().trim_end().to_owned()
}

#[test]
fn the_hosts_settings_are_the_defaults() {
    let sandbox = built("Settings", "--locale de-DE");
    let cases = [
        ("TZ=Asia/Tokyo LANG=de_DE.UTF-8", "Asia/Tokyo|de-DE|de_DE|1.234,50 €"),
        ("TZ=:/usr/share/zoneinfo/Asia/Kolkata LANG=de_DE LC_ALL=en_US.UTF-8", "Asia/Kolkata|en-US|en_US|$1,234.50"),
        ("TZ=JST-9 LANG=en_US LC_CTYPE=de_AT@euro", "GMT+09:00|en-US|en_US|1.234,50 ¤"),
        ("TZ=No/Where LANG=fi_FI.UTF-8", "GMT|en|en_null|¤1,234.50"),
    ];
    for host in Host::ALL {
        for (variables, expected) in cases {
            assert_eq!(settings(launch(&sandbox, host), variables), format!("{expected}|/home/ann"), "{host}");
        }
    }
    let refused = launch(&sandbox, Host::Node).env("TZ", "CET-1CEST,M3.5.0,M10.5.0/3").output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("set TZ to an ID"));

    // Without Node's modules, the loader asks `Intl` as it does in a browser.
    sandbox.write(
        "page.mjs",
        r#"globalThis.process = undefined;
           Intl.DateTimeFormat = () => ({ resolvedOptions: () => ({ timeZone: "Europe/Berlin", locale: "de-DE" }) });
           const [{ load }, { readFileSync }] = await Promise.all([import("./node.mjs"), import("node:fs")]);
           await (await load({ module: readFileSync("node.wasm") })).main();"#,
    );
    assert_eq!(sandbox.node("page.mjs").success().unwrap().text(), "Europe/Berlin|de-DE|de_DE|1.234,50 €|/\n");

    sandbox.succeeds("build Settings.java --locale de-DE -Duser.language=en -Duser.timezone=UTC -Duser.home=/given");
    assert_eq!(settings(sandbox.launch(Host::Node, "Settings"), cases[0].0), "UTC|en|en_null|¤1,234.50|/given");
}

#[test]
fn a_program_that_asks_for_no_setting_reads_no_environment() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public static void main(String[] args) {
               System.out.println(String.format("%d", args.length) + args[0].toUpperCase() + System.getProperty("a"));
           }"#,
    );
    sandbox.succeeds("build A.java");
    assert!(!String::from_utf8_lossy(&sandbox.read("A.wasm")).contains("environ_get"));
}

#[test]
fn properties_reach_the_jdks_initializers_and_the_standard_streams() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public static void main(String[] args) {
               System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
               java.util.concurrent.ForkJoinPool.commonPool().submit(() -> {}).join();
               System.out.println(String.format("é%n%d", java.util.concurrent.ForkJoinPool.getCommonPoolParallelism()));
               java.util.Arrays.sort(args, java.util.Comparator.reverseOrder());
               System.setProperty("java.util.Arrays.useLegacyMergeSort", "true");
           }"#,
    );
    sandbox.succeeds("build A.java -Dline.separator=; -Dstdout.encoding=ISO-8859-1");
    let outcome = sandbox.node("A.mjs");
    assert_eq!((outcome.status, &outcome.stdout[..]), (1, &b"\xe9;7;"[..]));
    assert!(outcome.stderr.contains("build with -Djava.util.Arrays.useLegacyMergeSort=true"), "{}", outcome.stderr);
}

#[test]
fn the_clock_has_fractions_of_a_millisecond() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "public static void main(String[] args) {
             boolean isFiner = false, isOrdered = true;
             java.time.Instant last = java.time.Instant.now();
             for (int i = 0; i < 100_000; i++) {
                 java.time.Instant now = java.time.Instant.now();
                 isFiner |= now.getNano() % 1_000_000 != 0;
                 isOrdered &= !now.isBefore(last);
                 last = now;
             }
             System.out.print(isFiner && isOrdered);
         }",
    );
    sandbox.succeeds("build A.java");
    assert_eq!(sandbox.node("A.mjs").text(), "true");
}

#[test]
fn a_plain_wasi_host_loses_no_output_and_its_failures_throw() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public static void main(String[] args) {
               long seed = new java.security.SecureRandom().nextLong() + System.nanoTime() + args.length;
               for (int i = 0; i < 20_000; i++) System.out.println(seed == 0 ? "" : "line number " + i);
           }"#,
    );
    sandbox.succeeds("build A.java --target wasi");
    let (child, stdout) = start(&mut on_node_wasi(&sandbox), "line number 0");
    thread::sleep(Duration::from_millis(500));
    assert_eq!(finish(child, stdout).0.lines().count(), 19_999);

    for function in ["random_get", "clock_time_get", "args_get"] {
        let Outcome { status, stdout, stderr, .. } = Outcome::of(on_node_wasi(&sandbox).arg(function)).unwrap();
        assert!(status == 1 && stdout.is_empty() && stderr.contains(&format!("{function} failed")), "{stderr}");
    }
}

#[test]
fn direct_buffers_and_the_linear_heap_share_the_memory() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "public static void main(String[] args) {
             java.util.List<Object> held = new java.util.ArrayList<>();
             held.add(java.nio.ByteBuffer.allocateDirect(896 << 20));
             held.add(java.nio.ByteBuffer.allocateDirect(1 << 20));
             for (int i = 0; i < 30; i++) held.add(new byte[10 << 20]);
             held.add(java.nio.ByteBuffer.allocateDirect(512 << 20));
             System.out.print(held.size());
         }",
    );
    sandbox.succeeds("build A.java --heap linear");
    assert_eq!(sandbox.node("A.mjs").success().unwrap().text(), "33");
}

#[test]
fn the_memory_figures_follow_the_engines_heap() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "public static void main(String[] args) {
             Runtime runtime = Runtime.getRuntime();
             long[][] held = new long[100][1 << 17];
             long used = runtime.totalMemory() - runtime.freeMemory();
             System.out.print(used > 100 << 20 && used < runtime.maxMemory() && held[args.length][1] == 0);
             var heap = java.lang.management.ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
             var pool = java.lang.management.ManagementFactory.getMemoryPoolMXBeans().get(0).getUsage();
             System.out.print(heap.getUsed() <= heap.getCommitted() && heap.getUsed() > 0 && pool.getCommitted() > 0);
         }",
    );
    sandbox.succeeds("build A.java");
    assert_eq!(sandbox.node("A.mjs").success().unwrap().text(), "truetrue");
    let refused = sandbox.cortado("run A.java --heap gc");
    assert!(refused.status == 1 && refused.stderr.contains("build with --heap linear"), "{}", refused.stderr);
}

#[test]
fn an_engine_that_does_not_tell_its_use_of_memory_still_has_a_limit() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "public static void main(String[] args) {
             var heap = java.lang.management.ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
             System.out.print(heap.getMax() == Runtime.getRuntime().maxMemory());
             System.out.print(heap.getUsed());
         }",
    );
    let ran = sandbox.cortado("run A.java --heap gc");
    assert_eq!((ran.status, &*ran.text()), (1, "true"));
    assert!(ran.stderr.contains("build with --heap linear"), "{}", ran.stderr);
}

#[test]
fn a_plain_wasi_host_has_no_uptime() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "public static void main(String[] args) {
             System.out.print(java.lang.management.ManagementFactory.getRuntimeMXBean().getUptime());
         }",
    );
    sandbox.succeeds("build A.java --target wasi");
    let Outcome { status, stderr, .. } = Outcome::of(&mut on_node_wasi(&sandbox)).unwrap();
    assert!(status == 1 && stderr.contains("does not support the uptime"), "{stderr}");
}
