// Turns the members of an interface, a namespace or a dictionary into the methods of a view.

import { className, methodName, variableName } from "./names.mjs";
import { parameterLists } from "./overloads.mjs";
import { mayLackPromise, supportOfHandler, supportOfMember } from "./support.mjs";
import { alternatives, boxed, enumsIn, javaType } from "./types.mjs";

/** @import { CompatStatement } from "@mdn/browser-compat-data/types" */
/** @import { AttributeMemberType, DeclarationMemberType, FieldType } from "webidl2" */
/** @import { IDLTypeDescription, OperationMemberType } from "webidl2" */
/** @import { Container, Method, Parameter } from "./model.mjs" */

/** @type {(access: Method["access"], member: string, params: Parameter[], result: string) => Method} */
const method = (access, member, params, result) => ({ access, name: methodName(member), member, params, result });

const TO_STRING = method("method", "toString", [], "String");

/** @type {(container: Container, member: Container["members"][number]) => Method[]} */
export function methodsOf(container, member) {
  switch (member.type) {
    case "attribute":
      return attribute(container, member);
    case "operation":
      return operation(container, member);
    case "field":
      return field(className(container), member);
    case "constructor": {
      // Only a custom element may call the constructor of an HTML element.
      const isCallable = !member.extAttrs.some((it) => it.name === "HTMLConstructor");
      const support = isCallable && supportOfMember(container, container.name);
      const lists = support ? parameterLists(member.arguments) : [];
      return lists.map((params) => method("constructor", "", params, ""));
    }
    case "iterable":
    case "maplike":
    case "setlike":
      return member.async ? [] : collection(member);
    default:
      return [];
  }
}

/** @type {(container: Container, attribute: AttributeMemberType) => Method[]} */
function attribute(container, { name, idlType, readonly, special }) {
  const isStatic = special === "static" || container.kind === "namespace";
  const isHandler = /EventHandler$/.test(`${idlType.idlType}`);
  const support = isHandler ? supportOfHandler(container, name) : supportOfMember(container, name, isStatic);
  if (!support) return [];
  const getter = method("property", name, [], javaType(idlType, "toJava"));
  const methods = [getter, ...(readonly ? [] : setters(name, idlType, "void"))];
  const described = methods.map((it) => ({ ...it, isStatic, ...notes([idlType], support) }));
  return special === "stringifier" ? [...described, TO_STRING] : described;
}

/** @type {(container: Container, operation: OperationMemberType) => Method[]} */
function operation(container, { name, idlType, arguments: args, special }) {
  if (!idlType || (special === "stringifier" && !name)) return [TO_STRING];
  if (!name) {
    if (special === "deleter") return [];
    const [verb, result] = special === "getter" ? ["get", javaType(idlType, "toJava")] : ["set", "void"];
    return parameterLists(args).map((params) => method("index", verb, params, result));
  }
  const isStatic = special === "static" || container.kind === "namespace";
  const support = supportOfMember(container, name, isStatic);
  if (!support) return [];
  const more = { isStatic, ...notes([idlType, ...args.map((it) => it.idlType)], support) };
  const result = mayLackPromise(container, name) ? "void" : javaType(idlType, "toJava");
  return parameterLists(args).map((params) => ({ ...method("method", name, params, result), ...more }));
}

/** @type {(view: string, field: FieldType) => Method[]} Setters give the dictionary, so that they can be chained. */
function field(view, { name, idlType, required }) {
  const type = javaType(idlType, "toJava");
  const getter = method("property", name, [], required ? type : boxed(type, "toJava"));
  return [getter, ...setters(name, idlType, view)].map((it) => ({ ...it, ...notes([idlType]) }));
}

/** @type {(name: string, type: IDLTypeDescription, result: string) => Method[]} */
const setters = (name, type, result) =>
  alternatives(type, "toJavaScript").map((it) =>
    method("property", name, [{ type: it, name: variableName(name) }], result),
  );

/** @type {(declaration: DeclarationMemberType) => Method[]} The methods that WebIDL implies for a collection. */
function collection({ type, idlType, readonly }) {
  const [first, second] = idlType.map((it) => boxed(javaType(it, "toJava"), "toJava"));
  // A list is made an `Iterable`, which has a `forEach`.
  if (type === "iterable" && !second) return [];
  const action = second ? `BiConsumer<${second}, ${first}>` : `Consumer<${first}>`;
  const forEach = method("method", "forEach", [{ type: action, name: "action" }], "void");
  if (type === "iterable") return [forEach];
  const [key, value] = idlType.map((it, i) => ({ type: javaType(it, "toJavaScript"), name: i ? "value" : "key" }));
  const readers = [forEach, method("property", "size", [], "int"), method("method", "has", [key], "boolean")];
  const writers = [
    second ? method("method", "set", [key, value], "void") : method("method", "add", [key], "void"),
    method("method", "delete", [key], "boolean"),
    method("method", "clear", [], "void"),
  ];
  return [...readers, ...(second ? [method("method", "get", [key], second)] : []), ...(readonly ? [] : writers)];
}

/** @type {(types: IDLTypeDescription[], support?: CompatStatement) => Pick<Method, "doc" | "isDeprecated">} */
const notes = (types, support) => ({
  doc: [
    ...linkToReference(support),
    ...types.flatMap(enumsIn).map((name) => `{@link ${name}} has constants for the strings.`),
  ],
  isDeprecated: support?.status?.deprecated,
});

/** @type {(support?: CompatStatement) => string[]} */
export const linkToReference = (support) => (support?.mdn_url ? [`See <a href="${support.mdn_url}">MDN</a>.`] : []);
