// Maps WebIDL's types to Java's.

import { builtins } from "./builtins.mjs";
import { otherDefinitions } from "./definitions.mjs";
import { commonSuperclass, nearestViewable } from "./hierarchy.mjs";
import { className } from "./names.mjs";

/** @import { IDLTypeDescription } from "webidl2" */
/** @import { Direction } from "./model.mjs" */

/** @type {Set<string>} The WebIDL names that the types so far have mentioned, all of which need a Java file. */
export const mentioned = new Set();

/** @type {Record<string, string[]>} */
const BASIC_TYPES = {
  void: ["undefined"],
  boolean: ["boolean"],
  int: ["byte", "octet", "short", "unsigned short", "long"],
  long: ["unsigned long", "long long", "unsigned long long"],
  double: ["float", "double", "unrestricted float", "unrestricted double"],
  BigInteger: ["bigint"],
  String: ["DOMString", "USVString", "ByteString", "CSSOMString"],
  Object: ["any"],
  Runnable: ["Function", "VoidFunction"],
  ArrayBufferView: ["ArrayBufferView"],
};

/** @type {Record<string, string>} */
const BOXES = { void: "Void", boolean: "Boolean", int: "Integer", long: "Long", double: "Double" };

/** @type {(type: string, direction: Direction) => string} A `Long` would reach JavaScript as a bigint. */
export const boxed = (type, direction) =>
  type === "long" && direction === "toJavaScript" ? "Double" : (BOXES[type] ?? type);

/** @type {(type: string) => string} */
export const erasure = (type) => type.replace(/<.*>/, "").replace("...", "[]");

/**
 * The Java types of the members of a union, or the one of any other type.
 * @type {(type: IDLTypeDescription, direction: Direction) => string[]}
 */
export function alternatives(type, direction) {
  const all = type.union ? type.idlType.flatMap((it) => alternatives(it, direction)) : single(type, direction);
  // The getters of `innerHTML` and its kin give only strings, although their setters take trusted types too.
  const isWrittenOnly = (/** @type {string} */ it) => direction === "toJava" && it.startsWith("Trusted");
  const values = all.filter((it) => it !== "void" && !(isWrittenOnly(it) && all.includes("String")));
  if (all.length === 1 && !values.length) return all;
  const isNullable = type.nullable || all.includes("void");
  const types = values.map((it) => (isNullable ? boxed(it, direction) : it));
  return types.filter((it, index) => types.map(erasure).indexOf(erasure(it)) === index);
}

/** @type {(type: IDLTypeDescription, direction: Direction) => string} One Java type for all its values. */
export const javaType = (type, direction) => commonSuperclass(alternatives(type, direction));

/** @type {(type: IDLTypeDescription, direction: Direction) => string[]} */
function single(type, direction) {
  const isOutgoing = direction === "toJavaScript";
  const object = isOutgoing ? "JsValue" : "JsObject";
  if (typeof type.idlType === "string") return type.idlType === "object" ? [object] : named(type.idlType, direction);
  if (type.generic === "record") return [object];
  const element = boxed(javaType(type.idlType[0], direction), direction);
  const argument = isOutgoing ? wildcard(element) : element;
  if (type.generic === "Promise") return [`${isOutgoing ? "CompletionStage" : "CompletableFuture"}<${argument}>`];
  return [`List<${argument}>`];
}

/** @type {(type: string) => string} */
const wildcard = (type) => {
  if (type === "Object") return "?";
  return type === "String" || Object.values(BOXES).includes(type) ? type : `? extends ${type}`;
};

/** @type {(name: string, direction: Direction) => string[]} */
function named(name, direction) {
  const basic = Object.keys(BASIC_TYPES).find((type) => BASIC_TYPES[type].includes(name));
  if (basic) return [basic];
  if (name === "WindowProxy") return named("Window", direction);
  if (builtins.some((it) => it.name === name)) return [name];
  // Few pages can have one, and an overload for it would hide the type of the others.
  if (name === "SharedArrayBuffer") return ["ArrayBuffer"];
  const definition = otherDefinitions.get(name);
  if (definition?.type === "typedef") return alternatives(definition.idlType, direction);
  if (definition) {
    mentioned.add(name);
    return [definition.type === "enum" ? "String" : name];
  }
  const container = nearestViewable(name);
  if (container) mentioned.add(container.name);
  return [container ? className(container) : "JsValue"];
}

/** @type {(type: IDLTypeDescription) => string[]} The names of the enums that a type is, or is a union of. */
export function enumsIn(type) {
  if (typeof type.idlType !== "string") return type.union ? type.idlType.flatMap(enumsIn) : [];
  const definition = otherDefinitions.get(type.idlType);
  if (definition?.type === "typedef") return enumsIn(definition.idlType);
  return definition?.type === "enum" ? [definition.name] : [];
}
