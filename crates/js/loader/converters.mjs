// Chooses how each type crosses the boundary.

/** @import { AnyFunction, Bridge, Converter, Crossing, Handle, Reference } from "./api.mjs" */

import { invoke } from "./calls.mjs";
import { copied, copyAsSupertype } from "./copies.mjs";
import { cached } from "./helpers.mjs";
import { iterable, iterator } from "./iterations.mjs";
import { implement } from "./objects.mjs";
import { promise } from "./promises.mjs";
import { handleOf, holder, isInstance, standFor } from "./references.mjs";
import { array, boxed, primitive, string, typedArray } from "./values.mjs";

/** @type {(bridge: Bridge, crossing: Crossing, type: number) => Converter} */
export const converterOf = (bridge, crossing, type) => {
  switch (crossing.form) {
    case "void":
      return { accepts: () => true, toJava() {}, toJs() {} };
    case "primitive":
      return primitive(crossing.kind);
    case "boxed":
      return nullable(boxed(bridge, crossing.kind, type));
    case "typed":
      // #region (bytes)
      if (crossing.unsigned) return nullable(typedArray(bridge, crossing.kind, type, Uint8Array));
      // #endregion
      return nullable(typedArray(bridge, crossing.kind, type));
    case "string":
      return nullable(string(bridge, crossing.of, type));
    case "array":
      return nullable(array(bridge, crossing.of, type));
    case "held":
      return nullable({ accepts: () => true, toJava: holder(bridge, type), toJs: (it) => bridge.held.get(it) });
    // #region (copies)
    case "copied":
      return copied(bridge, type);
    // #endregion
    // #region (iterations)
    case "iterator":
      return nullable(iterator(bridge, crossing, type));
    case "iterable":
      return nullable(iterable(bridge, crossing, type));
    // #endregion
    // #region (promises)
    case "promise":
      return nullable(promise(bridge, crossing));
    // #endregion
    default:
      return nullable(object(bridge, crossing, type));
  }
};

/** @type {(converter: Converter) => Converter} */
const nullable = ({ accepts, toJava, toJs }) => ({
  accepts: (value) => value == null || accepts(value),
  toJava: (value, name) => (value == null ? null : toJava(value, name)),
  toJs: (reference) => (reference === null ? null : toJs(reference)),
});

/** @type {(bridge: Bridge, handle: Handle & { name: string }, type: number) => Converter} */
const object = (bridge, { name, takes, gives, call, padded }, type) => {
  const { api, types, held, references } = bridge;
  const [hold, functions] = [holder(bridge, type), new WeakMap()];
  const isExported = api.classes.some((exported) => exported.type === type);
  // #region (objects)
  const isImplementation = implement(bridge, type);
  // #endregion
  /** @type {(value: unknown) => ((value: unknown, path?: string) => Reference) | undefined} */
  const wayIn = (value) => {
    const reference = references.get(/** @type {object} */ (value));
    if (reference && isInstance(bridge, type, reference)) return () => reference;
    // #region (objects)
    if (isImplementation(value)) return hold;
    // #endregion
    const taken = takes.map((subtype) => types[subtype]).find((converter) => converter.accepts(value))?.toJava;
    // #region (copies)
    if (!taken) return copyAsSupertype(bridge, type, value);
    // #endregion
    return taken;
  };
  return {
    accepts: (value) => !!wayIn(value),
    toJava: (value, path) => wayIn(value)?.(value, path),
    toJs(reference) {
      if (held.has(reference) && !isExported) return held.get(reference);
      const given = gives.find((subtype) => isInstance(bridge, subtype, reference));
      if (given !== undefined) return types[given].toJs(reference);
      if (!call || isExported) return handleOf(bridge, reference);
      /** @type {AnyFunction} */
      const bound = (...args) => {
        const fitted = padded ? call.params.map((_, i) => args[i]) : args.slice(0, call.params.length);
        return invoke(bridge, { name, overloads: [call] }, [reference], fitted);
      };
      return cached(functions, reference, () => standFor(bridge, bound, reference));
    },
  };
};
