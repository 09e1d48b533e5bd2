import assert from "node:assert/strict";
import { load } from "./Callbacks.mjs";

const lines: string[] = [];
let errors = "";
let handler = (_: string): Promise<string> => assert.fail();
const host = {
  log: (text: string) => lines.push(text),
  echo: (text: string) => new Promise((resolve) => setTimeout(resolve, 1, text)),
  never: () => new Promise(() => {}),
  dispatch: (listener: (...args: string[]) => void, way: string) => listener(way, "an extra argument"),
  serve(given: typeof handler) {
    handler = given;
  },
};
const lib = await load({ imports: { host }, stderr: (text) => (errors += text) });
const listener = lib.listener();

async function until(isDone: () => boolean) {
  for (let i = 0; i < 5000 && !isDone(); i++) await host.echo("");
}

async function expect(...expected: string[]) {
  await until(() => lines.length >= expected.length);
  assert.deepEqual(lines.splice(0), expected);
}

listener("none");
assert.deepEqual(lines.splice(0), ["start", "end none"]);
lib.reenter();
await expect("same true");

for (const [way, result = way] of [["import"], ["join"], ["sleep"], ["queue"], ["timeout", "timed out"]]) {
  listener(way);
  assert.deepEqual(lines, ["start"]);
  await expect("start", `end ${result}`);
  for (const dispatch of [lib.dispatchInCall, lib.dispatchLocked, lib.dispatchOnThread]) {
    await dispatch(way);
    await expect("start", "returned true", `end ${result}`);
  }
}

for (const way of ["monitor", "lock", "write"]) {
  listener(way);
  listener(way);
  await expect("start", "in", "start", "out", `end ${way}`, "in", "out", `end ${way}`);
}
for (const way of ["monitor", "lock", "read", "write"]) {
  for (const dispatch of [lib.dispatchInCall, lib.dispatchLocked]) {
    assert.throws(() => dispatch(way), { message: /cannot block while it holds a lock/ });
    await expect("start", "in");
    assert.equal(lib.isLocked(), false);
  }
}

assert.throws(() => listener("early"), { message: "before any wait" });
listener("fail");
await until(() => errors.includes("after the wait"));
assert.match(errors, /IllegalArgumentException: after the wait/);
await expect("start", "start");

lib.waitInStage();
await expect("start", "end join");
assert.throws(lib.needsResult(), { name: "java.lang.IllegalStateException", message: /cannot block.*void/ });

lib.serve();
assert.deepEqual(await Promise.all(["none", "join", "import"].map(handler)), ["none", "join", "import"]);
await assert.rejects(handler("fail"), { message: "after the wait" });
// Only a daemon thread is left to settle this, and Node must wait for it.
assert.equal(await handler("pool"), "sleep");
console.log("done");
