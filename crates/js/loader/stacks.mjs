// Captures the engine's stack, and finds the offsets of the module's calls in it.

/** @import { Any } from "./api.mjs" */

/** Java's limit of 1,024 frames, with room for the runtime's and the loader's own. */
const MAX_CALLS = 1088;
/** After a burst of so many exceptions of one class, none of them read, only one each millisecond gets a stack. */
const BURST = 5000;

/** @type {number[]} For each class, the time up to which its exceptions have used their share. */
export const spent = [];

/**
 * Runs `action` while a setting of `Error` has another value. A host may have frozen it.
 * @type {<T>(name: string, value: unknown, action: () => T) => T}
 */
const withSetting = (name, value, action) => {
  const earlier = /** @type {Any} */ (Error)[name];
  Reflect.set(Error, name, value);
  try {
    return action();
  } finally {
    Reflect.set(Error, name, earlier);
  }
};

/** @type {(kind: number) => Error | undefined} `kind` is a class's number, or negative if no stack may be left out. */
export const captureStack = (kind) => {
  if (kind >= 0) {
    const now = Date.now();
    const due = Math.max(spent[kind] ?? 0, now - BURST);
    spent[kind] = Math.min(due + 1, now);
    if (due >= now) return;
  }
  return withSetting("stackTraceLimit", MAX_CALLS, Error);
};

/** @type {(error: Error) => number[]} The innermost comes first. JavaScriptCore gives none. */
export const offsetsIn = (error) => {
  // Tools that apply source maps would print the calls in a form of their own.
  const stack = withSetting("prepareStackTrace", undefined, () => `${error.stack}`);
  const calls = [...stack.matchAll(/[\s(@]([^\s(@]*):wasm-function\[\d+\]:(0x\w+)/g)];
  // Calls in other modules have other URLs.
  return calls.filter((call) => call[1] === calls[0][1]).map((call) => +call[2]);
};
