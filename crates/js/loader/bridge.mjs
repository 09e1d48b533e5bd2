// Builds the library that `load` gives. Only a module with exports or imports gets this file and those that it uses.

/** @import { Any, AnyFunction, Api, Bridge, ExportedClass, HostFunction } from "./api.mjs" */
/** @import { Instance, Member, Reference } from "./api.mjs" */

import { addBulkStrings } from "./bulk.mjs";
import { addAwaitedImport, addSettlers, incoming, invoke } from "./calls.mjs";
import { converterOf } from "./converters.mjs";
import { addDirectCalls } from "./direct.mjs";
import { define, named, sketch } from "./helpers.mjs";
import { addConstants, addInstantiations } from "./members.mjs";
import { handleOf, isInstance } from "./references.mjs";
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
  addMembers(bridge, library, api.functions, "");
  bridge.classes = api.classes.map((exported) => classOf(bridge, exported));
  for (const [index, { name }] of api.classes.entries()) define(library, name, bridge.classes[index]);
  for (const host of api.imports) {
    const [name, found] = [`${host.module}.${host.name}`, findImport(host, given)];
    if (host.async) addAwaitedImport(bridge, name, host, found);
    else bridge.js[host.symbol] = incoming(bridge, name, host, () => found);
  }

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

/** @type {(bridge: Bridge, exported: ExportedClass) => AnyFunction} */
const classOf = (bridge, { name, type, constructors, statics, methods }) => {
  /** @param {unknown[]} args */
  function Class(...args) {
    if (!constructors.length) throw TypeError(`${name} has no public constructor`);
    if (new.target !== Class) throw TypeError(`${name} must be called with new, and cannot be extended`);
    // #region (copies)
    if (bridge.types[type].explain) return invoke(bridge, { name, overloads: constructors }, [], args);
    // #endregion
    return invoke(bridge, { name, overloads: constructors }, [], args, (reference) => handleOf(bridge, reference));
  }
  /** @type {(value: Any) => boolean} */
  const hasInstance = (value) => isInstance(bridge, type, bridge.references.get(value));
  named(Class, name);
  define(Class, Symbol.hasInstance, hasInstance);
  define(Class.prototype, Symbol.toStringTag, name);
  addMembers(bridge, Class, statics, `${name}.`);
  addMethods(bridge, Class.prototype, { name, type, methods });
  return Class;
};

/** @type {(bridge: Bridge, prototype: object, exported: Pick<ExportedClass, "name" | "type" | "methods">) => void} */
export const addMethods = (bridge, prototype, { name, type, methods }) =>
  addMembers(bridge, prototype, methods, `${name}.`, (self) => {
    const reference = bridge.references.get(self);
    if (reference && isInstance(bridge, type, reference)) return reference;
    throw TypeError(`a method of ${name} was called on ${sketch(self)}`);
  });

/**
 * @param {Bridge} bridge
 * @param {object} target
 * @param {Member[]} members
 * @param {string} prefix of their names in messages
 * @param {(self: Any) => Reference} [receiver]
 */
const addMembers = (bridge, target, members, prefix, receiver) => {
  for (const { name, overloads } of members) {
    for (const overload of overloads) if (overload.async) addSettlers(bridge, overload);
    const member = { name: prefix + name, overloads };
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const method = function (...args) {
      return invoke(bridge, member, receiver ? [receiver(this)] : [], args);
    };
    define(target, name, named(method, name));
  }
};

/** @type {(host: HostFunction, given: Any) => AnyFunction} The user's, or else the inline or a global one. */
const findImport = ({ module, name, js: inline, method }, given) => {
  /** @type {(owner: Any) => AnyFunction | false} */
  const of = (owner) => typeof owner?.[name] === "function" && owner[name].bind(owner);
  const global = () => module.split(".").reduce((/** @type {Any} */ owner, part) => owner?.[part], globalThis);
  const found = of(given?.[module]) || (inline ? inline() : of(global()));
  if (typeof found === "function") return /** @type {AnyFunction} */ (found);
  throw TypeError(`${method} needs the function imports[${JSON.stringify(module)}][${JSON.stringify(name)}]`);
};
