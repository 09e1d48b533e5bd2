// Loads greet.wat as a page would: with no `process`, through `fetch`, and printing to the console.
// Argument: the path of its loader.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { argv, stdout } = process;
/** @type {string[]} */
const lines = [];
console.log = (line) => lines.push(`log ${line}`);
console.error = (line) => lines.push(`error ${line}`);
// Node's own `fetch` refuses files.
const FileResponse = Response;
globalThis.fetch = async (url) => new FileResponse(readFileSync(new URL(`${url}`)));
Reflect.deleteProperty(globalThis, "process");

const { load } = await import(pathToFileURL(argv[2]).href);
const status = await (await load()).main();
stdout.write(`${lines.join(", ")}: ${status}\n`);
