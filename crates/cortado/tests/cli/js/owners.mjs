// Checks when the objects of Owners.java live and die. It takes the loader's path, and needs `--expose-gc`.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

const lib = await (await import(process.argv[2])).load();

/** Lets both collectors run, and what they set off. */
async function settle() {
  for (let round = 0; round < 3; round++) {
    await setTimeout(1);
    lib.collect();
    globalThis.gc?.();
  }
}

// What is only converted is let go at once, in both directions.
for (let i = 0; i < 2000; i++) assert.equal(lib.twice("y".repeat(10000)).length, 20000);
assert.equal(lib.repeat(3000, String), 10000);

// A handle keeps its object, until it is disposed of.
const first = new lib.Block(7);
for (let i = 0; i < 100; i++) new lib.Block(i)[Symbol.dispose]();
await settle();
assert.equal(first.value(), 7);
first[Symbol.dispose]();
first[Symbol.dispose]();
assert.throws(() => first.value(), TypeError);

// Or until JavaScript has dropped it.
const fill = () => Array.from({ length: 99 }, (_, i) => new lib.Block(i));
assert.throws(fill, { name: "java.lang.OutOfMemoryError" });
await settle();
assert.equal(Array.from({ length: 10 }, (_, i) => new lib.Block(i))[9].value(), 9);

// A JavaScript value lives as long as Java keeps it, and can come back after Java has dropped it.
const again = {};
lib.keep(again);
const watched = (() => {
  const value = { name: "mine" };
  assert.equal(lib.keep(value), again);
  return new WeakRef(value);
})();
await settle();
assert.equal(lib.keep(again).name, "mine");
await settle();
assert.equal(watched.deref(), undefined);
assert.equal(lib.keep(null), again);
console.log("done");
