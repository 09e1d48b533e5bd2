// Gives JavaScript's objects their Java types, and carries out the members of those. Only a module with views gets this.

/** @import { Accessor, Any, Bridge, Reference, View } from "./api.mjs" */

import { incoming } from "./calls.mjs";
import { cached, isObject } from "./helpers.mjs";
import { holder } from "./references.mjs";

/** @type {Record<string, (element: Any) => unknown>} Makes an element of a typed array what a lone argument would be. */
const ARGUMENTS = { boolean: Boolean, byte: (it) => (it << 24) >> 24, long: Number };

/** @type {(bridge: Bridge, given: Any) => void} `given` has the user's imports. */
export const addViews = (bridge, given) => {
  const { api, js, types, held } = bridge;
  const { views = [], accessors = [] } = api;
  /** @type {Map<number, (value: unknown) => Reference>} By type. */
  const holders = new Map(views.map(({ type }) => [type, holder(bridge, type)]));

  /** @type {(path: string) => Any} A class is looked up only when it is needed, since the host may lack it. */
  const classAt = (path) => {
    const [inImports, global] = [given, globalThis].map((root) => path.split(".").reduce((it, key) => it?.[key], root));
    return inImports ?? global;
  };

  /** @type {(view: View | undefined, above: View) => boolean} */
  const isWithin = (view, above) => !!view && (view === above || isWithin(views[view.parent ?? -1], above));

  /** @type {(prototype: Any, declared: View) => View} The most specific view of the objects with a prototype. */
  const viewFor = (prototype, declared) => {
    if (!prototype) return declared;
    // The classes of another frame are other objects, but the web platform tags them with their names.
    const tag = Object.hasOwn(prototype, Symbol.toStringTag) && prototype[Symbol.toStringTag];
    /** @type {(view: View) => boolean} */
    const matches = ({ path }) => !!path && (path === tag || classAt(path)?.prototype === prototype);
    // A view comes after its superclass, and may add members to the same class of JavaScript.
    let best;
    for (const view of views) if (isWithin(view, best ?? declared) && matches(view)) best = view;
    return best ?? viewFor(Object.getPrototypeOf(prototype), declared);
  };

  for (const declared of views) {
    const known = new WeakMap();
    const converter = types[declared.type];
    if (declared.parent !== null) converter.accepts = (value) => value == null || isObject(value);
    converter.toJava = (value) => {
      if (value == null) return null;
      const prototype = isObject(value) && Object.getPrototypeOf(value);
      const view = prototype ? cached(known, prototype, () => viewFor(prototype, declared)) : declared;
      return holders.get(view.type)?.(value);
    };
  }

  /** @type {(accessor: Accessor, owner: Any, args: Any[], label: string) => unknown} */
  const access = ({ access, name, params, variadic }, owner, args, label) => {
    if (variadic) {
      const { kind } = /** @type {Any} */ (api.types[params[params.length - 1]]);
      args.push(...Array.from(args.pop() ?? [], ARGUMENTS[kind]));
    }
    if (access === "new") return owner === globalThis ? {} : new owner(...args);
    const key = name ?? args.shift();
    if (access === "get") return owner[key];
    if (access === "set") owner[key] = args[0];
    else if (typeof owner[key] === "function") return owner[key](...args);
    else throw TypeError(`${label} is not a function on this host`);
  };

  for (const accessor of accessors) {
    const path = views.find(({ type }) => type === accessor.type)?.path;
    const label = `${api.types[accessor.type].name}.${accessor.name ?? accessor.access}`;
    /** @type {(self: Reference) => unknown} */
    const ownerOf = (self) => {
      const owner = accessor.static ? (path ? classAt(path) : globalThis) : held.get(self);
      if (owner === undefined) throw ReferenceError(`${path} is not defined on this host`);
      return owner;
    };
    /** @type {(self: Reference, name: Reference) => unknown} */
    const reinterpret = (self, name) => {
      const text = types[accessor.params[0]].toJs(name);
      return holders.get(api.types.findIndex((type) => type.name === text))?.(held.get(self));
    };
    js[accessor.symbol] =
      accessor.access === "view"
        ? reinterpret
        : incoming(
            bridge,
            label,
            accessor,
            (self) =>
              (/** @type {Any[]} */ ...args) =>
                access(accessor, ownerOf(self), args, label),
          );
  }
};
