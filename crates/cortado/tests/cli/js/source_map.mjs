// Prints the lines of Frames.java to which a source map traces the byte of `i32.div_s`.
// Argument: the path of the module.

import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { pathToFileURL } from "node:url";

const bytes = readFileSync(process.argv[2]);
const [section] = WebAssembly.Module.customSections(new WebAssembly.Module(bytes), "sourceMappingURL");
// The name follows its length.
const url = new URL(Buffer.from(section, 1).toString(), pathToFileURL(process.argv[2]));
const payload = JSON.parse(readFileSync(url, "utf8"));
const map = new SourceMap(payload);
const lines = payload.sourcesContent[payload.sources.indexOf("Frames.java")].split("\n");
const found = new Set();
for (const [offset, byte] of bytes.entries()) {
  /** @type {Partial<import("node:module").SourceMapping>} */
  const { originalSource, originalLine = 0 } = byte === 0x6d ? map.findEntry(0, offset) : {};
  if (originalSource === "Frames.java") found.add(lines[originalLine].trim());
}
console.log([...found].join("\n"));
