//! Weak references and cleaners on a JavaScript host.

use std::fs;

use crate::sandbox::{Sandbox, fixture, own_program};

#[test]
fn a_library_loses_its_dead_objects_between_calls() {
    let sandbox = Sandbox::new();
    sandbox.add_fixture("Caches.java");
    sandbox.write("caches.mjs", fs::read(fixture("js/caches.mjs")).unwrap());
    sandbox.succeeds("build Caches.java");
    assert_eq!(sandbox.node("--expose-gc caches.mjs ./Caches.mjs").success().unwrap().text(), "done\n");
}

#[test]
fn objects_die_within_main_on_both_heaps() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("DeadObjects"));
    for heap in ["gc", "linear"] {
        sandbox.succeeds(&format!("build classes --heap {heap} -o a.wasm"));
        let printed = sandbox.node("--max-old-space-size=400 a.mjs").success().unwrap().text();
        assert_eq!(printed, "4 750 1\ntrue true\n42 1000000000\ntrue true true\n", "with --heap {heap}");
    }
}

#[test]
fn a_death_wakes_the_thread_that_waits_on_the_queue() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Reaper"));
    sandbox.succeeds("build classes -o a.wasm");
    let printed = sandbox.node("a.mjs").success().unwrap().text();
    let mut lines: Vec<&str> = printed.lines().collect();
    lines.sort_unstable();
    assert_eq!(lines, ["alive true", "cleared true", "removed true"]);
}

#[test]
fn thread_locals_and_soft_references_need_no_weak_refs() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "static final ThreadLocal<Object> LOCAL = new ThreadLocal<>();
        @Export static Object soft(Object it) {
            LOCAL.set(it);
            System.gc();
            return new java.lang.ref.SoftReference<>(LOCAL.get()).get();
        }",
    );
    sandbox.succeeds("build A.java");
    assert_eq!(sandbox.evaluate("lib.soft(1)"), "1");
    assert!(["A.wasm", "A.mjs"].iter().all(|file| !String::from_utf8_lossy(&sandbox.read(file)).contains("WeakRef")));
}
