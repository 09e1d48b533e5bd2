//! What threads add to the boundary: promises, a live event loop, stack traces, and the report of a deadlock.

use std::fs;

use cortado_testkit::{Host, Outcome, chromium, node};

use crate::sandbox::{Sandbox, fixture};

fn sandbox_with(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| sandbox.write(name, fs::read(fixture("threads").join(name)).unwrap()));
    sandbox
}

#[test]
fn asynchronous_calls_go_both_ways() {
    let sandbox = sandbox_with(&["Service.java", "service.ts"]);
    for level in ["--stress-heap", "-O2", "-O0"] {
        sandbox.succeeds(&format!("build Service.java {level} -o service.wasm"));
        assert_eq!(sandbox.script(r#"import "./service.ts";"#), "done\n");
    }
    sandbox.write("package.json", r#"{ "type": "module" }"#);
    sandbox.type_check("service.ts");
}

#[test]
fn a_deadlock_ends_the_program_with_a_report() {
    let report = r#"Deadlock: every thread waits, and nothing can wake one
  "main" waits for "first" to end
  "first" waits to lock a java.util.concurrent.locks.ReentrantLock$NonfairSync, which "main" holds
  "second" waits for a class that "first" is initialising
  "third" waits to lock a java.lang.Object, which "first" holds
  "fourth" waits for a java.util.concurrent.CountDownLatch$Sync
"#;
    let sandbox = sandbox_with(&["Stuck.java"]);
    for host in Host::ALL {
        sandbox.succeeds(&format!("build Stuck.java --target {}", host.target()));
        let outcome = Outcome::of(&mut sandbox.launch(host, "Stuck")).unwrap();
        let lines = outcome.stderr.split_inclusive('\n').filter(|line| !line.starts_with("\tat "));
        assert_eq!((outcome.status, outcome.text().as_str(), &*lines.collect::<String>()), (1, "before\n", report));
        assert_eq!(outcome.stderr.contains("\tat Stuck.lockBoth(Stuck.java:21)\n"), host == Host::Node);
    }
    let traced = sandbox.cortado("run Stuck.java").stderr;
    assert!(
        traced.contains("\tat Stuck.lockBoth(Stuck.java:21)\n\tat Stuck$Late.<clinit>(Stuck.java:13)\n"),
        "{traced}"
    );
}

#[test]
fn a_library_reports_a_deadlock_once_node_has_nothing_left_to_do() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "static final java.util.concurrent.Semaphore S = new java.util.concurrent.Semaphore(0);
         @Export static void release() { S.release(); }
         public static void main(String[] args) throws Exception {
             Thread.sleep(1); S.acquire(); System.out.print(\"woken \"); S.acquire();
         }",
    );
    sandbox.succeeds("build A.java");
    assert_eq!(sandbox.evaluate("(setTimeout(lib.release, 50), await lib.main())"), "woken 1");
}

#[test]
fn a_trace_keeps_the_frames_that_were_suspended() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "static int inner() throws Exception { Thread.sleep(1); throw new Exception(); }
         static int outer() throws Exception { return inner(); }
         public static void main(String[] args) throws Exception { new Thread().start(); outer(); }",
    );
    let trace = "Exception in thread \"main\" java.lang.Exception
\tat A.inner(A.java:1)\n\tat A.outer(A.java:2)\n\tat A.main(A.java:3)\n";
    assert_eq!(sandbox.cortado("run A.java").stderr, trace);
    for flags in ["-O2", "-O0", "-g", "--heap linear"] {
        sandbox.succeeds(&format!("build A.java {flags}"));
        assert_eq!(Outcome::of(&mut sandbox.launch(Host::Node, "A")).unwrap().stderr, trace);
    }
}

#[test]
fn a_saved_frame_does_not_keep_a_dead_object_alive() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "public static void main(String[] args) throws Exception {
             int[] object = {args.length};
             var weak = new java.lang.ref.WeakReference<>(object);
             Thread.sleep(1);
             System.out.println(weak.get() == object);
             for (int i = 0; i < 1000 && weak.get() != null; i++) Thread.sleep(10);
             System.out.println(weak.get() == null);
         }",
    );
    sandbox.succeeds("build A.java");
    sandbox.write("collect.mjs", "setInterval(gc, 5).unref(); await (await (await import('./A.mjs')).load()).main();");
    assert_eq!(sandbox.node("--expose-gc collect.mjs").success().unwrap().text(), "true\ntrue\n");
}

#[test]
fn sleeping_on_the_only_thread_leaves_the_event_loop_running() {
    let sandbox = Sandbox::new();
    sandbox.add_members("public static void main(String[] args) throws Exception { Thread.sleep(200); }");
    sandbox.succeeds("build A.java");
    let race = "await Promise.race([lib.main(), new Promise((resolve) => setTimeout(resolve, 20, 'timer'))])";
    assert_eq!(sandbox.evaluate(race), "timer");
}

#[test]
fn a_shutdown_hook_brings_no_scheduler_where_there_are_no_signals() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "public static synchronized void main(String[] args) {
             Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(1)));
         }",
    );
    sandbox.fails("why cortado.runtime.threads.Scheduler A.java --target wasi", &["does not reach"]);
}

#[test]
fn a_page_takes_clicks_while_threads_sleep_spin_and_fetch_in_chromium() {
    let sandbox = sandbox_with(&["Page.java"]);
    sandbox.succeeds("build Page.java");
    let mut driver = sandbox.command(node().unwrap());
    driver.arg(fixture("js/threads.mjs")).arg(chromium().unwrap()).arg(sandbox.path(""));
    assert_eq!(Outcome::of(&mut driver).unwrap().success().unwrap().text(), "at last\n");
}
