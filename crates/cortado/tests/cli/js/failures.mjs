// Checks that Failures.java gives no wrong result for a bad callback, or after the engine has stopped it.
// Argument: the path of its loader.

import assert from "node:assert/strict";

const { load } = await import(process.argv[2]);
const lib = await load();

// A callback's result is converted only if nothing is lost.
const sort = (/** @type {(a: number, b: number) => unknown} */ order) => lib.sort([0.3, 0.1, 0.2], order);
const ascending = [0.1, 0.2, 0.3];
assert.deepEqual([sort((a, b) => a - b), sort((a, b) => BigInt(10 * a - 10 * b) << 70n)], [ascending, ascending]);
assert.throws(() => sort((a, b) => a > b), /Comparator must return int, not boolean/);
assert.throws(() => sort(() => Number.NaN), TypeError);
assert.throws(() => sort(async (a, b) => a - b), /not Promise/);
assert.throws(() => lib.test(async () => false), /must return boolean, not Promise/);
assert.deepEqual([lib.test(() => "a"), lib.test(() => 0), lib.asLong(() => 2 ** 40)], [true, false, 2n ** 40n]);
for (const value of [0.5, 2 ** 31, undefined, "1"]) {
  const outcome = lib.attempt(() => value);
  assert.match(outcome, /must return int/);
}
for (const value of [0.5, 2 ** 60, 2n ** 63n, ""]) assert.throws(() => lib.asLong(() => value), TypeError);
for (const value of [undefined, null, Promise.resolve(1)]) assert.throws(() => lib.asDouble(() => value), TypeError);

// JavaScript's own stack overflow is an exception in Java, and does no harm.
/** @type {() => number} */
const recurse = () => recurse() + 1;
assert.match(lib.attempt(recurse), /RangeError/);
assert.equal(lib.nest(3), 3);

const full = Error("full");
/** @type {[(lib: typeof load) => unknown, ErrorConstructor | Error | typeof WebAssembly.RuntimeError][]} */
const failures = [
  [(lib) => lib.nest(1e9), RangeError],
  [(lib) => lib.trap(), WebAssembly.RuntimeError],
  [(lib) => lib.print(), full],
  [(lib) => lib.main(["1000000000"]), RangeError],
  // Java does not go on after a callback in which it failed, even if that catches the error.
  [(lib) => lib.attempt(() => lib.nest(1e9)), RangeError],
  [(lib) => lib.attempt(() => assert.throws(() => lib.nest(1e9)) ?? 1), RangeError],
];
for (const [fail, expected] of failures) {
  const stdout = () => {
    throw full;
  };
  const lib = await load({ stdout });
  const pending = assert.rejects(lib.later(100_000), expected);
  await assert.rejects(async () => fail(lib), expected);
  await pending;
  assert.throws(() => lib.nest(3), /cannot be used again/);
  await assert.rejects(lib.later(0), /cannot be used again/);
  await assert.rejects(lib.main(["1"]), /cannot be used again/);
}
console.log("done");
