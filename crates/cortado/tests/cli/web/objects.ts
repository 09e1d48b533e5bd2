import assert from "node:assert/strict";
import { load } from "./Objects.mjs";

const { Objects } = await load();

class Store {
  values = new Map([["a", 1]]);
  name() {
    return "one";
  }
  get(key: string | null) {
    return this.values.get(key ?? "") ?? null;
  }
  put(key: string | null, value: number | null) {
    this.values.set(key ?? "", value ?? 0);
  }
}

const store = new Store();
assert.equal(Objects.use(store), "the store one");
assert.equal(store.values.get("b"), 2);
assert.equal(Objects.use(Object.assign(new Store(), { describe: () => "its own" })), "its own");
assert.equal(Objects.same(store), store);
Objects.use({ name: () => "", get: () => 0, put() {}, neverCalled: assert.fail });

const words = ["a", "b"];
assert.equal(Objects.join({ iterator: () => ({ hasNext: () => words.length > 0, next: () => words.shift()! }) }), "ab");
assert.deepEqual([Objects.nameOf(store), Objects.nameOf(() => "two")], ["one", "two"]);
const task = {
  runs: 0,
  run() {
    this.runs++;
  },
};
Objects.run(task);
assert.equal(task.runs, 1);

// @ts-expect-error: it lacks two methods
assert.throws(() => Objects.use({ name: () => "" }), TypeError);
// @ts-expect-error: an array is no implementation
assert.throws(() => Objects.join(["a"]), TypeError);
const faulty = { name: () => "", get: () => "text", put() {} };
// @ts-expect-error: the result is of another type
assert.throws(() => Objects.use(faulty), { message: /Store\.get must return java\.lang\.Integer, not string/ });
console.log("done");
