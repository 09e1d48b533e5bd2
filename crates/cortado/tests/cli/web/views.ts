import assert from "node:assert/strict";
import { load } from "./Views.mjs";

let awaited: Promise<string> | undefined;
const failure = new RangeError("too late");

class Shape {
  label = "plain";
  area() {
    return 2;
  }
  continue(...args: unknown[]) {
    return JSON.stringify(args);
  }
  visit(visitor: (text: string, number?: number) => void) {
    visitor("only ");
  }
  async later(fails: boolean) {
    await new Promise((resolve) => setTimeout(resolve, 1));
    if (fails) throw failure;
    return new Circle(7);
  }
  await(promise: Promise<string>) {
    awaited = promise;
  }
}

class Circle extends Shape {
  r: number;
  constructor(radius: number) {
    super();
    this.r = radius;
  }
  static unit = () => new Circle(1);
}

class Ring extends Circle {}

const { Views } = await load({ imports: { shapes: { Shape, Circle } } });

const described = [new Shape(), new Ring(3), [], {}, "text", Object.create(null)].map((it) => Views.describe(it));
assert.deepEqual(described, ["a shape of 2.0", "a circle of 3.0", "array", "other", "other", "other"]);
assert.equal(Views.radius(new Circle(2)), 2);
assert.throws(() => Views.radius(new Shape()), { name: "java.lang.ClassCastException" });
assert.throws(() => Views.useMembers("text"), TypeError);
assert.equal(Views.countCircles([new Shape(), new Circle(1), new Ring(1), null]), 2n);

const made = Views.construct(4);
assert.ok(made instanceof Circle);
assert.deepEqual([made.r, made.label], [5, "made"]);
assert.deepEqual([Views.isSame(made, made), Views.isSame(made, new Circle(5))], [true, false]);
assert.equal(Views.useMembers(new Shape()), 'plain[1099511627776,"a","b"][0]255');
assert.equal(Views.useExtension(new Shape()), "only null[-1][true,false][1099511627776]");
assert.equal(Views.reinterpret({ name: "n" }), 'null n {"depth":3}');
assert.equal(Views.editJson('{"list":["x"]}'), '{"list":["x","x1"],"more":{"flag":true}}');
assert.deepEqual(Views.useWhatIsAbsent(new Shape())?.split("\n"), [
  "TypeError: Views$Shape.absent is not a function on this host",
  "ReferenceError: NoSuchClass is not defined on this host",
  "Java can make a view of a JavaScript object only by new, with a constructor that has @JsConstructor",
]);

Views.relay(new Shape(), false);
assert.equal(await awaited, "a circle of 7.0");
Views.relay(new Shape(), true);
await assert.rejects(awaited!, (error) => error === failure);
Views.refuse(new Shape());
await assert.rejects(awaited!, { name: "java.lang.IllegalArgumentException", message: "refused" });
Views.relay(Object.assign(new Shape(), { later: async () => "no shape" }), false);
await assert.rejects(awaited!, { name: "TypeError", message: /a promise must return Views\$Shape, not string/ });
console.log("done");
