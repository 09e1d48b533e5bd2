// Builds `Probe.java` into a package, and tries that on hosts and with bundlers. Then tries HTTP on hosts.
// Arguments: the cortado binary, the heap, and the names of the trials if not all are wanted.

import assert from "node:assert/strict";
import { bundlers } from "./bundlers.mjs";
import { Project } from "./project.mjs";
import { runtimes } from "./runtimes.mjs";
import { servers } from "./servers.mjs";

const [cortado, heap, ...wanted] = process.argv.slice(2);
const trials = { ...runtimes, ...bundlers, ...servers(cortado, heap) };
for (const name of wanted) assert.ok(name in trials, `${name} is not one of ${Object.keys(trials).join(", ")}`);

using project = new Project();
const source = `${import.meta.dirname}/Probe.java`;
const flags = [`--heap=${heap}`, "--copy-values", "--npm=probe"];
project.run(cortado, ["build", source, ...flags, "-o", "node_modules/probe/probe.wasm"]);

for (const name of wanted.length ? wanted : Object.keys(trials)) {
  try {
    await trials[name](project);
    console.log(`ok ${name}`);
  } catch (error) {
    console.error(`FAILED ${name}:`, error);
    process.exitCode = 1;
  }
}
