// A client of Members.java.

import assert from "node:assert/strict";
import { inspect } from "node:util";
import { type Map as JavaMap, load } from "./members.mjs";

const lib = await load({ files: new Map() });
assert.equal((new lib.Map() satisfies JavaMap).zoom(), 1);

// Values are copied only where an annotation asks for it.
assert.equal(lib.x(lib.handle()), 1);
// @ts-expect-error
assert.throws(() => lib.x({ x: 1, y: 2 }), TypeError);
assert.deepEqual([lib.copies({ x: 1, y: 2 }), lib.unit("MILE")], [[{ x: 1, y: 2 }], "MILE"]);
assert.equal(`${lib.handle()}`, "Point[x=1, y=2]");
// The console runs no Java code, which could fail.
assert.doesNotMatch(inspect(lib.handle()), /x=1/);
assert.match(`${new lib.Map()} ${new lib.Map().toString(2)}`, /^Members\$Map@\w+ radix$/);
assert.deepEqual([`${new lib.Tally()}`, `${lib.hidden()}`], ["[object Tally]", "a hidden subclass"]);

// Constants and varargs.
assert.deepEqual([lib.Tally.LIMIT, lib.Tally.NAME, lib.Tally.ZERO?.count()], [2n ** 40n, "tally", 0n]);
assert.deepEqual(Object.keys(lib.Tally), ["LIMIT", "NAME", "ZERO"]);
// @ts-expect-error
assert.throws(() => (lib.Tally.NAME = ""), TypeError);
assert.deepEqual([new lib.Tally(1, 2n).count(), new lib.Tally(BigInt64Array.of(4n)).count()], [3n, 4n]);
assert.deepEqual([lib.join("-", "a", "b"), lib.join("-", ["a", "b"]), lib.join("-", "a")], ["a-b", "a-b", "a"]);
assert.equal(lib.join("-"), "only");
assert.throws(() => new lib.Tally(0.5), TypeError);

// Numbers.
assert.deepEqual([lib.twice(Number.MAX_SAFE_INTEGER), lib.twice(-1n)], [2n ** 54n - 2n, -2n]);
for (const inexact of [0.5, 2 ** 53, 2n ** 63n]) assert.throws(() => lib.twice(inexact), /twice takes \(long\)/);
assert.deepEqual([lib.divide(7, 2), lib.divide(7, 2.5), lib.divide.name], [3, 2.8, "divide"]);
assert.throws(() => lib.divide(1, 0), { javaClass: "java.lang.ArithmeticException" });
// @ts-expect-error
assert.throws(() => lib.divide(1, 2, 3), TypeError);

// Annotations decide over null, whatever the compiler can prove.
assert.equal(lib.trim(" a ") satisfies string, "a");
// @ts-expect-error
assert.throws(() => lib.trim(null), { javaClass: "java.lang.NullPointerException" });
// @ts-expect-error
assert.equal(lib.find() satisfies string, "found");

assert.throws(lib.refuse, (error) => error instanceof lib.Refusal && error.getCode() === 42);
assert.throws(lib.refuse, (error) => error instanceof lib.Refusal && (error.message satisfies string) === "");

// Long values.
for (const odd of ["", "é", "Ã©", "ï»¿", "€", "\ufeff", "\ufffd", "\ud800", "\0"]) {
  for (const text of [odd + "a".repeat(40_000), "a".repeat(200) + odd, `${odd}😀`.repeat(99)]) {
    assert.equal(lib.echo(text), text);
    // A string that Java has built must equal the one that has crossed.
    assert.ok(lib.isJoined(text, text.slice(0, 100), text.slice(100)));
  }
}
for (const length of [0, 7, 8, 16_385, 100_003]) {
  const bytes = Int8Array.from({ length }, (_, i) => i * 37 + (i >> 8));
  assert.deepEqual(lib.bytes(bytes), bytes);
}
console.log("done");
