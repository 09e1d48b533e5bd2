// Calls across the boundary, in both directions.

/** @import { Any, AnyFunction, Bridge, Callable, Member, Reference } from "./api.mjs" */

import { explainCall, isRefusal } from "./copies.mjs";
import { errorOf, throwInJava, throwInJs } from "./exceptions.mjs";
import { remove, sketch } from "./helpers.mjs";
import { chooseOverload } from "./overloads.mjs";

/**
 * Calls the best overload that takes the arguments.
 * @type {(bridge: Bridge, member: Member, receiver: Reference[], args: unknown[], toJs?: AnyFunction) => Any}
 */
export const invoke = (bridge, { name, overloads }, receiver, args, toJs) => {
  const { api, types, wasm, heap, instance } = bridge;
  const choice = chooseOverload(bridge, overloads, args);
  if (!choice) {
    const lists = overloads.map(({ params }) => `(${params.map((type) => api.types[type].name).join(", ")})`);
    let problem = `${name} takes ${lists.join(" or ")}, not (${args.map(sketch).join(", ")})`;
    // #region (copies)
    problem = explainCall(bridge, { name, overloads }, args, problem);
    // #endregion
    const error = TypeError(problem);
    if (overloads.every((overload) => overload.async)) return Promise.reject(error);
    throw error;
  }
  const chosen = choice.overload;
  /** @type {() => Any} */
  const call = () => {
    /** @type {unknown[] | undefined} */
    let values;
    try {
      values = [...receiver, ...choice.args.map((arg, i) => types[chosen.params[i]].toJava(arg, chosen.names?.[i]))];
      if (chosen.async) return instance?.call?.((ticket) => wasm[chosen.symbol](ticket, ...(values ?? [])));
      return (toJs ?? types[chosen.result].toJs)(wasm[chosen.symbol](...values));
    } catch (error) {
      // #region (copies)
      // Only Java can tell whether a text is well formed, and another overload may parse it.
      const others = !values && isRefusal(error) ? overloads.filter((overload) => overload !== chosen) : [];
      if (chooseOverload(bridge, others, args))
        return invoke(bridge, { name, overloads: others }, receiver, args, toJs);
      // #endregion
      throwInJs(bridge, error);
    }
  };
  // The call is refused, and an asynchronous one says so with its promise.
  if (chosen.async && bridge.guard?.hasFailed) return Promise.resolve().then(call);
  return heap ? heap.scope(call) : call();
};

/**
 * A function for the module to import. `find` gives the function to call, from the receiver if there is one.
 * @type {(bridge: Bridge, name: string, callable: Callable, find: AnyFunction) => AnyFunction}
 */
export const incoming =
  (bridge, name, { params, result }, find) =>
  (...args) => {
    const { api, types } = bridge;
    const first = args.length - params.length;
    try {
      const returned = find(args[0])(...params.map((type, i) => types[type].toJs(args[first + i])));
      // The function may have caught the error of a call back into Java.
      if (bridge.guard?.hasFailed) throw bridge.guard.error;
      const wanted = api.types[result].name;
      const value = name === "java.util.Comparator" ? signOf(returned) : coerce(returned, wanted);
      if (types[result].accepts(value)) return types[result].toJava(value, "result");
      // #region (copies)
      if (types[result].explain) throw TypeError(`${name}: result${types[result].explain(value)}`);
      // #endregion
      throw TypeError(`${name} must return ${wanted}, not ${sketch(returned)}`);
    } catch (error) {
      throwInJava(bridge, error);
    }
  };

/** @type {(value: Any) => unknown} Comparators such as `(a, b) => a - b` return fractions and bigints. */
const signOf = (value) => (["number", "bigint"].includes(typeof value) ? Math.sign(Number(value)) : undefined);

/** @type {(value: Any, wanted: string) => unknown} Converts a result to a primitive type, if that loses nothing. */
const coerce = (value, wanted) => {
  // Any value is true or false, but a promise stands for an answer that has yet to come.
  if (wanted === "boolean") return typeof value?.then === "function" ? value : !!value;
  return wanted === "int" && typeof value === "boolean" ? +value : value;
};

// #region (host-functions)
/** @type {(bridge: Bridge, name: string, callable: Callable, found: AnyFunction) => void} It has two halves. */
export const addAwaitedImport = (bridge, name, { symbol, params, result }, found) => {
  const { js, types } = bridge;
  /** @type {Map<number, AnyFunction>} For each ticket, what returns or throws the outcome. */
  const outcomes = new Map();
  js[symbol] = (ticket, ...args) => {
    const call = async () => found(...params.map((type, i) => types[type].toJs(args[i])));
    const done = call().then(
      (value) => outcomes.set(ticket, () => value),
      (error) =>
        outcomes.set(ticket, () => {
          throw error;
        }),
    );
    bridge.instance?.wake?.(ticket, done);
  };
  js[`result#${symbol}`] = incoming(bridge, name, { symbol, params: [], result }, (ticket) => remove(outcomes, ticket));
};
// #endregion

/** @type {(bridge: Bridge, callable: Callable) => void} Adds the imports through which an asynchronous export ends. */
export const addSettlers = (bridge, { symbol, result }) => {
  const { js, types } = bridge;
  const promiseOf = (/** @type {number} */ ticket) => remove(bridge.instance?.calls, ticket);
  js[`resolve#${symbol}`] = (ticket, value) => {
    const call = promiseOf(ticket);
    try {
      call?.resolve(types[result].toJs(value));
    } catch (error) {
      call.reject(error);
    }
  };
  js[`reject#${symbol}`] = (ticket, exception) => promiseOf(ticket)?.reject(errorOf(bridge, exception));
};
