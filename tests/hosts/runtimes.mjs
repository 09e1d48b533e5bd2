// The trials of hosts. Only workerd's need a bundler, which stands for Wrangler.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as esbuild from "esbuild";
import { installed, WITH_FRAMES, WITHOUT_FRAMES } from "./project.mjs";

/** @import { Project, Trials } from "./project.mjs" */

const LOADER = "./node_modules/probe/probe.mjs";

/** A shell has no timers that let it end, and an idle pool's lasts for a minute. */
const PRINT_AND_QUIT = "((line) => quit(print(line)))";

/** Takes from Node what other hosts lack. As on Cloudflare's servers, the clock moves only between tasks. */
const STRIP_NODE = `
  const { stdout } = process, { setTimeout } = globalThis, now = performance.now.bind(performance);
  let time = now();
  globalThis.module = process.getBuiltinModule("fs").readFileSync("node_modules/probe/probe.wasm");
  globalThis.print = (line) => stdout.write(line + "\\n");
  globalThis.quit = process.exit.bind(process, 0);
  globalThis.performance = { now: () => time };
  globalThis.setTimeout = (task, delay) => void setTimeout(() => task(time = now()), delay);
  for (const name of ["WeakRef", "FinalizationRegistry", "setImmediate", "clearImmediate", "MessageChannel", "process",
    "clearTimeout", "queueMicrotask", "TextEncoder", "TextDecoder", "URL", "console", "structuredClone", "crypto"]) {
    delete globalThis[name];
  }`;

/** @type {(project: Project, program: string, flags: string[], expected: string) => void} */
function importsAndRuns(project, program, flags, expected) {
  project.writeClient("client.js");
  assert.equal(project.run(program, [...flags, "client.js"]), expected);
  assert.equal(project.run(program, [...flags, LOADER, "a", "é"], 3), "main a é\n");
}

/** @type {(project: Project, browser: string) => Promise<void>} */
async function inPage(project, browser) {
  project.writeClient("client.js", { from: LOADER });
  project.writePage("index.html", "./client.js");
  assert.equal(await project.visit(browser, "."), WITH_FRAMES);
}

/** @type {(project: Project, date: string) => Promise<void>} */
async function onWorkerd(project, date) {
  project.write(
    "worker.js",
    `import { load } from "probe";
    import traces from "probe/probe.traces.json";
    import { check } from "./check.js";
    export default { test: async () => console.log(await check(load, { traces })) };`,
  );
  const input = { absWorkingDir: project.folder, entryPoints: ["worker.js"], conditions: ["workerd"] };
  await esbuild.build({ ...input, bundle: true, format: "esm", loader: { ".wasm": "copy" }, outdir: "worker" });
  project.assertHoldsNoPath("worker");
  const wasm = readdirSync(project.path("worker")).find((name) => name.endsWith(".wasm"));
  const modules = `(name = "worker.js", esModule = embed "worker.js"), (name = "${wasm}", wasm = embed "${wasm}")`;
  project.write(
    "worker/config.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [(name = "main", worker = (modules = [${modules}], compatibilityDate = "${date}"))]
    );`,
  );
  assert.equal(project.run(installed("workerd"), ["test", "worker/config.capnp"]), WITH_FRAMES);
}

/** @type {Trials} */
export const runtimes = {
  node: (project) => importsAndRuns(project, process.execPath, [], WITH_FRAMES),
  "bare-node"(project) {
    project.write("strip.js", STRIP_NODE);
    project.writeClient("client.js", { options: "{ module }", print: PRINT_AND_QUIT });
    assert.equal(project.run(process.execPath, ["--import=./strip.js", "client.js"]), WITHOUT_FRAMES);
  },
  deno: (project) => importsAndRuns(project, installed("deno"), ["run", "--allow-read", "--allow-write"], WITH_FRAMES),
  bun: (project) => importsAndRuns(project, installed("bun"), ["--no-install"], WITHOUT_FRAMES),
  "workerd-2025": (project) => onWorkerd(project, "2025-01-01"),
  "workerd-2026": (project) => onWorkerd(project, "2026-12-01"),
  chromium: (project) => inPage(project, "chromium"),
  firefox: (project) => inPage(project, "firefox"),
  jsc(project) {
    const options = '{ module: readFile("node_modules/probe/probe.wasm", "binary") }';
    project.writeClient("client.js", { from: LOADER, options, print: PRINT_AND_QUIT });
    assert.equal(project.run(process.env.CORTADO_JSC ?? "jsc", ["-m", "client.js"]), WITHOUT_FRAMES);
  },
};
