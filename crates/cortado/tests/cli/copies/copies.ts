// A client of Copies.java. Each line that expects an error from tsc must fail at run time too.

import assert from "node:assert/strict";
import { type Größe, type Line, load, type Order, type Shape, type Size, type Tree } from "./copies.mjs";

const tea: Line = { item: "tea", size: "LARGE", price: 2.5 };
const free: Line = { item: "a", size: "SMALL", price: 0 };
const order: Order = { id: 2n ** 62n, lines: [tea, free], note: null, due: "2030-02-28" };
let discount = (order: Order): Line => ({ ...order.lines[0], price: 1 });
const lib = await load({ imports: { host: { discount: (order) => discount(order) } } });
const refuses = (call: () => unknown, message: string | RegExp) => assert.throws(call, { name: "TypeError", message });

// Records and enums.
assert.deepEqual(lib.place(order) satisfies Order, order);
assert.notEqual(lib.place(order).lines, order.lines);
const shown = "Order[id=1, lines=[Line[item=tea, size=LARGE, price=2.5]], note=Optional[é], due=null]";
assert.equal(lib.show({ id: 1n, lines: [tea], note: "é", due: null }), shown);
assert.deepEqual(lib.imported(order), { ...tea, price: 1 });
assert.equal(lib.other("SMALL") satisfies Size, "LARGE");
assert.deepEqual(lib.swap({ first: 1n, second: "SMALL" }), { first: "SMALL", second: 1n });
assert.deepEqual([lib.Line.free("a"), lib.Line.times(tea, 2), lib.Size.litres("LARGE")], [free, 5, 2]);
assert.deepEqual(lib.Size.values(), ["SMALL", "LARGE"]);
assert.throws(() => lib.place({ ...order, lines: [{ ...tea, price: -1 }] }), { message: "a negative price" });
const odd = lib.odd(JSON.parse(`{ "__proto__": 1, "then": "a" }`));
assert.deepEqual(Object.entries(await odd), [["__proto__", 1], ["constructor", null], ["then", "a"]]);
assert.deepEqual(lib.measure({ maß: 1, toLocaleString: "a" }) satisfies Größe, { maß: 1, toLocaleString: "a" });
assert.equal(lib.measure(JSON.parse(`{ "maß": 1 }`)).toLocaleString, null);
assert.deepEqual([lib.Pair.isTwin(lib.twins(tea)), lib.Pair.isTwin({ first: 1, second: 2 })], [true, false]);

// Java takes more than it gives, but only objects that have a record's properties, or its own handles.
assert.deepEqual(lib.options({ limit: 1 }), { mode: null, limit: 1n });
assert.deepEqual(lib.options(new (class { mode = "a" })()), { mode: "a", limit: null });
for (const other of [lib.basket(), Promise.resolve({}), new Map(), new Date(), []]) {
  refuses(() => lib.options(other as never), /^options: options must be an object/);
}
assert.equal(lib.radii([lib.opaque() as never, lib.unit()]), 3);
assert.deepEqual(lib.grow(lib.opaque() as never), { kind: "Circle", radius: 2 });

// A copy may be passed as an interface that is not sealed, unless that is ambiguous.
assert.deepEqual([lib.post({ x: 1, y: 2 }), lib.post("ENTER")], ["Move[x=1, y=2]", "ENTER"]);
refuses(() => lib.post({ x: 1 }), /fits both Copies\$Click and Copies\$Scroll/);

// Sealed types.
const area = (shape: Shape): number | string =>
  shape.kind === "Circle" ? shape.radius : shape.kind === "Square" ? shape.side : shape.value;
const shapes: Shape[] = [lib.unit(), { kind: "Square", side: 2 }, { kind: "Special", value: "PLANE" }];
assert.deepEqual(shapes.map((shape) => area(lib.grow(shape))), [1, 3, "PLANE"]);
const result = lib.check({ kind: "Ok", value: "LARGE" });
assert.equal(result.kind === "Ok" && result.value.item, "a");
assert.deepEqual(lib.check({ kind: "Failed", reason: "" }), { kind: "Failed", reason: "no" });

// Collections keep their order.
assert.deepEqual(lib.append(Object.freeze([7, 7])) satisfies number[], [7, 7, 2]);
assert.deepEqual([...lib.set(new Set("zba")) satisfies Set<string>], ["z", "a"]);
assert.deepEqual([...lib.map(new Map([["z", 1], ["a", 2]])) satisfies Map<string, bigint>], [["z", 1n], ["a", 3n]]);
assert.deepEqual([...lib.sorted(new Map([[2, "SMALL"], [1, "LARGE"]])).keys()], [1, 2]);
assert.deepEqual(lib.rotate(["a", "b"]), ["b", "a"]);
assert.deepEqual(lib.complement(new Set(["SMALL"])), new Set(["LARGE"]));
assert.equal(lib.bySize(new Map([["LARGE", true]])).get("LARGE"), true);
assert.deepEqual(lib.byLine([[tea, 1], [free, 2]]), [[tea, 1]]);
assert.deepEqual(lib.flip(["a", "SMALL"]), ["SMALL", "a"]);
assert.deepEqual(lib.raw([1, "a", null, order]), [1, "a", null, order]);
assert.deepEqual([lib.upper("a"), lib.upper(null), lib.upper(undefined)], ["A", null, null]);
for (const optionals of [{ line: tea, i: 0, j: 0n, d: -0 }, { line: null, i: null, j: null, d: null }]) {
  assert.deepEqual(lib.optionals(optionals), optionals);
}
assert.deepEqual(lib.bytes(Uint8Array.of(0, 200)) satisfies Uint8Array, Uint8Array.of(255, 200));
assert.deepEqual(lib.mixed([free]) satisfies unknown[], ["a", "[Line[item=a, size=SMALL, price=0.0], null]"]);
const stock = lib.stock();
stock.put(tea, "LARGE");
assert.deepEqual([stock.get(tea), stock.containsValue("LARGE"), stock.remove(tea, "LARGE")], ["LARGE", true, true]);

// No key is dropped in silence.
refuses(lib.zeros, "Java's java.util.Set has two keys that are the same in JavaScript");
refuses(lib.ones, "Java's java.util.List[0] has two keys that are the same in JavaScript");
refuses(() => lib.byLine([[tea, 1], [{ ...tea }, 2]]), "map has two keys that are the same in Java");
refuses(() => lib.amounts([new Set(["1"]), new Set(["1.0", "1.00"])]), "sets[1] has two keys that are the same in Java");

// Numbers and times.
assert.deepEqual([lib.square(-(10n ** 30n)), lib.square(0), lib.square(16)], [-(10n ** 60n), 0n, 256n]);
assert.equal(lib.sum("0.10", "12345678901234567890.200"), "12345678901234567890.300");
assert.equal(lib.version("F81D4FAE-7DEC-11D0-A765-00A0C91E6BF6"), 1);
assert.equal(lib.tomorrow("2028-02-28"), "2028-02-29");
const [instant, local] = ["+1000000000-12-31T23:59:59.999999999Z", "-0001-01-01T00:00"];
const dates = { instant, local, date: "+10000-01-01", time: "01:02:03.000000004", duration: "PT-0.5S" };
assert.deepEqual(lib.dates(dates), dates);
const [offset, repeatedHour] = ["2030-01-01T00:00+05:45", "2030-10-27T02:30+01:00[Europe/Paris]"];
const zoned = { offset, time: "10:00-01:00", zoned: repeatedHour, zone: "Asia/Kathmandu", shift: "Z" };
assert.deepEqual(lib.zoned(zoned), zoned);
const spans = { period: "P1Y-2M3D", year: "5", month: "+10000-01", day: "--02-29" };
assert.deepEqual(lib.spans(spans), spans);
const times = ["2030-01-01T00:00:00Z", "2030-01-01", repeatedHour];
assert.equal(times.map((time) => lib.at(time)).join(), "Instant,LocalDate,ZonedDateTime");
refuses(() => lib.at("soon"), /^value must be the text of a/);

// The classes that signatures mention are exported, with their type arguments.
const basket = new lib.Basket();
assert.throws(() => basket.page(), (error) => error instanceof lib.Closed && error.sizes()[0] === "LARGE");
const page = basket.add(tea, free).page();
assert.deepEqual([page.first()?.price, page.has(free), page.has({ ...free, price: 1 })], [2.5, true, false]);
assert.deepEqual([...page.whole()] satisfies Line[][], [[...page]]);
assert.ok(page instanceof lib.Page && lib.isPage(page));
// @ts-expect-error
lib.pageOfSizes() satisfies Parameters<typeof lib.isPage>[0];
const holder = { basket, measure: (line: Line) => line.size, anything: Symbol.iterator };
assert.deepEqual(lib.hold(holder), holder);
assert.equal(lib.hold(holder).basket, basket);
const picks = [lib.pick("SMALL"), lib.pick("a"), lib.pick({ kind: "Square", side: 1 }), lib.pick(tea), lib.pick([])];
assert.equal(picks.join(), "Size,String,Square,Line,List");

// Futures and iterations.
assert.deepEqual((await lib.later(Promise.resolve(order))) satisfies Line[], [tea, free]);
await assert.rejects(lib.later(Promise.reject(RangeError("mine"))), RangeError);
const step = await lib.step();
assert.equal(step.then_(step), step);
for (const line of lib.endless()) if (line.item === "3") break;
lib.endless().return?.();
assert.equal(lib.closed(), 2);
assert.deepEqual([...lib.sizes(lib.endless())], ["SMALL", "SMALL"]);
assert.deepEqual([...lib.lengths(["a", "bb"])], [1, 2]);
const log: string[] = [];
function* words() {
  try {
    for (;;) yield "x".repeat(log.push("next"));
  } finally {
    log.push("closed");
  }
}
const [one, two] = lib.lengths(words());
assert.deepEqual([one, two, log], [1, 2, ["next", "next", "closed"]]);
assert.equal(lib.total(new Set([1, 2, 4])), 7);
const each = lib.each(["SMALL", "LARGE"]);
assert.deepEqual([...each, ...each], ["SMALL", "LARGE", "SMALL", "LARGE"]);

// A wrong value is refused with its path.
const placing = (line: Line) => () => lib.place({ ...order, lines: [tea, tea, line] });
// @ts-expect-error
refuses(placing({ ...tea, price: "1" }), `place: order.lines[2].price must be double, not "1"`);
// @ts-expect-error
refuses(placing({ ...tea, size: "XL" }), `place: order.lines[2].size must be one of "SMALL", "LARGE", not "XL"`);
// @ts-expect-error
refuses(placing({ size: "SMALL", price: 1 }), "place: order.lines[2].item must be a string, not undefined");
// @ts-expect-error
refuses(placing(null), "place: order.lines[2] must be an object, not null");
// @ts-expect-error
refuses(() => lib.grow({ kind: "Oval" }), /^grow: shape\.kind must be one of "Circle", "Square", "Special", not "Oval"/);
// @ts-expect-error
refuses(() => lib.map({ a: 1 }), "map: map must be a Map, not Object");
refuses(() => lib.map(new Map([["a", 0.5]])), `map: map.get("a") must be long, not 0.5`);
refuses(() => basket.add(tea, JSON.parse("{}")), "Basket.add: more[1].item must be a string, not undefined");
refuses(() => lib.append([1, 2 ** 31]), "append: list[1] must be int, not 2147483648");
const noDate = `order.due must be the text of a java.time.LocalDate, not "2030-02-30"`;
refuses(() => lib.place({ ...order, due: "2030-02-30" }), noDate);
refuses(() => lib.version("1-1-1-1-1"), /^id must be the text of a java.util.UUID/);
refuses(() => lib.total([1, 0.5]), /^numbers\[1\] must be/);
// @ts-expect-error
refuses(() => lib.supplied(() => ({ ...tea, item: 1 })), /result\.item must be a string, not 1$/);
assert.throws(() => lib.supplied(() => ({ ...tea, price: -1 })), { message: "a negative price" });
discount = () => ({ ...tea, size: JSON.parse("0") });
refuses(() => lib.imported(order), /^host\.discount: result\.size must be one of/);

// So is one that is too deep, from either side. Each tree is two levels.
const tooDeep = /(\.children\[0\]){8}… contains itself, or is nested more than 1000 levels deep$/;
const deepest = lib.nest(500);
assert.equal(JSON.stringify(lib.tree(deepest)), JSON.stringify(deepest));
refuses(() => lib.tree({ name: "", children: [deepest] }), tooDeep);
const children: Tree[] = [];
children.push({ name: "", children }, { name: "", children });
refuses(() => lib.tree(children[0]), tooDeep);
for (const call of [() => lib.nest(501), lib.cycle, () => lib.visit(String)]) refuses(call, tooDeep);
refuses(() => lib.shared(40), /has more than 10000000 records and collections/);
assert.deepEqual(lib.place(order), order);
console.log("done");
