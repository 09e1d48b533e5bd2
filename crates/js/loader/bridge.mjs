// Builds the library that `load` gives. Only a module with exports or imports gets this file and those that it uses.

/** @import { Any, AnyFunction, Api, Bridge, HostFunction, Instance } from "./api.mjs" */

import { addBulkStrings } from "./bulk.mjs";
import { addAwaitedImport, addSettlers, incoming } from "./calls.mjs";
import { converterOf } from "./converters.mjs";
import { addDirectCalls } from "./direct.mjs";
import { define } from "./helpers.mjs";
import { addExports } from "./library.mjs";
import { addConstants, addInstantiations } from "./members.mjs";
import { addViews } from "./views.mjs";

/**
 * Makes an instance of the module, and the library through which JavaScript uses it.
 * @param {Api} api
 * @param {Any} given the user's imports
 * @param {(js: Record<string, AnyFunction>, isOpen: boolean) => Promise<Instance>} instantiate
 */
export async function connect(api, given, instantiate) {
  const bridge = newBridge(api);
  for (const [type, crossing] of api.types.entries()) bridge.types.push(converterOf(bridge, crossing, type));
  // #region (views)
  addViews(bridge, given);
  // #endregion
  // #region (bulk)
  addBulkStrings(bridge);
  // #endregion
  // #region (instantiations)
  addInstantiations(bridge);
  // #endregion
  const library = {};
  // #region (exports)
  addExports(bridge, library);
  // #endregion
  // #region (host-functions)
  for (const host of api.imports) {
    const [name, found] = [`${host.module}.${host.name}`, findImport(host, given)];
    if (host.async) addAwaitedImport(bridge, name, host, found);
    else bridge.js[host.symbol] = incoming(bridge, name, host, () => found);
  }
  // #endregion

  let isOpen = api.functions.length + api.classes.length > 0 || api.types.some((type) => "call" in type);
  // #region (promises)
  isOpen = true;
  for (const type of api.types) if ("call" in type && type.call?.async) addSettlers(bridge, type.call);
  // #endregion
  const instance = await instantiate(bridge.js, isOpen);
  Object.assign(bridge.wasm, instance.exports);
  bridge.instance = instance;
  bridge.heap = instance.exports["heap#"];
  bridge.guard = instance.exports["guard#"];
  // #region (constants)
  addConstants(bridge);
  // #endregion
  // #region (direct)
  addDirectCalls(bridge, library);
  // #endregion
  if (api.main) define(library, "main", async (/** @type {string[]} */ args = []) => instance.main(args));
  return library;
}

/** @type {(api: Api) => Bridge} */
const newBridge = (api) => ({
  api,
  wasm: Object.create(null),
  js: {},
  types: [],
  classes: [],
  prototypes: new Map(),
  held: new WeakMap(),
  references: new WeakMap(),
  handles: new WeakMap(),
  errors: new WeakMap(),
});

// #region (host-functions)
/** @type {(host: HostFunction, given: Any) => AnyFunction} The user's, or else the inline or a global one. */
const findImport = ({ module, name, js: inline, method }, given) => {
  /** @type {(owner: Any) => AnyFunction | false} */
  const of = (owner) => typeof owner?.[name] === "function" && owner[name].bind(owner);
  const global = () => module.split(".").reduce((/** @type {Any} */ owner, part) => owner?.[part], globalThis);
  const found = of(given?.[module]) || (inline ? inline() : of(global()));
  if (typeof found === "function") return /** @type {AnyFunction} */ (found);
  throw TypeError(`${method} needs the function imports[${JSON.stringify(module)}][${JSON.stringify(name)}]`);
};
// #endregion
