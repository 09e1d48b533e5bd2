// Runs a module as a page would: with no `process`, and so with no disk, on the caller's own stack.
// Arguments: the path of its loader, and those of `main`.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { argv, stdout } = process;
const module = readFileSync(argv[2].replace(/mjs$/, "wasm"));
Reflect.deleteProperty(globalThis, "process");

const { load } = await import(pathToFileURL(argv[2]).href);
await (await load({ module, stdout: (/** @type {string} */ text) => stdout.write(text) })).main(argv.slice(3));
