// An editor that loads the plugin with jco: `node editor.mjs plugin.wasm`.

import { readFileSync } from "node:fs";
import { transpileBytes } from "@bytecodealliance/jco-transpile";
import { WASIShim } from "@bytecodealliance/preview2-shim/instantiation";

const { files } = await transpileBytes(readFileSync(process.argv[2]), {
  name: "plugin",
  instantiation: "sync",
  bindgenEnableWasmExnref: true,
});
const { instantiate } = await import(
  `data:text/javascript;base64,${Buffer.from(files["plugin.js"]).toString("base64")}`
);

const settings = new Map([["width", "20"]]);
const { checker } = instantiate((/** @type {string} */ name) => new WebAssembly.Module(files[name].slice()), {
  ...new WASIShim().getImportObject(),
  "example:editor/host": { setting: (/** @type {string} */ name) => settings.get(name) },
});

const text = "A short line.\nA line that goes on for too long.";
for (const { line, message } of checker.check(text)) {
  console.log(`line ${line}: ${message}`);
}

settings.set("width", "wide");
try {
  checker.check(text);
} catch (error) {
  console.log(`failed: ${error}`);
}
