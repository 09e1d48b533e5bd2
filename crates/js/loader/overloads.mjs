// Chooses the overload that a call goes to. The compiler's `overloads.rs` has put them in order.

/** @import { Any, Api, Bridge, Callable, Choice } from "./api.mjs" */

import { PRIMITIVES, primitive } from "./values.mjs";

/** @type {(bridge: Bridge, overloads: Callable[], args: unknown[]) => Choice | undefined} */
export const chooseOverload = (bridge, overloads, args) => {
  const fixed = cheapestFit(bridge, overloads, args, () => args);
  // #region (varargs)
  if (!fixed) return cheapestFit(bridge, overloads, args, (overload) => gather(bridge, overload, args));
  // #endregion
  return fixed;
};

/**
 * @param {Bridge} bridge
 * @param {Callable[]} overloads
 * @param {unknown[]} given
 * @param {(overload: Callable) => unknown[] | undefined} arrange gives the arguments as an overload would get them
 */
const cheapestFit = (bridge, overloads, given, arrange) => {
  /** @type {Choice | undefined} */
  let best;
  for (const overload of overloads) {
    const { params } = overload;
    const args = arrange(overload);
    if (args?.length !== params.length || !params.every((type, i) => bridge.types[type].accepts(args[i]))) continue;
    const choice = { overload, args, cost: 0 };
    // #region (overloads)
    for (const [i, arg] of given.entries()) choice.cost += costOf(bridge.api, params[i] ?? params.at(-1), arg);
    // #endregion
    if (!choice.cost) return choice;
    if (!best || choice.cost < best.cost) best = choice;
  }
  return best;
};

// #region (overloads)
/** A number may be widened to what is a bigint otherwise, or be altered. No method has 256 parameters. */
const [WIDENED, ALTERED] = [1, 256];

/** @type {(api: Api, type: number, value: unknown) => number} For varargs, the value may be an element of the type. */
const costOf = (api, type, value) => {
  const { form, kind, shape, of, parts } = /** @type {Any} */ (api.types[type]);
  if (Array.isArray(value)) return +(form === "array" && value.some((it) => costOf(api, of, it) === WIDENED));
  if (typeof value !== "number") return 0;
  if (form === "array" || shape === "list") return costOf(api, of ?? parts[0].type, value);
  if (kind === "char" || (kind === "float" && !Object.is(Math.fround(value), value))) return ALTERED;
  return kind === "long" || shape === "bigint" ? WIDENED : 0;
};
// #endregion

// #region (varargs)
/**
 * The arguments with the last ones in an array, if the overload is variadic.
 * @type {(bridge: Bridge, overload: Callable, args: unknown[]) => unknown[] | undefined}
 */
const gather = ({ api }, { params, varargs }, args) => {
  const fixed = params.length - 1;
  if (!varargs || args.length < fixed) return;
  const last = api.types[params[fixed]];
  let rest = args.slice(fixed);
  if (last.form === "typed") {
    const { accepts, toJava } = primitive(last.kind);
    if (!rest.every(accepts)) return;
    rest = PRIMITIVES[last.kind][1].from(rest, (/** @type {unknown} */ value) => toJava(value));
  }
  return [...args.slice(0, fixed), rest];
};
// #endregion
