// Checks that the weak references of Caches.java are weak. It takes the loader's path, and needs `--expose-gc`.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

const { load } = await import(process.argv[2]);
const lib = await load();

/** Collects between jobs, and waits for the finalization callbacks. */
async function settle() {
  for (let round = 0; round < 3; round++) {
    await setTimeout(1);
    globalThis.gc?.();
  }
  await setTimeout(1);
}

lib.fill(1000);
await settle();
assert.deepEqual([lib.size(), lib.liveKeys()], [10, 10]);
// Reading a key holds it only until the job ends.
lib.dropKeys();
await settle();
assert.equal(lib.size(), 0);

// A cleaner runs without a call into Java. A Java object that stands for a JavaScript one lives as long as that does.
const kept = [{}];
lib.watch(kept[0], false);
lib.watch({}, false);
lib.watch({}, true);
await settle();
assert.deepEqual([lib.cleaned(), lib.poll(), lib.poll()], [2, 1, -1]);
kept.pop();
await settle();
assert.deepEqual([lib.cleaned(), lib.poll(), lib.poll()], [3, 0, -1]);

lib.setLocals();
await settle();
lib.locals();
await settle();
assert.equal(lib.locals(), "kept true");

// Together the buffers exceed the 2 GiB of memory. The engine must collect unasked, as it does in a browser.
globalThis.gc = undefined;
for (let i = 0; i < 600; i++) {
  assert.equal(lib.allocate(4 << 20), 42);
  await setTimeout(0);
}
console.log("done");
