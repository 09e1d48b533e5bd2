// Sends generated values to Copies.java and back, and then the same values with one part spoilt.
// Arguments: the path of its loader, and how many seeds to try.

import assert from "node:assert/strict";

const { load } = await import(process.argv[2]);
const lib = await load({ imports: { host: { discount() {} } } });

let state = 0;
/** @type {(bound: number) => number} A linear congruential generator, of which only the high bits are used. */
const below = (bound) => {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
};

/** @type {<T>(...choices: T[]) => T} */
const oneOf = (...choices) => choices[below(choices.length)];
/** @type {<T>(make: () => T) => T | null} */
const maybe = (make) => (below(4) ? make() : null);
/** @type {<T>(make: () => T, most?: number) => T[]} */
const some = (make, most = 4) => Array.from({ length: below(most + 1) }, make);
/** @type {(count: number) => string} */
const hex = (count) => Array.from({ length: count }, () => below(16).toString(16)).join("");

/** @type {(bits: number) => bigint} */
const signed = (bits) => BigInt.asIntN(bits, oneOf(0n, -1n, 1n << BigInt(bits - 1), BigInt(`0x${hex(bits / 4)}`)));
const int = (bits = 32) => Number(signed(bits));
const double = () => oneOf(0, -0, Number.NaN, -Infinity, Number.MIN_VALUE, int() / 7, int() * 1e290);
const size = () => oneOf("SMALL", "LARGE");

/** Some are long enough to cross in bulk, or to fill a packet's text. */
const text = () => {
  const limit = oneOf(128, 128, 256, 65536);
  const short = String.fromCharCode(...some(() => oneOf(below(limit), below(limit), limit - 1), 12));
  return below(20) ? short : short.repeat(oneOf(30, 700, 3000));
};

const line = () => ({ item: text(), size: size(), price: Math.abs(double()) });
const shape = () =>
  oneOf({ kind: "Circle", radius: double() }, { kind: "Square", side: int() }, { kind: "Special", value: "POINT" });
const result = () => oneOf({ kind: "Ok", value: { first: int(), second: text() } }, { kind: "Failed", reason: text() });
/** @type {(depth: number) => object} */
const tree = (depth) => ({ name: text(), children: some(() => tree(depth - 1), depth) });

const sample = () => ({
  primitives: {
    z: oneOf(true, false),
    b: int(8),
    s: int(16),
    c: below(65536),
    i: int(),
    j: signed(64),
    f: Math.fround(double()),
    d: double(),
  },
  boxes: {
    z: maybe(() => false),
    c: maybe(() => 65535),
    j: maybe(() => signed(64)),
    f: maybe(() => Math.fround(int())),
  },
  optionals: { line: maybe(line), i: maybe(int), j: maybe(() => signed(64)), d: maybe(double) },
  texts: some(() => maybe(text), 40),
  sizes: new Set(some(size)),
  shapes: new Map(some(() => [text(), some(shape)])),
  results: some(line).map((key, index) => [{ ...key, price: index }, result()]),
  trees: some(() => tree(3)),
  bytes: Uint8Array.from(some(() => below(256), oneOf(20, 20, 40000))),
  doubles: Float64Array.from(some(double)),
  integer: signed(oneOf(8, 64, 1000)),
  decimal: `${oneOf("", "-")}${1 + below(1e9)}.${"0".repeat(below(30))}${below(100)}`,
  id: [8, 4, 4, 4, 12].map(hex).join("-"),
  instant: new Date(int() * 1000 + 1 + below(999)).toISOString(),
});

/** @type {(key: unknown, value: unknown) => unknown} Unlike `deepEqual`, this tells the orders of maps and sets apart. */
const ordered = (_, value) =>
  value instanceof Map || value instanceof Set ? [...value] : typeof value === "bigint" ? `${value}` : value;

/** @type {(value: import("../../../../js/loader/api.mjs").Any, path: string) => string} Gives the path of the part. */
const spoil = (value, path) => {
  const key = oneOf(...Object.keys(value));
  const [part, inner] = [value[key], Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`];
  const hasParts = (Array.isArray(part) || part?.constructor === Object) && Object.keys(part).length > 0;
  // A pair of a map is no value of its own.
  if (hasParts && (below(4) || path.endsWith("results"))) return spoil(part, inner);
  value[key] = Symbol();
  return inner;
};

for (let seed = 0; seed < Number(process.argv[3]); seed++) {
  state = Math.imul(seed, 0x9e3779b9);
  const sent = sample();
  const received = lib.sample(sent);
  assert.deepEqual(received, sent, `seed ${seed}`);
  assert.equal(JSON.stringify(received, ordered), JSON.stringify(sent, ordered), `seed ${seed}`);
  const start = `sample: ${spoil(sent, "sample")} must be`;
  /** @type {(error: unknown) => boolean} */
  const hasPath = (error) => error instanceof TypeError && error.message.startsWith(start);
  assert.throws(() => lib.sample(sent), hasPath, `seed ${seed}: ${start}`);
}
console.log("done");
