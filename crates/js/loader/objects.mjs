// Lets JavaScript's functions and objects implement Java's interfaces. Only a module that takes an interface gets this.

/** @import { Any, Bridge, Handle, Reference } from "./api.mjs" */

import { incoming } from "./calls.mjs";
import { sketch } from "./helpers.mjs";

/**
 * Adds the imports through which Java calls the implementations of a type, and gives the test for one.
 * @type {(bridge: Bridge, type: number) => (value: Any) => boolean}
 */
export const implement = (bridge, type) => {
  const { api, js, held, references } = bridge;
  const { name, callback, methods = [] } = /** @type {Handle & { name: string }} */ (api.types[type]);
  /** @type {(value: Any, method: { name: string }) => boolean} */
  const has = (value, method) => typeof value === "object" && typeof value[method.name] === "function";
  for (const method of methods) {
    if (method.symbol === undefined) continue;
    js[method.symbol] = incoming(bridge, callback ? name : `${name}.${method.name}`, method, (self) => {
      const target = held.get(self);
      return typeof target === "function" ? target : /** @type {Any} */ (target)[method.name].bind(target);
    });
    js[`has#${method.symbol}`] = (/** @type {Reference} */ self) => has(held.get(self), method);
  }
  return (value) => {
    if (typeof value === "function") return !!callback;
    // Collections and Java's own objects have methods such as `get` by chance.
    if (/^(Array|Map|Set)$/.test(sketch(value)) || references.has(value)) return false;
    return methods.some((it) => has(value, it)) && methods.every((it) => !it.required || has(value, it));
  };
};
