// What classes and handles have beyond plain methods. A module gets only the regions that it uses.

/** @import { Any, Bridge, Reference } from "./api.mjs" */

import { invoke } from "./calls.mjs";
import { cached } from "./helpers.mjs";
import { addMethods } from "./library.mjs";
import { isInstance, prototypeOf, standFor } from "./references.mjs";

// #region (constants)
/** @type {(bridge: Bridge) => void} They are read on demand, since that may initialise their class. */
export const addConstants = (bridge) => {
  for (const [index, { constants = [] }] of bridge.api.classes.entries()) {
    for (const constant of constants) {
      const get = () => invoke(bridge, constant, [], []);
      Object.defineProperty(bridge.classes[index], constant.name, { get, enumerable: true, configurable: true });
    }
  }
};
// #endregion

// #region (text)
/** @type {(bridge: Bridge, prototype: object) => void} */
export const addToString = (bridge, prototype) => {
  /** @type {(this: object) => string} */
  const value = function () {
    const reference = bridge.guard?.hasFailed ? undefined : bridge.references.get(this);
    const found = /** @type {Any[]} */ (bridge.api.types).find(
      (it, type) => it.text && isInstance(bridge, type, reference),
    );
    if (!reference || !found) return Object.prototype.toString.call(this);
    return `${invoke(bridge, { name: "toString", overloads: [found.text] }, [reference], [])}`;
  };
  if (prototype.toString !== Object.prototype.toString) return;
  Object.defineProperty(prototype, "toString", { value, writable: true, configurable: true });
};
// #endregion

// #region (iterations)
/** @type {(bridge: Bridge, prototype: object, classes: number[]) => void} For a handle of these exported classes. */
export const addIteration = ({ api }, prototype, classes) => {
  /** @type {(this: Any) => unknown} */
  const value = function () {
    return this.iterator();
  };
  if (classes.some((index) => api.classes[index].iterable))
    Object.defineProperty(prototype, Symbol.iterator, { value });
};
// #endregion

// #region (errors)
/** @type {(bridge: Bridge, error: Error, exception: Reference) => void} Adds those of its exported classes. */
export const addErrorMethods = (bridge, error, exception) => {
  /** @type {Any} */
  const prototype = prototypeOf(bridge, exception);
  for (const name in prototype) {
    if (name in error || name === "cause") continue;
    Object.defineProperty(error, name, { value: prototype[name], writable: true, configurable: true });
  }
};
// #endregion

// #region (instantiations)
/**
 * An object cannot tell its type arguments, so one that crosses as a `Page<User>` gets a handle for that type, whose
 * methods convert users.
 * @type {(bridge: Bridge) => void}
 */
export const addInstantiations = (bridge) => {
  const { api, types, held, references } = bridge;
  for (const { type, methods } of api.instantiations ?? []) {
    const [own, prototypes, handles] = [{}, new Map(), new WeakMap()];
    addMethods(bridge, own, { name: api.types[type].name, type, methods });
    /** @type {(reference: Reference) => object} */
    const newHandle = (reference) => {
      const general = prototypeOf(bridge, reference);
      const prototype = cached(prototypes, general, () =>
        Object.create(general, Object.getOwnPropertyDescriptors(own)),
      );
      return standFor(bridge, Object.create(prototype), reference);
    };
    types[type].toJs = (reference) => {
      if (reference === null || held.has(reference)) return held.get(reference) ?? null;
      // The earlier handle may have been disposed of.
      if (!references.has(handles.get(reference))) handles.set(reference, newHandle(reference));
      return handles.get(reference);
    };
  }
};
// #endregion
