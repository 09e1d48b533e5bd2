// Forwards SIGHUP, SIGINT and SIGTERM to a program that has shutdown hooks. Only the launcher does, since the process
// is then the program's own. Node's main thread gets the signals, and shares three numbers with the program's worker.

import { fs, node } from "./host.mjs";

const [IS_WATCHING, PENDING, IS_NOTICED] = [0, 1, 2];
const signalsKey = `${import.meta.filename}#signals`;

/** Call this on the main thread before the worker starts. */
export function forwardSignals() {
  const shared = new Int32Array(new SharedArrayBuffer(12));
  node("worker_threads").setEnvironmentData(signalsKey, shared);
  for (const [name, number] of Object.entries({ SIGHUP: 1, SIGINT: 2, SIGTERM: 15 })) {
    const die = () => process.removeAllListeners(name).kill(process.pid, name);
    const giveUp = () => {
      if (shared[IS_NOTICED]) return;
      fs?.writeSync(2, "error: the shutdown hooks did not run, since a thread did not give way within 5s\n");
      die();
    };
    process.on(name, () => {
      if (!shared[IS_WATCHING]) die();
      else if (!Atomics.compareExchange(shared, PENDING, 0, number)) setTimeout(giveUp, 5000);
    });
  }
}

/** @returns {number} the first signal since the first call, zero if there is none, or -1 if none are forwarded */
export function pendingSignal() {
  const shared = /** @type {Int32Array | undefined} */ (node?.("worker_threads").getEnvironmentData(signalsKey));
  if (!shared) return -1;
  const signal = Atomics.load(shared, PENDING);
  shared[IS_WATCHING] = 1;
  shared[IS_NOTICED] |= signal;
  return signal;
}
