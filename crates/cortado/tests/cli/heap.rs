//! The linear heap: its limits, its modules, and what JavaScript holds of it. The program tests have its collector.

use std::fs;

use cortado_testkit::{Host, Outcome};
use wasmparser::{Validator, WasmFeatures};

use crate::sandbox::{Sandbox, fixture, own_program, program};

const RECOVERIES: &str = "Java heap space true true\nJava heap space true true\ntoo large 8\nsoft true true\n";

#[test]
fn a_module_is_small_and_needs_only_webassembly_2() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("size/Hello"));
    let is_valid = |flags: &str| {
        sandbox.succeeds(&format!("build classes {flags}"));
        Validator::new_with_features(WasmFeatures::WASM2).validate_all(&sandbox.read("Hello.wasm")).is_ok()
    };
    assert!(!is_valid("--heap gc"));
    assert!(is_valid("--heap linear -g --target wasi"));
    assert!(is_valid("--heap linear -Os"));
    assert!(sandbox.read("Hello.wasm").len() <= 16_000);
}

#[test]
fn a_program_goes_on_after_running_out_of_memory() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Exhausts"));
    for (host, size) in Host::ALL.into_iter().zip(["40m", "1024K"]) {
        sandbox.succeeds(&format!("build classes --max-heap {size} --target {}", host.target()));
        let outcome = Outcome::of(&mut sandbox.launch(host, "Exhausts")).unwrap();
        assert_eq!((outcome.status, outcome.text().as_str()), (1, RECOVERIES), "{}", outcome.stderr);
        assert!(outcome.stderr.contains("java.lang.OutOfMemoryError: Java heap space"), "{}", outcome.stderr);
    }
}

#[test]
fn a_host_may_have_less_memory_to_give() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"static Object[] chain;
        @Export static int fill() {
            int count = 0;
            try { for (;; count++) chain = new Object[] {chain, new byte[1000]}; } catch (OutOfMemoryError e) {}
            for (; chain != null; chain = (Object[]) chain[0]) count++;
            return count / 2000;
        }"#,
    );
    sandbox.succeeds("build A.java --heap linear");
    sandbox.write("a.mjs", r#"const { fill } = await (await import("./A.mjs")).load(); console.log(fill(), fill());"#);
    let printed = sandbox.node("--wasm-max-mem-pages=800 a.mjs").success().unwrap().text();
    let megabytes: Vec<u32> = printed.split_whitespace().map(|number| number.parse().unwrap()).collect();
    assert!(matches!(megabytes[..], [35..50, 35..50]), "{printed}");
}

#[test]
fn memory_follows_what_is_alive() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Churns"));
    sandbox.succeeds("build classes --heap linear --target wasi");
    sandbox.write(
        "a.mjs",
        r#"import { readFileSync } from "node:fs";
        import { WASI } from "node:wasi";
        const wasi = new WASI({ version: "preview1", args: ["java", "20"] });
        const { instance } = await WebAssembly.instantiate(readFileSync("Churns.wasm"), wasi.getImportObject());
        wasi.start(instance);
        console.log(instance.exports.memory.buffer.byteLength < 256e6);"#,
    );
    assert_eq!(sandbox.node("a.mjs").success().unwrap().text(), "50000 19999999\ntrue\n");
}

#[test]
fn the_heap_makes_way_for_other_memory() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@WasmTextCode("(i32.load (local.get 0)) (i32.store (local.get 0) (local.get 1))")
        static native int swap(int address, int value);
        public static void main(String[] args) {
            java.util.List<int[]> blocks = new java.util.ArrayList<>();
            int faults = 0;
            for (int i = 1; i <= 100; i++) {
                int[] block = new int[50_000];
                java.util.Arrays.fill(block, cortado.wasm.Memory.allocate(1 << 20));
                for (int at = 0; at < 1 << 20; at += 4096) faults += swap(block[7] + at, i) == 0 ? 0 : 1;
                blocks.add(block);
            }
            for (int i = 1; i <= 100; i++) faults += swap(blocks.get(i - 1)[49_999] + 8192, 0) == i ? 0 : 1;
            System.out.println(faults);
        }"#,
    );
    assert_eq!(sandbox.succeeds("run A.java --max-heap 32m"), "0\n");
}

#[test]
fn handles_keep_their_objects_for_as_long_as_they_must() {
    let sandbox = Sandbox::new();
    sandbox.add_fixture("Owners.java");
    sandbox.write("owners.mjs", fs::read(fixture("js/owners.mjs")).unwrap());
    sandbox.succeeds("build Owners.java --max-heap 16m");
    assert_eq!(sandbox.node("--expose-gc owners.mjs ./Owners.mjs").success().unwrap().text(), "done\n");
}

#[test]
fn what_it_cannot_do_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"@WasmTextCode("(local.get 0)") static native Object same(Object it);
        public static void main(String[] args) { System.out.println(same("text")); }"#,
    );
    sandbox.fails("build A.java --heap linear", &["A.same", "--heap gc"]);
    assert_eq!(sandbox.succeeds("run A.java"), "text\n");
    for flags in ["--heap gc --max-heap 1g", "--max-heap 3g", "--max-heap 1k", "--max-heap 12x", "--max-heap m"] {
        let outcome = sandbox.cortado(&format!("build A.java {flags}"));
        assert!(outcome.status == 2 && outcome.stderr.contains("--max-heap"), "{flags}: {}", outcome.stderr);
    }
}

#[test]
fn recursion_goes_deep_and_ends_with_a_message() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"static int descend(int depth, int[] a, int[] b) {
            if (depth == 0) return 0;
            int[] c = {1}, d = {depth}, e = a.clone(), f = b.clone();
            return descend(depth - 1, e, f) + descend(0, c, d) + a[0] + b[0] + c[0] + d[0] - depth + e[0] + f[0];
        }
        public static void main(String[] args) {
            System.out.println(descend(Integer.parseInt(args[0]), new int[1], new int[1]));
        }"#,
    );
    sandbox.succeeds("build A.java --heap linear --target wasi -O0");
    assert_eq!(sandbox.succeeds("run A.wasm -- 200000"), "200000\n");
    sandbox.fails("run A.wasm -- 2000000000", &["exhausted its stack"]);
}
