// Turns promises into Java's futures, and futures into promises. The runtime's side is `Futures`.

/** @import { Any, Bridge, Callable, Converter, Promised, Reference } from "./api.mjs" */

import { incoming, invoke } from "./calls.mjs";
import { Exit } from "./host.mjs";

/** @type {(bridge: Bridge, promised: Promised) => Converter} */
export const promise = (bridge, { settle, outcome, open }) => {
  const { js, wasm, held } = bridge;
  const name = "a promise";
  /** @type {WeakMap<Reference, () => unknown>} For each future, what returns or throws the outcome of its promise. */
  const outcomes = new WeakMap();
  /** @type {(callable: Callable, receiver: Reference) => unknown} */
  const call = (callable, receiver) => invoke(bridge, { name, overloads: [callable] }, [receiver], []);
  if (outcome) js[outcome.symbol] = incoming(bridge, name, outcome, (future) => outcomes.get(future));
  js["announce#"] = (watcher) => /** @type {Any} */ (held.get(watcher))();

  /** @type {(future: Reference, result: () => unknown) => void} */
  const complete = (future, result) => {
    outcomes.set(future, result);
    try {
      if (!bridge.guard?.hasFailed) call(settle, future);
    } catch (error) {
      // With threads, the promise of `main` has got the status.
      if (!(error instanceof Exit && bridge.instance?.stop)) throw error;
    } finally {
      bridge.heap?.release(future);
    }
  };

  return {
    accepts: (value) => typeof value.then === "function",
    toJava(value) {
      const future = wasm["newFuture#"]();
      bridge.heap?.retain(future);
      Promise.resolve(value).then(
        (result) => complete(future, () => result),
        (error) =>
          complete(future, () => {
            throw error;
          }),
      );
      return future;
    },
    toJs: (stage) =>
      new Promise((resolve, reject) => {
        const watcher = wasm["newWatcher#"]();
        bridge.heap?.watch(watcher);
        held.set(watcher, () => {
          try {
            resolve(call(open, watcher));
          } catch (error) {
            reject(error);
          }
        });
        wasm["watch#"](stage, watcher);
      }),
  };
};
