// Loads a module in each way that bears on its trace table.
// Argument: the path of the loader `A.mjs`. The working folder also has another build, `other.wasm`.

import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { load } = await import(pathToFileURL(process.argv[2]).href);
const TITLE = "java.lang.ArithmeticException: / by zero";

/** @type {(options: object) => Promise<[string[], string]>} The stacks of two errors, and what the loader has said. */
const fail = async (options) => {
  let said = "";
  const lib = await load({ ...options, stderr: (/** @type {string} */ text) => (said += text) });
  const stack = () =>
    Promise.resolve(0)
      .then(lib.divide)
      .catch((error) => error.stack);
  return [[await stack(), await stack()], said];
};

/** @type {(options: object) => Promise<void>} */
const hasFrames = async (options) =>
  assert.deepEqual(await fail(options), [Array(2).fill(`${TITLE}\n    at A.divide(A.java:1)`), ""]);

/** @type {(options: object, reason: RegExp) => Promise<void>} */
const hasNone = async (options, reason) => {
  const [stacks, said] = await fail(options);
  assert.deepEqual(stacks, [TITLE, TITLE]);
  assert.match(said, /^warning: an exception has no stack trace: .*\n$/);
  assert.match(said, reason);
};

const [bytes, table] = [readFileSync("A.wasm"), readFileSync("A.traces.json")];
await hasFrames({ module: bytes });
await hasFrames({ module: new WebAssembly.Module(bytes) });
await hasNone({ module: "other.wasm" }, /not this module's/);
await hasNone({ traces: "A.mjs" }, /JSON/);

// An empty custom section after the header moves all code, as a tool that rewrites the module would.
const padding = [0, 101, 100, ...Array(100).fill(97)];
await hasNone({ module: Uint8Array.from([...bytes.subarray(0, 8), ...padding, ...bytes.subarray(8)]) }, /a tool/);

// Tools that apply source maps set this.
const { prepareStackTrace } = Error;
Error.prepareStackTrace = () => "mapped";
await hasFrames({});
Error.prepareStackTrace = prepareStackTrace;

renameSync("A.traces.json", "moved.json");
await hasNone({}, /A\.traces\.json/);
await hasFrames({ traces: "moved.json" });
await hasFrames({ traces: pathToFileURL("moved.json") });
await hasFrames({ traces: `data:application/json;base64,${table.toString("base64")}` });
const parsed = JSON.parse(`${table}`);
await hasFrames({ traces: parsed });
await hasFrames({ traces: parsed });

Object.defineProperty(Error, "stackTraceLimit", { value: 0, writable: false });
await hasNone({ traces: parsed }, /this engine/);
