// Converters of iterators, streams and iterables. They cross lazily, as functions: see the runtime's `Stepper`.

/** @import { Any, Bridge, Converter, Iteration } from "./api.mjs" */

import { throwInJs } from "./exceptions.mjs";
import { isObject, sketch } from "./helpers.mjs";

/** What the language's own iterators inherit from, and get helpers such as `map` from. */
const ITERATOR = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

/** @type {(value: Any) => boolean} A string is iterable too, but is seldom meant to be. */
const isIterable = (value) => isObject(value) && typeof value[Symbol.iterator] === "function";

/** @type {(bridge: Bridge, iteration: Iteration, type: number) => Converter} */
export const iterator = (bridge, { of, stepper, current }, type) => {
  const { api, wasm, types } = bridge;
  return {
    accepts: (value) => isIterable(value) || typeof value.next === "function",
    toJava(value, name = "element") {
      const source = isIterable(value) ? value[Symbol.iterator]() : value;
      /** @type {IteratorResult<unknown>} */
      let last = { done: false, value: undefined };
      let index = -1;
      /** @type {(isClosing: boolean) => boolean} */
      const step = (isClosing) => {
        if (last.done) return false;
        // An iterator that throws has ended too.
        last = { done: true, value: undefined };
        if (isClosing) source.return?.();
        else last = source.next();
        index++;
        return !last.done;
      };
      const get = () => {
        if (types[of].accepts(last.value)) return last.value;
        const fault = types[of].explain?.(last.value) ?? ` must be ${api.types[of].name}, not ${sketch(last.value)}`;
        throw TypeError(`${name}[${index}]${fault}`);
      };
      return wasm[`new#${type}`](types[stepper].toJava(step), types[current].toJava(get));
    },
    toJs(reference) {
      let iteration;
      try {
        iteration = wasm[`get#${type}`](reference);
      } catch (error) {
        throwInJs(bridge, error);
      }
      return stepThrough(types[stepper].toJs(iteration), types[current].toJs(iteration));
    },
  };
};

/** @type {(step: (isClosing: boolean) => boolean, get: () => unknown) => Iterator<unknown>} */
const stepThrough = (step, get) => {
  let isOpen = true;
  /** @type {(value?: unknown) => IteratorResult<unknown>} Unlike a generator's, it works before the first `next`. */
  const close = (value) => {
    const wasOpen = isOpen;
    isOpen = false;
    if (wasOpen) step(true);
    return { value, done: true };
  };
  const next = () => {
    try {
      if (isOpen && step(false)) return { value: get(), done: false };
    } catch (error) {
      close();
      throw error;
    }
    return close();
  };
  return Object.assign(Object.create(ITERATOR), { next, return: close });
};

/** @type {(bridge: Bridge, iteration: Iteration, type: number) => Converter} */
export const iterable = ({ wasm, types }, { current }, type) => ({
  accepts: isIterable,
  toJava: (value) => wasm[`new#${type}`](types[current].toJava(() => value)),
  toJs: (reference) => ({ [Symbol.iterator]: types[current].toJs(wasm[`get#${type}`](reference)) }),
});
