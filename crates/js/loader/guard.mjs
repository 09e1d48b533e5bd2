// Takes an instance out of use after an error that Java could not see: a trap, an exhausted stack, a miss, or what a
// host function such as `stdout` threw. It has skipped `finally` blocks or interrupted the collector, so later results
// could be wrong. A module without exports or imports needs no guard, since each call of `main` gets a new instance.

/** @import { Any, AnyFunction, Guard, Instance } from "./api.mjs" */

import { Exit, Raised } from "./host.mjs";

/** The exports that the loader calls of its own accord, when there may be no caller to refuse. */
const HOUSEKEEPING = ["close#", "nextDead#", "turn#", "giveUp#", "settled#", "abandon#", "processReferences#"];

/**
 * @param {(js?: WebAssembly.ModuleImports) => Promise<Instance>} instantiate
 * @param {WebAssembly.ModuleImports} [js]
 * @returns {Promise<Instance>}
 */
export async function withGuard(instantiate, js = {}) {
  const JavaException = /** @type {Any} */ (WebAssembly).Exception ?? Raised;
  /** @type {Guard} */
  const guard = { hasFailed: false, error: undefined };
  /** @type {(error: unknown) => void} */
  const fail = (error) => {
    if (!guard.hasFailed) Object.assign(guard, { hasFailed: true, error });
  };
  js["fail#"] = fail;
  const instance = await instantiate(js);
  const refuse = () => {
    const message = "this Java instance was stopped in the middle of a call, and cannot be used again; load a new one";
    throw Error(message, { cause: guard.error });
  };

  /** @type {(error: unknown) => void} */
  const notice = (error) => {
    if (!(error instanceof Exit || error instanceof Raised || error instanceof JavaException)) fail(error);
  };
  // #region (direct)
  guard.direct = { exports: instance.exports, notice };
  // #endregion

  /** @type {(call: AnyFunction, afterFailure: () => unknown) => AnyFunction} */
  const guarded =
    (call, afterFailure) =>
    (...args) => {
      if (guard.hasFailed) return afterFailure();
      try {
        return call(...args);
      } catch (error) {
        notice(error);
        throw error;
      }
    };

  /** @type {Instance["exports"]} */
  const exports = Object.assign(Object.create(null), instance.exports, { "guard#": guard });
  for (const [name, value] of Object.entries(instance.exports)) {
    if (typeof value === "function") exports[name] = guarded(value, HOUSEKEEPING.includes(name) ? () => 0 : refuse);
  }
  return { ...instance, exports, main: guarded(instance.main, refuse) };
}
