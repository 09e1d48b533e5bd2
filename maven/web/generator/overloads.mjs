// Turns optional arguments and unions into Java's overloads.

import { commonSuperclass } from "./hierarchy.mjs";
import { variableName } from "./names.mjs";
import { alternatives } from "./types.mjs";

/** @import { Argument } from "webidl2" */
/** @import { Parameter } from "./model.mjs" */

/** The most overloads with one number of parameters. Beyond that, the widest union becomes its common superclass. */
const MAX_OVERLOADS = 12;

/**
 * An absent argument is not a null one, so each length of the list has overloads of its own.
 * @type {(args: Argument[]) => Parameter[][]}
 */
export function parameterLists(args) {
  const lengths = [...args.keys()].filter((length) => args.slice(length).every((it) => it.optional || it.variadic));
  return [...lengths, args.length].flatMap((length) => combinations(args.slice(0, length)));
}

/** @type {(args: Argument[]) => Parameter[][]} */
function combinations(args) {
  const choices = args.map((argument) => alternatives(argument.idlType, "toJavaScript"));
  while (choices.reduce((count, types) => count * types.length, 1) > MAX_OVERLOADS) {
    const widest = choices.reduce((a, b) => (b.length > a.length ? b : a));
    widest.splice(0, widest.length, commonSuperclass(widest));
  }
  /** @type {Parameter[][]} */
  let lists = [[]];
  for (const [index, { name, variadic }] of args.entries()) {
    const params = choices[index].map((type) => ({ type: variadic ? varargs(type) : type, name: variableName(name) }));
    lists = lists.flatMap((list) => params.map((param) => [...list, param]));
  }
  return lists;
}

/** @type {(type: string) => string} Java has no arrays of generic types, and a `long[]` would hold bigints. */
const varargs = (type) => `${type === "long" ? "double" : type.includes("<") ? "Object" : type}...`;
