// A client of Values.java. Each line that expects an error from tsc must fail at run time too.

import assert from "node:assert/strict";
import { type Counter, type JavaError, load } from "./values.mjs";

let printed = "";
const imports = { host: { ask: (question: string, numbers: BigInt64Array) => `${question} ${numbers} ` } };
const lib = await load({ imports, stdout: (text) => (printed += text) });

// Primitives and strings.
assert.equal(lib.not(true) satisfies boolean, false);
assert.equal(lib.sum(-1, -300, 65535, 1e6, 0.5, 0.25) satisfies number, 1065234.75);
assert.equal(lib.next(2n ** 63n - 1n) satisfies bigint, -(2n ** 63n));
for (const text of ["", "é€😀", "\ud800 \udfff\ufeff\0", "long 😀".repeat(9999), null]) {
  assert.equal(lib.echo(text), text);
}
assert.equal(lib.length("😀\ud800"), 3);
assert.deepEqual([lib.twice(4), lib.twice(null)] satisfies (number | null)[], [8, null]);

// Arrays are copied.
const many = Int32Array.from({ length: 10000 }, (_, i) => -i * i);
assert.deepEqual(lib.ints(many.subarray(1)), Int32Array.of(0, ...many.subarray(2)));
assert.equal(many[1], -1);
assert.deepEqual(lib.booleans(Uint8Array.of(1, 0, 2)), Uint8Array.of(0, 0, 1));
assert.deepEqual(lib.bytes(Uint8Array.of(127, 255)), Int8Array.of(-128, -1));
assert.deepEqual(lib.chars(Uint16Array.of(1, 65535)), Uint16Array.of(2, 65535));
assert.deepEqual(lib.shorts(Int16Array.of(1, -5)), Int16Array.of(2, -5));
assert.deepEqual(lib.longs(BigInt64Array.of(1n, -(2n ** 63n))), BigInt64Array.of(2n, -(2n ** 63n)));
assert.deepEqual(lib.floats(Float32Array.of(0.5, -0)), Float32Array.of(1.5, -0));
assert.deepEqual(lib.doubles(Float64Array.of(0.5, NaN)), Float64Array.of(1.5, NaN));
assert.deepEqual(lib.rows(["a", null], []), [[], ["a", null], null]);

// Objects keep their identity, and have the methods of all their exported types.
const counter: Counter = new lib.Counter(5);
assert.equal(counter.add(2), counter);
assert.deepEqual([counter.count(), new lib.Counter().count()], [7, 0]);
const loud = lib.Counter.loud();
assert.ok(loud instanceof lib.Counter && !(counter instanceof lib.Named));
assert.ok(loud instanceof lib.Named);
assert.deepEqual([loud.count(), loud.name()], [1000, "loud"]);
const list = lib.list();
assert.deepEqual([lib.append(list, "a"), lib.append(list, "b")], [1, 2]);

// An Object takes anything.
const values = ["a", 1, 1.5, true, 1n, {}, list, counter];
for (const value of [...values, null, [1], () => 1, Symbol()]) assert.equal(lib.same(value), value);
const classes = "String Integer Double Boolean Long JsValue ArrayList Values$Counter";
assert.equal(values.map((value) => lib.classOf(value)?.split(".").pop()).join(" "), classes);
assert.deepEqual([lib.identical(imports, imports), lib.identical({}, {})], [true, false]);
lib.keep(imports);
assert.equal(lib.kept(), imports);
const picks = [lib.pick(1), lib.pick(1.5), lib.pick("a"), lib.pick(loud), lib.pick([]), lib.pick(1, 2)];
assert.equal(picks.join(" "), "int double String Counter Object two");

// Functions.
assert.equal(lib.fold((a, b) => a * b), 24);
assert.equal(lib.half((text) => Number.parseInt(text)), 1.5);
assert.equal(lib.prefix("a")("b"), "ab");
const task = () => {};
assert.equal(lib.sameTask(task), task);
assert.equal(lib.imported(), "why 1,-2 11");
await assert.rejects(load(), /Values\.ask.* needs the function imports\["host"\]\["ask"\]/);

// Exceptions.
assert.throws(() => lib.divide(1, 0), { name: "java.lang.ArithmeticException", message: "/ by zero" });
assert.throws(() => lib.length(null), { javaClass: "java.lang.NullPointerException" });
assert.throws(lib.fail, (error: JavaError) => {
  const cause = error.cause as JavaError;
  assert.deepEqual([error.message, cause.javaClass, cause.message], ["outer", "java.io.IOException", "inner"]);
  return error instanceof Error && !("cause" in cause);
});
const thrown = RangeError("mine");
const throws = () => {
  throw thrown;
};
assert.deepEqual([lib.attempt(throws), lib.attempt(lib.fail)], ["js RangeError: mine", "java outer"]);
assert.equal(lib.kept(), thrown);
assert.throws(() => lib.run(throws), (error) => error === thrown);

// Exits end no importer, and instances share nothing.
assert.deepEqual([await lib.main(["a", "b"]), await lib.main()], [3, 3]);
assert.equal(printed, "run 1 a,b\nrun 2 \n");
assert.throws(() => lib.attempt(lib.quit), { status: 4 });
const other = await load({ imports });
assert.deepEqual([lib.runs(), other.runs()], [2, 0]);
assert.throws(() => other.append(list, "c"), TypeError);

// Wrong calls.
assert.throws(() => lib.divide(2 ** 31, 1), /divide takes \(int, int\), not \(2147483648, 1\)/);
assert.throws(() => lib.next(2 ** 53), TypeError);
// @ts-expect-error
assert.throws(() => lib.echo(1), TypeError);
// @ts-expect-error
assert.throws(() => lib.ints([1]), TypeError);
// @ts-expect-error
assert.throws(() => lib.append(counter, "a"), TypeError);
// @ts-expect-error
assert.throws(() => lib.half(() => "a"), TypeError);
// @ts-expect-error
assert.throws(() => new lib.Named(), TypeError);
// @ts-expect-error
assert.throws(() => lib.divide(1), TypeError);
console.log("done");
