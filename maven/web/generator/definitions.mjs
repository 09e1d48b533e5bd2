// Reads the WebIDL of all specifications, and merges partial definitions and mixins into what they belong to.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { parse } from "webidl2";

/** @import { CallbackInterfaceType, CallbackType, EnumType, TypedefType } from "webidl2" */
/** @import { Container } from "./model.mjs" */

/**
 * Where browsers differ from the definitions. These come first, and a view keeps the first of two equal methods.
 * The coordinates of a `PointerEvent` have fractions.
 */
const CORRECTIONS = `
  partial interface MouseEvent {
    readonly attribute double screenX;
    readonly attribute double screenY;
    readonly attribute double clientX;
    readonly attribute double clientY;
  };
  partial dictionary MouseEventInit { double screenX; double screenY; double clientX; double clientY; };`;

const folder = dirname(createRequire(import.meta.url).resolve("@webref/idl"));
const files = readdirSync(folder).filter((file) => file.endsWith(".idl"));
const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8"));
const all = [CORRECTIONS, ...texts].flatMap((text) => parse(text));

/** @type {Map<string, Container>} */
export const containers = new Map();

/** @type {Map<string, TypedefType | EnumType | CallbackType | CallbackInterfaceType>} */
export const otherDefinitions = new Map();

/** @type {Map<string, Container["members"]>} Of each definition and its partial ones. */
const membersByName = new Map();
for (const it of all) {
  if ("members" in it) membersByName.set(it.name, [...(membersByName.get(it.name) ?? []), ...it.members]);
}

const inclusions = all.filter((it) => it.type === "includes");

/** @type {(name: string) => Container["members"]} */
const membersOf = (name) => {
  const mixins = inclusions.filter((it) => it.target === name).map((it) => it.includes);
  return [name, ...mixins].flatMap((it) => membersByName.get(it) ?? []);
};

for (const definition of all) {
  if (definition.type === "includes" || definition.type === "interface mixin") continue;
  if (definition.type !== "interface" && definition.type !== "namespace" && definition.type !== "dictionary") {
    otherDefinitions.set(definition.name, definition);
  } else if (!definition.partial) {
    const { type: kind, name, inheritance: parent, extAttrs } = definition;
    const namespace = extAttrs.find((it) => it.name === "LegacyNamespace")?.rhs?.value.toString();
    containers.set(name, { kind, name, parent, namespace, members: membersOf(name) });
  }
}

/** @type {(name: string | null) => Container[]} A container and those above it, the nearest first. */
export function lineage(name) {
  const container = containers.get(name ?? "");
  return container ? [container, ...lineage(container.parent)] : [];
}
