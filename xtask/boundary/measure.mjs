// Times the exports of Boundary.java, and prints one line for each figure: its name and its fastest time in ms.
// Arguments: the path of the loader, and the number of rounds.

import assert from "node:assert/strict";

const RUNS_IN_A_ROW = 3;
const CALLS = 1_000_000;
const RECORDS = 10_000;
const LENGTH = 4_000_000;

// The bare calls are those of the same instance, without the loader.
/** @type {Record<string, (a: number, b: number) => number>} */
const bare = {};
const { instantiate } = WebAssembly;
Object.assign(WebAssembly, {
  /** @type {(module: WebAssembly.Module, imports: WebAssembly.Imports) => Promise<WebAssembly.Instance>} */
  async instantiate(module, imports) {
    const instance = await instantiate(module, imports);
    Object.assign(bare, instance.exports);
    return instance;
  },
});
const lib = await (await import(process.argv[2])).load();

const items = Array.from({ length: RECORDS }, (_, id) => ({
  id,
  name: `Item number ${id}`,
  price: ((id * 37) % 10000) / 100,
  inStock: id % 3 > 0,
  size: ["SMALL", "MEDIUM", "LARGE"][id % 3],
}));
const bytes = Uint8Array.from({ length: LENGTH }, (_, i) => i);
const [ascii, wide] = ["plain text", "€ and text"].map((part) => part.repeat(LENGTH / part.length));

/** @type {Record<string, () => unknown>} Each loop is written out, so that it has its own type feedback. */
const tasks = {
  bareCalls() {
    let [count, size] = [0, 1.5];
    for (let i = 0; i < CALLS / 2; i++) {
      count = bare.add(count, i & 3);
      size = bare.scale(size, 1.000001);
    }
    return count + size;
  },
  calls() {
    let [count, size] = [0, 1.5];
    for (let i = 0; i < CALLS / 2; i++) {
      count = lib.add(count, i & 3);
      size = lib.scale(size, 1.000001);
    }
    return count + size;
  },
  json: () => JSON.parse(JSON.stringify(items)),
  recordsIn: () => lib.putItems(items),
  recordsOut: () => lib.getItems(),
  bytesIn: () => lib.putBytes(bytes),
  bytesOut: () => lib.getBytes(),
  asciiIn: () => lib.putText(ascii),
  asciiOut: () => lib.getText(),
  wideIn: () => lib.putText(wide),
  wideOut: () => lib.getText(),
};
/** @type {Record<string, unknown>} */
const expected = { calls: tasks.bareCalls(), recordsOut: items, bytesOut: bytes, asciiOut: ascii, wideOut: wide };

/** @type {Record<string, number>} */
const fastest = {};
// The tasks take turns, so that a busy spell of the machine slows all of them or none.
for (let round = 0; round < Number(process.argv[3]); round++) {
  for (const [name, task] of Object.entries(tasks)) {
    for (let run = 0; run < RUNS_IN_A_ROW; run++) {
      const start = performance.now();
      const result = task();
      fastest[name] = Math.min(fastest[name] ?? Infinity, performance.now() - start);
      if (name in expected && round + run === 0) assert.deepEqual(result, expected[name], name);
    }
  }
}
for (const [name, time] of Object.entries(fastest)) console.log(name, time);
