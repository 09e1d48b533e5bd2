// Calls the component `relay.wasm` through jco, whose canonical ABI owes nothing to Wasmtime's.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { transpileBytes } from "@bytecodealliance/jco-transpile";
import { WASIShim } from "@bytecodealliance/preview2-shim/instantiation";

const calls = Number(process.argv[2]);
const { files } = await transpileBytes(readFileSync("relay.wasm"), {
  name: "relay",
  instantiation: "sync",
  bindgenEnableWasmExnref: true,
  noComponentErrorWrapping: false,
});
writeFileSync("relay.mjs", files["relay.js"]);

/** The arguments of the last call of an import. @type {unknown[]} */
let received = [];
/** The host's resources that have been neither dropped nor given back. */
const live = new Set();

class Counter {
  /** @param {number} start */
  constructor(start) {
    this.value = start;
    live.add(this);
  }
  /** @param {string} text */
  static parse(text) {
    if (!/^\d+$/.test(text)) throw { payload: `${text} is no number` };
    return new Counter(Number(text));
  }
  /** @param {number} amount */
  add(amount) {
    this.value += amount;
    return this.value;
  }
  [Symbol.dispose]() {
    assert(live.delete(this));
  }
}

class File extends Counter {
  size() {
    return this.value;
  }
}

/** jco turns a function's own `result` into a return or a throw. */
const THROWING = ["echoResult", "echoFailure", "echoSuccess", "echoBare"];
/** @param {string} name @returns {(...args: any[]) => unknown} */
const hostEcho =
  (name) =>
  (...args) => {
    received = args;
    if (!THROWING.includes(name)) return args.length === 1 ? args[0] : args;
    if (args[0].tag === "err") throw { payload: args[0].val };
    return args[0].val;
  };

const { instantiate } = await import(pathToFileURL(resolve("relay.mjs")).href);
const relay = instantiate((/** @type {string} */ name) => new WebAssembly.Module(files[name].slice()), {
  ...new WASIShim().getImportObject(),
  "test:echo/values": new Proxy({}, { get: (_, name) => hostEcho(String(name)) }),
  "test:echo/counters": {
    Counter,
    total: (/** @type {Counter[]} */ all) => all.reduce((sum, counter) => sum + counter.value, 0),
    consume: (/** @type {Counter} */ counter) => (live.delete(counter) ? counter.value : -1),
  },
  "test:echo/files": { File, open: (/** @type {number} */ size) => new File(size) },
  log: { write: hostEcho("write") },
  next: { default: hostEcho("next") },
});

/** @param {string} name @param {unknown[]} args */
function echo(name, ...args) {
  let result;
  try {
    result = relay.values[name](...args);
    if (THROWING.includes(name)) result = { tag: "ok", val: result };
  } catch (error) {
    if (!(error instanceof Error && "payload" in error)) throw error;
    result = { tag: "err", val: error.payload };
  }
  assert.deepEqual(received, args, `the arguments of ${name}`);
  assert.deepEqual(result, args.length === 1 ? args[0] : args, `the result of ${name}`);
}

/** @param {number} count @param {number} bits */
const flags = (count, bits) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`b${i}`, !!((bits >> i) & 1)]));
const some = (/** @type {unknown} */ val) => ({ tag: "some", val });
const ok = (/** @type {unknown} */ val) => ({ tag: "ok", val });
const err = (/** @type {unknown} */ val) => ({ tag: "err", val });
const point = { x: -7, y: 0.1 };
const rights = { read: true, write: false, run: true };
const person = { name: "Zoë", tags: ["a", ""], home: point, color: "dark-blue", rights };
const numbers = {
  a: true,
  b: 255,
  c: -2,
  d: -3,
  e: 2n ** 63n,
  f: 65535,
  g: 1.5,
  h: -5n,
  i: "😀",
  j: -0,
  k: 2 ** 31,
  l: -1,
};
const mixed = [
  { tag: "nothing" },
  { tag: "small", val: -128 },
  { tag: "single", val: -1.5 },
  { tag: "wide", val: 2n ** 64n - 1n },
  { tag: "real", val: -Math.PI },
  { tag: "text", val: "ünï" },
  { tag: "point", val: point },
];

const samples = {
  echoBool: [true, false],
  echoU8: [0, 255],
  echoS8: [-128, 127],
  echoU16: [0, 65535],
  echoS16: [-32768, 32767],
  echoU32: [0, 2 ** 32 - 1],
  echoS32: [-(2 ** 31), 2 ** 31 - 1],
  echoU64: [0n, 2n ** 64n - 1n],
  echoS64: [-(2n ** 63n), 2n ** 63n - 1n],
  echoF32: [-0, 1.5, Number.NaN, Number.POSITIVE_INFINITY],
  echoF64: [-0, Number.MIN_VALUE, Number.NaN],
  echoChar: ["\0", "é", "\u{10ffff}"],
  echoString: ["", "plain", "\0é€😀"],
  echoPoint: [point],
  echoWrapper: [{ only: 200 }],
  echoNumbers: [numbers],
  echoPerson: [person, { ...person, tags: [], home: undefined }],
  echoColor: ["red", "dark-blue"],
  echoMany: ["c0", "c259"],
  echoRights: [rights],
  echoNine: [flags(9, 0), flags(9, 0x101)],
  echoFull: [flags(32, -1), flags(32, 1 << 31)],
  echoMixed: mixed,
  echoNarrow: [
    { tag: "whole", val: -1 },
    { tag: "single", val: -2.5 },
  ],
  echoNames: [[], ["", "b"]],
  echoBytes: [new Uint8Array(), Uint8Array.of(0, 255), new Uint8Array(20 << 20).map((_, i) => i % 251)],
  echoBools: [[], [true, false, true]],
  echoShorts: [Int16Array.of(-1, 256)],
  echoLongs: [new BigUint64Array(), BigUint64Array.of(1n, 2n ** 63n)],
  echoFloats: [Float32Array.of(-0, 1.5)],
  echoChars: [["a", "😀"]],
  echoGrid: [[new Int8Array(), Int8Array.of(-1, 2)]],
  echoPeople: [[], [person, person]],
  echoCases: [mixed.map((value, i) => [value, `c${253 + i}`, flags(9, 0x100 + i), flags(32, -i)])],
  echoOption: [undefined, 255],
  echoOptions: [undefined, { tag: "none" }, some(undefined), some("deep")],
  echoTuple: [[255, "t", -1]],
  echoResult: [ok("fine"), err("green")],
  echoFailure: [ok(undefined), err("broken")],
  echoSuccess: [ok(2n ** 63n), err(undefined)],
  echoBare: [ok(undefined), err(undefined)],
  echoResults: [[ok(ok(undefined)), ok(err(255)), err(ok(undefined)), err(err(undefined))]],
};
for (const [name, values] of Object.entries(samples)) {
  for (const value of values) echo(name, value);
}
echo("echoString", "é".repeat(10 << 20));
echo("echoSixteen", numbers, "s", point);
for (const n of mixed) {
  echo("echoSeventeen", 255, -2n, "c", 0.5, 65535, true, 0.1, "€", -9, 2 ** 31, "green", -12, 13n, n, -15, 16, 17);
}
const echoes = Object.keys(relay.values).filter((name) => name.startsWith("echo"));
assert.deepEqual([...Object.keys(samples), "echoSixteen", "echoSeventeen"].sort(), echoes.sort());

assert.deepEqual(relay.forward({ key: "k", value: 1 }), { key: "k", value: 2 });
assert.equal(
  relay.describe(person, mixed[3]),
  "Person[name=Zoë, tags=[a, ], home=Optional[Point[x=-7, y=0.1]], color=DARK_BLUE, rights=[READ, RUN]] Wide[value=-1]",
);
assert.equal(relay.surrogates(), "a\ufffdb\ufffd😀\ufffd");
assert.deepEqual(received, ["a\ufffdb\ufffd😀\ufffd"]);

function useResources() {
  const { counters, handles } = relay;
  const [first, second] = [new counters.Counter(1), counters.Counter.parse("20")];
  assert.throws(() => counters.Counter.parse("x"), { payload: "x is no number" });
  const alias = first.again();
  first[Symbol.dispose]();
  assert.equal(alias.add(2), 3);
  assert.equal(counters.total([alias, second, alias]), 26);
  assert.equal(counters.consume(second, "second"), 20);
  assert.equal(live.size, 1);
  alias[Symbol.dispose]();

  const file = handles.double(new File(4));
  assert.equal(handles.measure(file, [undefined, file]), 16);
  file[Symbol.dispose]();
  assert.equal(live.size, 0);
}

useResources();
const [state, argument, pointer] = ["IllegalState", "IllegalArgument", "NullPointer"].map(
  (it) => `java.lang.${it}Exception`,
);
assert.deepEqual(relay.handles.misuse(), [state, argument, pointer, pointer, "none", state, "none"]);

// A leak of these values would outgrow even the room that the large ones have left.
const sizes = [0, 1].map(() => {
  for (let i = 0; i < calls; i++) {
    echo("echoPeople", [person]);
    echo("echoBytes", new Uint8Array(100_000));
    useResources();
  }
  return relay.memorySize();
});
assert.equal(sizes[1], sizes[0]);

assert.throws(() => relay.crash(), WebAssembly.RuntimeError);
