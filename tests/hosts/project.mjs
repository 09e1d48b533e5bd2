// A temporary folder that stands for a user's project, and what a trial in it must print.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { preview } from "vite";
import { withPage } from "../../crates/cortado/tests/cli/js/browsers.mjs";

/** @typedef {Record<string, (project: Project) => void | Promise<void>>} Trials */

export const WITH_FRAMES = "main é😀\npassed with frames\n";
export const WITHOUT_FRAMES = "main é😀\npassed\n";

/** These would otherwise ask their makers for news, or report crashes to them. */
export const OFFLINE = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

export class Project {
  folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "cortado-hosts-")));

  constructor() {
    this.write("package.json", '{ "type": "module" }');
    fs.copyFileSync(join(import.meta.dirname, "check.js"), this.path("check.js"));
    // Bundlers name sources by their paths from the working folder.
    process.chdir(this.folder);
  }

  [Symbol.dispose]() {
    process.chdir(tmpdir());
    fs.rmSync(this.folder, { recursive: true });
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /** @type {(name: string, text: string) => void} */
  write(name, text) {
    fs.mkdirSync(dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  /** Writes a module that runs the test with these options for `load`, after the statements of `prelude`. */
  writeClient(
    /** @type {string} */ name,
    { from = "probe", prelude = "", options = "{}", print = "console.log" } = {},
  ) {
    const imports = `import { load } from "${from}";\nimport { check } from "./check.js";`;
    this.write(name, `${imports}\n${prelude}\ncheck(load, ${options}).then((line) => ${print}(line));\n`);
  }

  /** @type {(name: string, script: string) => void} Writes a page that shows what a module prints. */
  writePage(name, script) {
    const show = 'console.log = (line) => document.querySelector("pre").append(line, "\\n")';
    const scripts = `<script>${show}</script><script type="module" src="${script}"></script>`;
    this.write(name, `<!doctype html><meta charset="utf-8"><pre></pre>${scripts}`);
  }

  /** @type {(program: string, args: string[], status?: number) => string} Gives the standard output. */
  run(program, args, status = 0) {
    const env = { ...process.env, ...OFFLINE };
    const outcome = spawnSync(program, args, { cwd: this.folder, env, encoding: "utf8", timeout: 200_000 });
    assert.ifError(outcome.error);
    assert.equal(outcome.status, status, outcome.stdout + outcome.stderr);
    return outcome.stdout;
  }

  /** @type {(browser: string, outDir: string) => Promise<string>} Serves a folder as it is, and reads its page. */
  async visit(browser, outDir) {
    const address = { host: "127.0.0.1", port: 0 };
    const server = await preview({ root: this.folder, logLevel: "error", build: { outDir }, preview: address });
    return readPage(browser, server);
  }

  /** @param {string} name the folder of a bundle */
  assertHoldsNoPath(name) {
    const entries = fs.readdirSync(this.path(name), { recursive: true, withFileTypes: true });
    for (const file of entries.filter((entry) => entry.isFile())) {
      const bytes = fs.readFileSync(join(file.parentPath, file.name));
      assert.ok(!bytes.includes(this.folder), `${name}/${file.name} holds the project's path`);
    }
  }
}

/**
 * Gives what the server's page has printed once its test has ended, and closes the server.
 * @param {string} browser
 * @param {import("vite").PreviewServer | import("vite").ViteDevServer} server
 */
export async function readPage(browser, server) {
  try {
    const executable = process.env[`CORTADO_${browser.toUpperCase()}`] ?? browser;
    return await withPage(browser, executable, server.resolvedUrls?.local[0] ?? "", async (page) => {
      await page.waitForFunction(() => /passed|failed/.test(document.querySelector("pre")?.textContent ?? ""));
      return page.$eval("pre", (output) => output.textContent);
    });
  } finally {
    await server.close();
  }
}

/** @type {(name: string) => string} The path of a runtime that `cargo xtask hosts` has installed. */
export const installed = (name) => join(import.meta.dirname, "runtimes/node_modules/.bin", name);
