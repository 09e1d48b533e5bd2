// The loader's entry point. `cortado build` joins this file with those others that a module needs, and leaves out
// imports, comments and indentation. A region stays only if the module imports one of the WASI functions that it
// lists. A name in parentheses stands for a kind of module.

/** @import { ModuleSource } from "./declarations.mjs" */

import { connect } from "./bridge.mjs";
import { api } from "./description.mjs";
import { withGuard } from "./guard.mjs";
import { withHandles } from "./handles.mjs";
import { fs, hasProcess } from "./host.mjs";
import { withThreads } from "./threads.mjs";
import { instantiate } from "./wasi.mjs";
import { withWeakReferences } from "./weak-references.mjs";

const TOO_OLD =
  "This engine is too old: use Node 24 or a current browser, or build with --heap linear, which runs on Node 20.16.";
const NOT_BESIDE = "If the module is not beside the loader, pass it as load({ module }).";

/** Bundlers know this very expression, and copy the file. */
export const moduleUrl = () => new URL("./program.wasm", import.meta.url);

/** @type {typeof import("./declarations.mjs").load} */
export async function load(options = {}) {
  const module = await compileOrExplain(options.module);
  /** @type {(js?: WebAssembly.ModuleImports, isOpen?: boolean) => Promise<import("./api.mjs").Instance>} */
  let start = (js) => instantiate(module, options, js);
  // #region (bridge)
  start = withGuard.bind(null, start);
  // #endregion
  // #region (handles)
  start = withHandles.bind(null, module, start);
  // #endregion
  // #region (threads)
  start = withThreads.bind(null, start);
  // #endregion
  // #region (weak)
  start = withWeakReferences.bind(null, start);
  // #endregion
  // #region (bridge)
  return /** @type {import("./api.mjs").Any} */ (connect(api, options.imports, start));
  // #endregion
  // #region (command)
  // biome-ignore lint/correctness/noUnreachable: a loader has only one of the two regions
  return {
    async main(args = []) {
      const instance = await start();
      try {
        return await instance.main(args);
      } finally {
        instance.closeFiles?.();
      }
    },
  };
  // #endregion
}

/** @param {ModuleSource | PromiseLike<ModuleSource> | undefined} source */
async function compileOrExplain(source) {
  try {
    return await compile(await (source ?? moduleUrl()));
  } catch (thrown) {
    const error = /** @type {Error} */ (thrown);
    // This module has a struct with an `exnref` field, so it needs WasmGC and the current exception handling.
    const probe = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 105, 0);
    const isTooOld = error instanceof WebAssembly.CompileError ? !WebAssembly.validate(probe) : hasProcess && !fs;
    const advice = isTooOld ? TOO_OLD : !source && NOT_BESIDE;
    // The message of a `DOMException` cannot be set.
    if (advice) Reflect.set(error, "message", `${error.message}\n${advice}`);
    throw error;
  }
}

/**
 * @param {ModuleSource} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source) {
  if (typeof source === "string" || "href" in source) {
    const name = `${source}`;
    if (!fs || /^(https?|blob|data):/.test(name)) return compile(await fetch(name));
    return compile(fs.readFileSync(name.startsWith("file:") ? new URL(name) : name));
  }
  if (source instanceof WebAssembly.Module) return source;
  // Merely naming `Response` would make Node load its HTTP client.
  const response = /** @type {Response} */ (source);
  if (!response.headers) return WebAssembly.compile(/** @type {BufferSource} */ (source));
  if (!response.ok) throw Error(`cannot fetch ${response.url}: ${response.status}`);
  if (response.headers.get("content-type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return compile(await response.arrayBuffer());
}
