// Writes Java source.

import { constantName, variableName } from "./names.mjs";
import { boxed, javaType } from "./types.mjs";

/** @import { CallbackInterfaceType, CallbackType, ConstantMemberType, EnumType } from "webidl2" */
/** @import { Method, Parameter, View } from "./model.mjs" */

const IMPORTS = `cortado.js.JsClass cortado.js.JsConstructor cortado.js.JsIndex cortado.js.JsMethod cortado.js.JsObject
  cortado.js.JsProperty cortado.js.JsValue java.math.BigInteger java.util.Iterator java.util.List
  java.util.concurrent.CompletableFuture java.util.concurrent.CompletionStage java.util.function.BiConsumer
  java.util.function.Consumer`.split(/\s+/);

/** @type {(doc: string[], head: string[], members: string[][]) => string} */
function file(doc, head, members) {
  const body = members.map((lines) => lines.map((line) => `    ${line}\n`).join("")).join("\n");
  const type = `${[...comment(doc), ...head].join("\n")} {\n${body}}\n`;
  const words = new Set(type.match(/\w+/g));
  const imports = IMPORTS.filter((name) => words.has(name.replace(/.*\./, ""))).map((name) => `import ${name};\n`);
  const header = "// Generated from WebIDL. META-INF/NOTICE.txt names its sources.\npackage cortado.web;\n";
  return [header, imports.join(""), type].filter(Boolean).join("\n");
}

/** @type {(sentences?: string[]) => string[]} */
const comment = (sentences) => (sentences?.length ? [`/** ${sentences.join(" ")} */`] : []);

/** @type {(params: Parameter[]) => string} */
const parameters = (params) => params.map(({ type, name }) => `${type} ${name}`).join(", ");

/** @type {(view: View) => string} */
export function viewSource({ name, parent, path, doc, constants = [], methods, elements }) {
  const interfaces = elements ? ` implements Iterable<${elements.type}>` : "";
  const head = [...(path ? [`@JsClass("${path}")`] : []), `public class ${name} extends ${parent}${interfaces}`];
  const hasPlainConstructor = methods.some((it) => it.access === "constructor" && !it.params.length);
  const members = [
    constants.map((constant) => `public static final ${constantSource(constant)};`),
    hasPlainConstructor ? [] : [`protected ${name}() {}`],
    ...methods.map((method) => methodSource(name, method)),
    elements ? iteratorSource(elements) : [],
  ];
  return file(
    doc,
    head,
    members.filter((lines) => lines.length),
  );
}

/** @type {(constant: ConstantMemberType) => string} */
function constantSource({ name, idlType, value }) {
  const type = javaType(idlType, "toJava");
  return `${type} ${name} = ${Reflect.get(value, "value")}${type === "long" ? "L" : ""}`;
}

/** @type {(view: string, method: Method) => string[]} */
function methodSource(view, { access, name, member, params, result, isStatic, isDeprecated, doc }) {
  if (access === "constructor") return ["@JsConstructor", `public ${view}(${parameters(params)}) {}`];
  const value = name === member ? "" : `("${member}")`;
  const annotation = { index: "@JsIndex", property: `@JsProperty${value}`, method: value && `@JsMethod${value}` };
  const declaration = `public ${isStatic ? "static " : ""}native ${result} ${name}(${parameters(params)});`;
  return [...comment(doc), isDeprecated ? "@Deprecated" : "", annotation[access], declaration].filter(Boolean);
}

/** @type {(elements: NonNullable<View["elements"]>) => string[]} */
const iteratorSource = ({ type, getter }) => [
  "@Override",
  '@SuppressWarnings("deprecation")',
  `public Iterator<${type}> iterator() {`,
  `    return new IndexIterator<>(this::length, this::${getter});`,
  "}",
];

/** @type {(definition: EnumType) => string} Browsers add values, so these are strings and not a Java enum. */
export function enumSource({ name, values }) {
  const constants = values.map(({ value }) => `public static final String ${constantName(value)} = "${value}";`);
  const members = [constants, [`private ${name}() {}`]];
  return file([`The values of the enum {@code ${name}}.`], [`public final class ${name}`], members);
}

/** @type {(definition: CallbackType | CallbackInterfaceType) => string} */
export function callbackSource(definition) {
  const members = definition.type === "callback" ? [{ ...definition, name: "call" }] : definition.members;
  const lines = members.map((member) => {
    const result = member.idlType ? javaType(member.idlType, "toJavaScript") : "void";
    if (member.type === "const") return `${constantSource(member)};`;
    const fixed = member.arguments.filter((it) => !it.variadic);
    const params = fixed.map(({ idlType, name, optional }) => {
      const type = javaType(idlType, "toJava");
      return { type: optional ? boxed(type, "toJava") : type, name: variableName(name) };
    });
    // A callback that may give anything, such as an event handler, is free to block if it gives nothing.
    return `${result === "Object" ? "void" : result} ${member.name}(${parameters(params)});`;
  });
  const head = ["@FunctionalInterface", `public interface ${definition.name}`];
  return file([`The callback {@code ${definition.name}}.`], head, [lines]);
}
