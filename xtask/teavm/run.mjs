// Runs the module that TeaVmBuild wrote: node run.mjs FOLDER ARGS...

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...args] = process.argv.slice(2);
const { load } = await import(pathToFileURL(join(folder, "program.mjs")).href);
const { exports } = await load(readFileSync(join(folder, "program.wasm")));
exports.main(args);
