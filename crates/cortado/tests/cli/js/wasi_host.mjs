// Runs a module on `node:wasi`, with non-blocking output: `node wasi_host.mjs MODULE [FUNCTION]`. The function fails.

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const NOT_IMPLEMENTED = 52;
const [path, failing] = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args: ["java"] });
const functions = { ...wasi.wasiImport, [failing]: () => NOT_IMPLEMENTED };

// Node makes a pipe non-blocking when its stream is first used.
process.stdout.write("");
const { instance } = await WebAssembly.instantiate(readFileSync(path), { wasi_snapshot_preview1: functions });
process.exitCode = wasi.start(instance);
