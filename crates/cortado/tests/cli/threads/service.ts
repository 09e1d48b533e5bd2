import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { load } from "./service.mjs";

const asked: string[] = [];
const refusal = Error("no such key");
const lib = await load({
  imports: {
    host: {
      async lookUp(key) {
        asked.push(`${key}`);
        await setTimeout(1);
        if (key === "missing") throw refusal;
        return key?.toUpperCase() ?? null;
      },
      count: (scale) => BigInt(2 * scale),
      callBack: (): number => lib.joinInPlace(),
    },
  },
});

// Both calls are under way at once.
const answers: (string | null)[] = await Promise.all([lib.both("a", "b"), lib.both("c", "d")]);
assert.deepEqual(answers, ["AB3", "CD3"]);
assert.deepEqual(asked.slice(0, 2), ["a", "c"]);
assert.equal(await lib.guarded("missing"), "caught Error: no such key");
await assert.rejects(lib.both("a", "missing"), (error) => error === refusal);
await assert.rejects(lib.nap(-1), { name: "java.lang.IllegalArgumentException" });
// @ts-expect-error: the argument is of the wrong type
await assert.rejects(lib.nap("long"), TypeError);

assert.equal(await Promise.race([lib.nap(300), setTimeout(1, "the timer")]), "the timer");
const taken = lib.take();
await setTimeout(5);
lib.put("hello");
assert.equal(await taken, "hello");
assert.equal(await new Promise((resolve) => lib.later(resolve)), 3);

const blocks = { name: "java.lang.IllegalStateException", message: /cannot block.*async = true/ };
assert.throws(lib.napInPlace, blocks);
assert.throws(lib.lookUpInPlace, blocks);
assert.ok(!asked.includes("never asked"));
assert.equal(lib.joinInPlace(), 45);
assert.equal(await lib.reenter(), 45);

const counter = new lib.Counter();
const bumps: Promise<number>[] = [counter.bump(), counter.bump(), counter.bump()];
assert.deepEqual(await Promise.all(bumps), [1, 2, 3]);
assert.equal(counter.peek(), 3);

await lib.nap(300);
const stranded = lib.take();
await Promise.all([stranded, lib.quit()].map((call) => assert.rejects(call, { status: 4 })));
assert.equal(await lib.guarded("again"), "AGAIN");
console.log("done");
