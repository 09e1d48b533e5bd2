// The part of the loader that gives Java's threads turns on the event loop. Only a module with threads gets it.

/** @import { Any, Instance } from "./api.mjs" */

import { Exit } from "./host.mjs";
import { pendingSignal } from "./signals.mjs";

/** @type {() => PromiseWithResolvers<Any>} Node 20, which runs modules with a linear heap, lacks the built-in one. */
const withResolvers = () => {
  /** @type {Any} */
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};

/**
 * Makes an instance whose `main` ends with the program's last thread.
 * @param {(js: WebAssembly.ModuleImports) => Promise<Instance>} instantiate
 * @param {WebAssembly.ModuleImports} js
 * @param {boolean} isOpen whether JavaScript can call into Java, and so may yet wake a thread
 * @returns {Promise<Instance>}
 */
export async function withThreads(instantiate, js = {}, isOpen = false) {
  /** @type {Map<number, PromiseWithResolvers<Any>>} */
  const calls = new Map();
  /** @type {PromiseWithResolvers<number>[]} */
  const mains = [];
  let tickets = 0;
  let awaited = 0;
  let isOver = false;
  let cancel = () => {};

  /** @type {(error: Any) => void} Ends the program, by `System.exit` or because the engine has stopped it. */
  const stop = (error) => {
    const isExit = error instanceof Exit;
    const waiting = [...calls.values(), ...(isExit ? [] : mains.splice(0))];
    finish(error.status);
    instance.exports["abandon#"]();
    calls.clear();
    for (const { reject } of waiting) reject(error);
    if (!waiting.length && !isExit) throw error;
  };

  /** @type {(status: number) => void} */
  const finish = (status) => {
    isOver = !isOpen;
    // #region (sockets)
    if (isOver) /** @type {Any} */ (js)["closeSockets#"]();
    // #endregion
    // #region (http)
    if (isOver) /** @type {Any} */ (js)["closeHttp#"]();
    // #endregion
    instance.flush?.();
    for (const { resolve } of mains.splice(0)) resolve(status);
  };

  /** @type {(name: string) => () => void} */
  const enter = (name) => () => {
    cancel();
    try {
      if (!isOver) instance.exports[name]();
    } catch (error) {
      stop(error);
    }
  };
  const [turn, giveUp] = ["turn#", "giveUp#"].map(enter);

  /** @type {(next: () => void) => () => void} Calls `next` after pending events, and gives what cancels that. */
  const soon = (next) => {
    if (typeof setImmediate === "function") return clearImmediate.bind(null, setImmediate(next));
    // Browsers delay a chain of timeouts.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = next;
    port2.postMessage(0);
    return () => port1.close();
  };

  /** @type {(milliseconds: number, isNeeded: number) => void} The time is negative if no timer is set. */
  js["schedule#"] = (milliseconds, isNeeded) => {
    cancel();
    cancel = () => {};
    if (isOver) return;
    if (milliseconds > 0) {
      const timer = setTimeout(turn, Math.min(Math.ceil(milliseconds), 2 ** 31 - 1));
      // A daemon thread does not keep a process alive.
      if (!isNeeded) timer.unref?.();
      cancel = () => clearTimeout(timer);
    } else if (milliseconds === 0) cancel = soon(turn);
    else if (!mains.length && !calls.size) return;
    else if (!isOpen && !awaited) cancel = soon(giveUp);
    else if (globalThis.process) {
      // Only when Node has nothing left to do is it sure that no call and no promise will come.
      process.once("beforeExit", giveUp);
      cancel = () => process.off("beforeExit", giveUp);
    }
  };
  js["finish#"] = finish;
  js["signal#"] = pendingSignal;
  js["now#"] = () => performance.now();

  const instance = await instantiate(js);
  return {
    exports: instance.exports,
    closeFiles: instance.closeFiles,
    calls,
    stop,
    main(args) {
      isOver = false;
      instance.main(args);
      mains.push(withResolvers());
      return mains[mains.length - 1].promise;
    },
    call(start) {
      const call = withResolvers();
      const ticket = ++tickets | 0;
      // A callback may settle its promise before it returns.
      calls.set(ticket, call);
      try {
        start(ticket);
      } catch (error) {
        calls.delete(ticket);
        throw error;
      }
      return call.promise;
    },
    async wake(ticket, promise) {
      awaited++;
      await promise;
      awaited--;
      instance.exports["settled#"](ticket);
    },
  };
}
