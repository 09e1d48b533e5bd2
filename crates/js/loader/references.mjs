// What crosses with its identity: JavaScript's handles on Java's objects, and Java's holders of JavaScript's values.

/** @import { Bridge, Reference } from "./api.mjs" */

import { cached, define, isObject } from "./helpers.mjs";
import { addIteration, addToString } from "./members.mjs";

/** @type {(bridge: Bridge, type: number, reference: Reference | undefined) => boolean} */
export const isInstance = ({ wasm }, type, reference) => !!reference && !!wasm[`is#${type}`](reference);

/** @type {<T extends object>(bridge: Bridge, value: T, reference: Reference) => T} */
export const standFor = ({ heap, references }, value, reference) => {
  heap?.retain(reference);
  references.set(value, reference);
  return value;
};

/** @type {(bridge: Bridge, type: number) => (value: unknown) => Reference} It wraps each object only once. */
export const holder = (bridge, type) => {
  const holders = new WeakMap();
  return (value) => {
    const { wasm, heap, held } = bridge;
    const hold = () => {
      const reference = wasm[`new#${type}`]();
      held.set(reference, value);
      heap?.watch(reference);
      return reference;
    };
    const earlier = holders.get(/** @type {object} */ (value));
    if (earlier && heap && !heap.revive(earlier)) holders.delete(/** @type {object} */ (value));
    return isObject(value) ? cached(holders, value, hold) : hold();
  };
};

/** @type {(bridge: Bridge, reference: Reference) => object} */
export const handleOf = (bridge, reference) =>
  cached(bridge.handles, reference, () => standFor(bridge, Object.create(prototypeOf(bridge, reference)), reference));

/** @type {(bridge: Bridge, reference: Reference) => object} It has the methods of all exported classes that fit. */
export const prototypeOf = (bridge, reference) => {
  const matches = bridge.api.classes.flatMap(({ type }, index) => (isInstance(bridge, type, reference) ? [index] : []));
  return cached(bridge.prototypes, `${matches}`, () => {
    const [first, ...others] = matches.map((index) => bridge.classes[index].prototype);
    const prototype = Object.create(first ?? { [Symbol.toStringTag]: "JavaObject" });
    if (bridge.heap && Symbol.dispose) Object.defineProperty(prototype, Symbol.dispose, { value: disposer(bridge) });
    for (const [name, method] of others.flatMap(Object.entries)) {
      if (!Object.hasOwn(first, name) && !Object.hasOwn(prototype, name)) define(prototype, name, method);
    }
    // #region (text)
    addToString(bridge, prototype);
    // #endregion
    // #region (iterations)
    addIteration(bridge, prototype, matches);
    // #endregion
    return prototype;
  });
};

/** @type {(bridge: Bridge) => (this: object) => void} */
const disposer = ({ references, handles, heap }) =>
  function dispose() {
    const reference = references.get(this);
    if (!reference) return;
    references.delete(this);
    handles.delete(reference);
    heap?.release(reference);
  };
