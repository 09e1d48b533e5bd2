// The trials of bundlers, each for a page and for a server, with source maps and as `docs/hosts.md` sets them up.

import assert from "node:assert/strict";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { installed, readPage, WITH_FRAMES, WITHOUT_FRAMES } from "./project.mjs";

/** @import { Project, Trials } from "./project.mjs" */

/** For the bundlers that copy only the files that are imported. */
const IMPORTING_CLIENT = {
  prelude: 'import wasm from "probe/probe.wasm";\nimport traces from "probe/probe.traces.json";',
  options: "{ module: new URL(wasm, import.meta.url), traces }",
};

/** @type {(project: Project, folder: string) => Promise<void>} */
async function assertWorksInPage(project, folder) {
  project.assertHoldsNoPath(folder);
  assert.equal(await project.visit("chromium", folder), WITH_FRAMES);
}

/** @type {(project: Project, folder: string, script: string) => void} It would print more if it ran `main` unasked. */
function assertWorksOnNode(project, folder, script) {
  project.assertHoldsNoPath(folder);
  assert.equal(project.run(process.execPath, [`${folder}/${script}`]), WITH_FRAMES);
}

/** @type {(project: Project, config: webpack.Configuration) => Promise<void>} */
async function runWebpack(project, config) {
  project.writeClient("client.js");
  const input = { context: project.folder, entry: "./client.js" };
  const compiler = webpack({ ...input, mode: "production", devtool: "source-map", performance: false, ...config });
  const stats = await promisify(compiler.run).call(compiler);
  assert.ok(stats && !stats.hasErrors() && !stats.hasWarnings(), stats?.toString("errors-warnings"));
}

/** @type {(project: Project, platform: esbuild.Platform, outdir: string) => Promise<void>} */
async function runEsbuild(project, platform, outdir) {
  project.writeClient("client.js", IMPORTING_CLIENT);
  const input = { absWorkingDir: project.folder, entryPoints: ["client.js"], bundle: true };
  const output = { platform, outdir, minify: true, sourcemap: true };
  assert.deepEqual(
    (await esbuild.build({ ...input, ...output, format: "esm", loader: { ".wasm": "file" } })).warnings,
    [],
  );
}

/** @type {Trials} */
export const bundlers = {
  async vite(project) {
    project.writeClient("client.js");
    project.writePage("index.html", "./client.js");
    await vite.build({ root: project.folder, logLevel: "warn", build: { outDir: "vite", sourcemap: true } });
    await assertWorksInPage(project, "vite");
  },
  async "vite-dev"(project) {
    project.writeClient("client.js");
    project.writePage("index.html", "./client.js");
    const address = { host: "127.0.0.1", port: 0 };
    const server = await vite.createServer({ root: project.folder, logLevel: "warn", server: address });
    assert.equal(await readPage("chromium", await server.listen()), WITH_FRAMES);
  },
  async "vite-node"(project) {
    project.writeClient("client.js");
    const build = { ssr: "client.js", outDir: "vite-node", sourcemap: true };
    await vite.build({ root: project.folder, logLevel: "warn", build });
    assertWorksOnNode(project, "vite-node", "client.js");
  },
  async webpack(project) {
    await runWebpack(project, { output: { path: project.path("webpack") } });
    project.writePage("webpack/index.html", "./main.js");
    await assertWorksInPage(project, "webpack");
  },
  async "webpack-node"(project) {
    await runWebpack(project, { target: "node", output: { path: project.path("webpack-node"), filename: "main.cjs" } });
    assertWorksOnNode(project, "webpack-node", "main.cjs");
  },
  async esbuild(project) {
    await runEsbuild(project, "browser", "esbuild");
    project.writePage("esbuild/index.html", "./client.js");
    await assertWorksInPage(project, "esbuild");
  },
  async "esbuild-node"(project) {
    await runEsbuild(project, "node", "esbuild-node");
    assertWorksOnNode(project, "esbuild-node", "client.js");
  },
  "bun-build"(project) {
    project.writeClient("client.js", IMPORTING_CLIENT);
    project.run(installed("bun"), ["build", "client.js", "--target=bun", "--outdir=bun", "--sourcemap"]);
    project.assertHoldsNoPath("bun");
    assert.equal(project.run(installed("bun"), ["--no-install", "bun/client.js"]), WITHOUT_FRAMES);
  },
};
