// Runs a module on an engine that has only WASI preview 1, with the current folder as `/` and as `/tmp`.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const [module, ...args] = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args: ["java", ...args], preopens: { "/": ".", "/tmp": "." } });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
process.exitCode = wasi.start(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(module)), imports));
