// Builds the view of an interface, a namespace or a dictionary.

import { lineage } from "./definitions.mjs";
import { isViewable, nearestViewable, superclasses } from "./hierarchy.mjs";
import { linkToReference, methodsOf } from "./members.mjs";
import { className } from "./names.mjs";
import { supportOf } from "./support.mjs";
import { boxed, erasure, mentioned } from "./types.mjs";

/** @import { Container, Method, View } from "./model.mjs" */

/** @type {Map<Container, View>} */
const built = new Map();

/** @type {(container: Container) => View} */
export function viewOf(container) {
  const view = built.get(container) ?? build(container);
  built.set(container, view);
  return view;
}

/** @type {(container: Container) => View} */
function build(container) {
  const { kind, name, namespace, members } = container;
  const parent = nearestViewable(container.parent);
  if (parent) mentioned.add(parent.name);
  const above = lineage(container.parent).filter(isViewable).map(viewOf);
  const isDictionary = kind === "dictionary";
  // A dictionary repeats the setters that it inherits, so that a chain of them keeps its type.
  const declared = isDictionary ? lineage(name).flatMap((it) => it.members) : members;
  const own = declared.flatMap((member) => methodsOf(container, member));
  if (isDictionary) own.unshift({ access: "constructor", name: "", member: "", params: [], result: "" });
  const methods = withoutClashes(own, above);
  return {
    name: className(container),
    parent: parent ? className(parent) : "JsValue",
    path: isDictionary ? undefined : [namespace, name].filter(Boolean).join("."),
    doc: [`The ${kind} {@code ${name}}.`, ...linkToReference(supportOf(container))],
    constants: members.filter((member) => member.type === "const"),
    methods,
    elements: above.some((view) => view.elements) ? undefined : elementsOf(container, methods),
  };
}

/** @type {(method: Method) => string} */
const signature = ({ name, params }) => `${name}(${params.map(({ type }) => erasure(type))})`;

/**
 * Leaves out the methods that the view has already, and renames those that Java would not let it have.
 * @type {(methods: Method[], above: View[]) => Method[]}
 */
function withoutClashes(methods, above) {
  const inherited = above.flatMap((view) => view.methods).filter((it) => it.access !== "constructor");
  /** @type {Map<string, Method>} */
  const kept = new Map();
  for (let method of methods) {
    const rival = inherited.find((it) => signature(it) === signature(method));
    if (rival && rival.result === method.result && !method.isStatic) continue;
    const isReference = /^[A-Z]/.test(method.result);
    const resultFits =
      rival?.result === method.result || (isReference && superclasses(method.result).includes(rival?.result ?? ""));
    if (rival && !resultFits) method = { ...method, name: `${method.name}_` };
    if (!kept.has(signature(method))) kept.set(signature(method), method);
  }
  return [...kept.values()];
}

/** @type {(container: Container, methods: Method[]) => View["elements"]} A list has a length and a getter by index. */
function elementsOf({ members }, methods) {
  const getters = members.flatMap((it) => (it.type === "operation" && it.special === "getter" ? [it.name] : []));
  const isGetter = (/** @type {Method} */ it) => it.access === "index" || getters.includes(it.member);
  const getter = methods.find((it) => isGetter(it) && it.params.length === 1 && it.params[0].type === "long");
  const hasLength = methods.some((it) => signature(it) === "length()");
  return getter && hasLength ? { type: boxed(getter.result, "toJava"), getter: getter.name } : undefined;
}

/** @type {(window: View) => View} The members of `window`, as static methods of a view of the global object. */
export const globalsOf = (window) => ({
  name: "Global",
  parent: "JsValue",
  doc: ["The global functions and properties, for a static import. A worker has only some of them."],
  methods: window.methods.filter((it) => it.access !== "index").map((it) => ({ ...it, isStatic: true })),
});
