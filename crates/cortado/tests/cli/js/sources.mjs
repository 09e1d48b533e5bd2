// Loads greet.wat from every kind of source. Argument: the path of its loader.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @type {typeof import("../../../../js/loader/declarations.mjs")} */
const { load } = await import(pathToFileURL(process.argv[2]).href);
const path = process.argv[2].replace(/mjs$/, "wasm");
const bytes = readFileSync(path);

const sources = [
  undefined,
  path,
  pathToFileURL(path),
  pathToFileURL(path).href,
  `data:application/wasm;base64,${bytes.toString("base64")}`,
  bytes,
  new Uint8Array(bytes).buffer,
  new Response(bytes),
  Promise.resolve(new Response(bytes, { headers: { "content-type": "application/wasm" } })),
  WebAssembly.compile(bytes),
];
for (const module of sources) {
  const printed = { stdout: "", stderr: "" };
  const library = await load({
    module,
    stdout: (text) => (printed.stdout += text),
    stderr: (text) => (printed.stderr += text),
  });
  // A second run on the same instance would give 42.
  assert.deepEqual([await library.main(), await library.main([])], [41, 41]);
  assert.deepEqual(printed, { stdout: "é\nendé\nend", stderr: "oops\noops\n" });
}

await assert.rejects(load({ module: new Response("", { status: 404 }) }), /404/);
await assert.rejects(load({ module: bytes.subarray(0, 20) }), WebAssembly.CompileError);

// With no options, the program writes to the process's own streams.
await (await load()).main();
console.log("|still here");
