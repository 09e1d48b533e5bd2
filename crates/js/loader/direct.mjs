// Gives the exports on numbers functions of their own, which an engine can inline up to the call of the module.

/** @import { Any, Bridge, Converter, Guard, Member } from "./api.mjs" */

import { throwInJs } from "./exceptions.mjs";
import { define, named } from "./helpers.mjs";
import { Raised } from "./host.mjs";

/** @type {(bridge: Bridge, library: object) => void} */
export const addDirectCalls = (bridge, library) => {
  const { api, types, classes, heap } = bridge;
  const guard = /** @type {Required<Guard>} */ (bridge.guard);
  const { exports, notice } = guard.direct;
  /** @type {(error: unknown) => void} */
  const fail = (error) => {
    notice(error);
    // The handle of an exception was opened outside any scope.
    if (heap) heap.scope(() => throwInJs(bridge, error), +(error instanceof Raised));
    throwInJs(bridge, error);
  };
  /** @type {(result: Converter) => Converter} A call may have collected objects that stood for JavaScript's values. */
  const sweeping = ({ accepts, toJava, toJs }) => ({
    accepts,
    toJava,
    toJs(value) {
      heap?.sweep();
      return toJs(value);
    },
  });
  /** @type {(owner: Any, members: Member[]) => void} Each function passes what it does not take to the next. */
  const speedUp = (owner, members) => {
    for (const { name, overloads } of members) {
      for (const { symbol, params, result } of overloads.toReversed()) {
        const converters = [heap ? sweeping(types[result]) : types[result], ...params.map((type) => types[type])];
        const call = api.direct?.get(symbol)?.(exports[symbol], guard, fail, owner[name], ...converters);
        if (call) define(owner, name, named(call, name));
      }
    }
  };
  speedUp(library, api.functions);
  for (const [index, { statics }] of api.classes.entries()) speedUp(classes[index], statics);
};
