// Small functions that the parts of the bridge share.

/** @import { Any } from "./api.mjs" */

/** @type {(value: unknown) => boolean} */
export const isObject = (value) => Object(value) === value;

/** @type {(target: object, name: PropertyKey, value: unknown) => object} */
export const define = (target, name, value) =>
  Object.defineProperty(target, name, { value, writable: true, configurable: true, enumerable: true });

/** @type {(target: object, name: string) => object} Names a function or an error. */
export const named = (target, name) => Object.defineProperty(target, "name", { value: name, configurable: true });

/** @type {<T>(cache: WeakMap<Any, T> | Map<Any, T>, key: unknown, make: () => T) => T} */
export const cached = (cache, key, make) => {
  if (!cache.has(key)) cache.set(key, make());
  return /** @type {Any} */ (cache.get(key));
};

/** @type {(map: Map<number, Any> | undefined, key: number) => Any} */
export const remove = (map, key) => {
  const value = map?.get(key);
  map?.delete(key);
  return value;
};

/** @type {(value: unknown) => string} */
export const sketch = (value) => {
  if (typeof value === "number" || value == null) return `${value}`;
  return isObject(value) ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
};
