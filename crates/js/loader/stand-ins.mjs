// Stand-ins for the globals that some hosts lack: workerd at older compatibility dates, and an engine that has only
// ECMAScript, such as JavaScriptCore's shell. The loader's parts share one scope, so these names hide the globals from
// all of them. A region stays only if another part uses a name that it lists.

/** @import { Any } from "./api.mjs" */

// #region console
// @ts-expect-error: only shells have `printErr`.
export const console = globalThis.console ?? { log: globalThis.print, error: globalThis.printErr };
// #endregion

// #region performance
let [lastReading, repeats, latestTime] = [0, 0, 0];

/**
 * On Cloudflare's servers the clock stands still while code runs, so a loop that waits for it would never end. This one
 * counts 10 ns for each repeated reading. A reading takes longer than that, so the clock is never ahead of the time.
 */
export const performance = {
  // Node loads its `performance` on first use, which many programs never make.
  get timeOrigin() {
    return globalThis.performance.timeOrigin ?? 0;
  },
  now() {
    const reading = globalThis.performance.now();
    repeats = reading === lastReading ? repeats + 1 : 0;
    lastReading = reading;
    latestTime = Math.max(latestTime, reading + repeats * 1e-5);
    return latestTime;
  },
};
// #endregion

// #region TextEncoder
export const TextEncoder =
  globalThis.TextEncoder ??
  class {
    /** @param {string} text */
    encode(text) {
      return Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), (byte) => byte.charCodeAt(0));
    }
  };
// #endregion

// #region TextDecoder
/** The stand-in reads only UTF-8, and keeps a byte order mark. */
export const TextDecoder =
  globalThis.TextDecoder ??
  class {
    pending = "";
    /** @type {(bytes: Any, options?: TextDecodeOptions) => string} */
    decode(bytes, options) {
      const text = new Uint8Array(bytes).reduce((text, byte) => text + String.fromCharCode(byte), this.pending);
      this.pending = "";
      return text.replace(/[\xc0-\xff][\x80-\xbf]*|[\x80-\xbf]/g, (part, start) => {
        try {
          return decodeURIComponent(escape(part));
        } catch {
          if (options?.stream && start + part.length === text.length) this.pending = part;
          return this.pending ? "" : "\ufffd";
        }
      });
    }
  };
// #endregion

// #region WeakRef
/** The stand-in keeps its target alive, which the standard allows. */
// biome-ignore lint/suspicious/noShadowRestrictedNames: it stands in for the global
export const WeakRef =
  globalThis.WeakRef ??
  class {
    /** @param {object} target */
    constructor(target) {
      this.deref = () => target;
    }
  };
// #endregion

// #region FinalizationRegistry
/** The stand-in never reports a death, which the standard allows. */
// biome-ignore lint/suspicious/noShadowRestrictedNames: it stands in for the global
export const FinalizationRegistry =
  globalThis.FinalizationRegistry ??
  class {
    register() {}
    unregister() {}
  };
// #endregion

// #region queueMicrotask
export const queueMicrotask =
  globalThis.queueMicrotask ?? ((/** @type {() => void} */ task) => Promise.resolve().then(task));
// #endregion

// #region setTimeout setImmediate
/** Timers that can be cleared, on top of ones that cannot. */
const clearableTimers = {
  /** @type {(task: () => void, milliseconds?: number) => object} */
  setTimeout(task, milliseconds = 0) {
    const timer = { task };
    globalThis.setTimeout(() => timer.task(), milliseconds);
    return timer;
  },
  /** @type {(timer: object) => void} */
  clearTimeout: (timer) => void Object.assign(timer, { task() {} }),
};
export const { setTimeout, clearTimeout } = globalThis.clearTimeout === undefined ? clearableTimers : globalThis;
// #endregion

// #region setImmediate
// A message is the better way to the next turn, where there is one.
export const { setImmediate = globalThis.MessageChannel ? undefined : setTimeout, clearImmediate = clearTimeout } =
  globalThis;
// #endregion
