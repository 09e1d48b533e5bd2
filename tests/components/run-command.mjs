// Runs a command component on jco, with its WASI shim for Node and the working directory.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { transpile } from "@bytecodealliance/jco-transpile";
import { WASIShim } from "@bytecodealliance/preview2-shim/instantiation";

const component = resolve(process.argv[2]);
const outDir = `${component}.jco`;
const { files } = await transpile(component, {
  name: "command",
  outDir,
  instantiation: "sync",
  bindgenEnableWasmExnref: true,
  emitTypescriptDeclarations: false,
});
for (const [path, bytes] of Object.entries(files)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}
writeFileSync(join(outDir, "package.json"), '{ "type": "module" }');

const { instantiate } = await import(pathToFileURL(join(outDir, "command.js")).href);
const compile = (/** @type {string} */ name) => new WebAssembly.Module(readFileSync(join(outDir, name)));
const sandbox = { preopens: { [process.cwd()]: process.cwd() }, env: {} };
instantiate(compile, new WASIShim({ sandbox }).getImportObject()).run.run();
