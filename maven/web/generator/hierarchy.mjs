// Decides which interfaces and dictionaries become views, and what each view extends.

import { builtins } from "./builtins.mjs";
import { containers, lineage } from "./definitions.mjs";
import { className } from "./names.mjs";
import { supportOf } from "./support.mjs";

/** @import { Container } from "./model.mjs" */

/** @type {(container: Container) => boolean} The compatibility data has nothing on dictionaries. */
export const isViewable = (container) => container.kind === "dictionary" || !!supportOf(container);

/** @type {(name: string | null) => Container | undefined} It stands in for an interface that some browser lacks. */
export const nearestViewable = (name) => lineage(name).find(isViewable);

/** @type {Map<string, string>} By the names in Java. */
const parents = new Map([["JsObject", "JsValue"]]);
for (const { name, parent } of builtins) parents.set(name, parent);
for (const container of [...containers.values()].filter(isViewable)) {
  const parent = nearestViewable(container.parent);
  parents.set(className(container), parent ? className(parent) : "JsValue");
}

/** @type {(type: string) => string[]} A Java type and its superclasses, the nearest first. */
export function superclasses(type) {
  return type === "Object" ? [type] : [type, ...superclasses(parents.get(type) ?? "Object")];
}

/** @type {(types: string[]) => string} */
export const commonSuperclass = (types) =>
  superclasses(types[0]).find((above) => types.every((type) => superclasses(type).includes(above))) ?? "Object";
