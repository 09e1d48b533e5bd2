// Writes JavaScript's values to packets, checking them on the way, and reads Java's from packets. The compiler's
// `packets.rs` has the format, and writes Java's codecs.

/** @import { Any, Api, Bridge, Codec, Converter, Copied, Part } from "./api.mjs" */
/** @import { PacketReader, PacketWriter } from "./packets.mjs" */

import { sketch } from "./helpers.mjs";
import { excerpt } from "./packets.mjs";
import { isInstance } from "./references.mjs";
import { PRIMITIVES } from "./values.mjs";

/** @type {(bridge: Bridge, type: number) => Codec} */
export const codecOf = (bridge, type) => {
  bridge.codecs ??= [];
  if (!bridge.codecs[type]) {
    // A part may have this type again, so the codec exists before its functions do.
    bridge.codecs[type] = { wanted: "", write() {}, read() {} };
    Object.assign(bridge.codecs[type], newCodec(bridge, type));
  }
  return bridge.codecs[type];
};

/** @type {(bridge: Bridge, type: number) => Codec} */
const newCodec = (bridge, type) => {
  const crossing = bridge.api.types[type];
  if (crossing.form === "primitive") return primitiveCodec(crossing.kind);
  if (crossing.form === "boxed") return orNull(primitiveCodec(crossing.kind));
  if (crossing.form === "string") return STRING_CODEC;
  if (crossing.form !== "copied") return queuedCodec(bridge, type);
  switch (crossing.shape) {
    case "record":
      return recordCodec(bridge, crossing, type);
    case "enum":
      return enumCodec(crossing.constants);
    case "union":
      return unionCodec(bridge, crossing.parts);
    case "optional": {
      const content = codecOf(bridge, crossing.parts[0].type);
      return { wanted: "", write: (to, value) => content.write(to, value), read: (from) => content.read(from) };
    }
    case "text":
      return orNull(textCodec(crossing.name));
    case "bigint":
      return orNull(BIGINT_CODEC);
    default:
      return orNull(containerCodec(bridge, crossing.parts, CONTAINERS[crossing.shape]));
  }
};

/** @type {(codec: Codec) => Codec} Puts a word first that says whether there is a value. */
const orNull = ({ wanted, write, read }) => ({
  wanted,
  write(packet, value) {
    packet.int(value == null ? 0 : 1);
    if (value != null) write(packet, value);
  },
  read: (packet) => (packet.int() ? read(packet) : null),
});

/** @type {Record<string, Omit<Codec, "wanted">>} A narrower primitive is written as a wider one. */
const WORD_CODECS = {
  boolean: { write: (packet, value) => packet.int(+value), read: (packet) => !!packet.int() },
  long: { write: (packet, value) => packet.long(value), read: (packet) => packet.long() },
  double: { write: (packet, value) => packet.double(value), read: (packet) => packet.double() },
  int: { write: (packet, value) => packet.int(value), read: (packet) => packet.int() },
};

/** @type {(kind: string) => Codec} */
const primitiveCodec = (kind) => {
  const [accepts] = PRIMITIVES[kind];
  const { write, read } = WORD_CODECS[kind === "float" ? "double" : kind] ?? WORD_CODECS.int;
  return { wanted: kind, write: (to, value) => (accepts(value) ? write(to, value) : to.refuse(kind, value)), read };
};

/** @type {Codec} */
const STRING_CODEC = {
  wanted: "a string",
  write(packet, value) {
    if (typeof value === "string") packet.string(value);
    else if (value == null) packet.int(-1);
    else packet.refuse(STRING_CODEC.wanted, value);
  },
  read: (packet) => packet.string(),
};

/** @type {(name: string) => Codec} */
const textCodec = (name) => {
  const wanted = `the text of a ${name}`;
  return {
    wanted,
    write: (to, value) =>
      typeof value === "string" && to.size !== to.refusedAt ? to.string(value) : to.refuse(wanted, value),
    read: (packet) => packet.string(),
  };
};

/** @type {Codec} It is written in hexadecimal. */
const BIGINT_CODEC = {
  wanted: "a bigint",
  write(packet, value) {
    if (typeof value === "bigint" || Number.isSafeInteger(value)) packet.string(value.toString(16));
    else packet.refuse(BIGINT_CODEC.wanted, value);
  },
  read(packet) {
    const digits = `${packet.string()}`;
    return digits[0] === "-" ? -BigInt(`0x${digits.slice(1)}`) : BigInt(`0x${digits}`);
  },
};

/** @type {(bridge: Bridge, type: number) => Codec} For a part that crosses by itself, such as a handle. */
const queuedCodec = ({ api, types }, type) => {
  const [converter, wanted] = [types[type], api.types[type].name];
  return {
    wanted,
    write: (to, value) => (converter.accepts(value) ? to.objects.push({ converter, value }) : to.refuse(wanted, value)),
    read: (packet) => converter.toJs(packet.take()),
  };
};

/** @type {(names: string[]) => [Map<unknown, number>, string]} The index of each name, and how to ask for one. */
const choiceOf = (names) => [
  new Map(names.map((name, index) => [name, index])),
  `one of ${names.slice(0, 10).map(excerpt).join(", ")}${names.length > 10 ? ", …" : ""}`,
];

/** @type {(constants: string[]) => Codec} */
const enumCodec = (constants) => {
  const [ordinals, wanted] = choiceOf(constants);
  return {
    wanted,
    write(packet, value) {
      const ordinal = value == null ? -1 : ordinals.get(value);
      if (ordinal === undefined) packet.refuse(wanted, value);
      else packet.int(ordinal);
    },
    read: (packet) => constants[packet.int()] ?? null,
  };
};

/** @type {(bridge: Bridge, variants: Part[]) => Codec} An enum's constant has no tag, so it is put in an object. */
const unionCodec = (bridge, variants) => {
  const [indices, tags] = choiceOf(variants.map(({ name }) => name));
  const codecs = variants.map(({ type }) => codecOf(bridge, type));
  const isEnum = variants.map(({ type }) => "constants" in bridge.api.types[type]);
  const records = [...variants.keys()].filter((index) => !isEnum[index]);
  const wanted = "an object";
  return {
    wanted,
    write(packet, value) {
      if (value == null) return packet.int(-1);
      if (typeof value !== "object") return packet.refuse(wanted, value);
      const handle = isPlain(value) ? undefined : bridge.references.get(value);
      const index = handle
        ? records.find((it) => isInstance(bridge, variants[it].type, handle))
        : indices.get(value.kind);
      if (index === undefined && handle) return packet.refuse(wanted, value);
      if (index === undefined) {
        packet.steps.push(".kind");
        return packet.refuse(tags, value.kind);
      }
      packet.int(index);
      if (!isEnum[index]) return codecs[index].write(packet, value);
      if (value.value == null) packet.refuse(codecs[index].wanted, value.value);
      else codecs[index].write(packet, value.value);
      if (packet.fault) packet.steps.push(".value");
    },
    read(packet) {
      const index = packet.int();
      if (index < 0) return null;
      const value = codecs[index].read(packet);
      return isEnum[index] ? { kind: variants[index].name, value } : value;
    },
  };
};

/** @type {(value: Any) => boolean} A quick test for what a literal or `JSON.parse` gives. */
const isPlain = (value) => Object.getPrototypeOf(value) === Object.prototype;

/** In place of the word that says that a record is there: it is in the queue. */
const QUEUED = 2;

/** @type {Converter} */
const AS_IT_IS = { accepts: () => true, toJava: (reference) => reference, toJs() {} };

/** @type {(bridge: Bridge, record: Copied, type: number) => Codec} */
const recordCodec = (bridge, { parts, tag }, type) => {
  const [make, split] = /** @type {Required<Api>} */ (bridge.api).records[type];
  // A component that is absent has most likely been misspelt.
  const items = itemsCodec(bridge, parts, true, (index) => `.${parts[index].name}`);
  const wanted = "an object";
  return {
    wanted,
    write(packet, value) {
      if (value == null) return packet.int(0);
      if (!isPlain(value)) {
        const handle = bridge.references.get(value);
        if (isInstance(bridge, type, handle)) {
          packet.objects.push({ converter: AS_IT_IS, value: handle });
          return packet.int(QUEUED);
        }
        // A handle, a promise or a map lacks the properties, and would pass for a record of empty optionals.
        if (handle || sketch(value) !== "Object") return packet.refuse(wanted, value);
      }
      packet.int(1);
      if (!tag || (value.kind ?? tag) === tag) return items.write(packet, split(value), parts.length);
      packet.steps.push(".kind");
      packet.refuse(excerpt(tag), value.kind);
    },
    read: (packet) => (packet.int() ? make(items.read(packet, parts.length)) : null),
  };
};

/**
 * How a container turns into a list of items and back. The items of a map are its keys and values in turn.
 * @typedef {object} Container
 * @property {string} wanted
 * @property {(value: Any) => Any[] | false} split
 * @property {(items: Any[]) => Any} make
 * @property {(index: number, items: Any[]) => string} step the path from the container to an item
 */

/** @type {(value: unknown) => boolean} */
const isPair = (value) => Array.isArray(value) && value.length === 2;

/** @type {(pairs: Iterable<Any[]>) => Any[]} */
const flatten = (pairs) => {
  const items = [];
  for (const [key, value] of pairs) items.push(key, value);
  return items;
};

/** @type {(items: Any[]) => [Any, Any][]} */
const paired = (items) => Array.from({ length: items.length / 2 }, (_, i) => [items[2 * i], items[2 * i + 1]]);

/** @type {(index: number) => string} */
const indexStep = (index) => `[${index}]`;

/** @type {Record<string, Container>} A map or a set is known by its tag, since it may be of another realm. */
const CONTAINERS = {
  list: { wanted: "an array", split: (it) => Array.isArray(it) && it, make: (items) => items, step: indexStep },
  set: { wanted: "a Set", split: (it) => sketch(it) === "Set" && [...it], make: (it) => new Set(it), step: indexStep },
  entry: { wanted: "a [key, value] pair", split: (it) => isPair(it) && it, make: (items) => items, step: indexStep },
  map: {
    wanted: "a Map",
    split: (value) => sketch(value) === "Map" && flatten(value),
    make: (items) => new Map(paired(items)),
    step(index, items) {
      const key = items[index - 1];
      if (index % 2 === 0) return `.keys()[${index / 2}]`;
      return `.get(${["bigint", "boolean"].includes(typeof key) ? key : excerpt(key)})`;
    },
  },
  entries: {
    wanted: "an array of [key, value] pairs",
    split: (value) => (sketch(value) === "Map" || (Array.isArray(value) && [...value].every(isPair))) && flatten(value),
    make: paired,
    step: (index) => `[${index >> 1}][${index % 2}]`,
  },
};

/** @type {(bridge: Bridge, parts: Part[], container: Container) => Codec} */
const containerCodec = (bridge, parts, { wanted, split, make, step }) => {
  const items = itemsCodec(bridge, parts, false, step);
  return {
    wanted,
    write(packet, value) {
      // The handle of a class named `Map` or `Set` has that tag too.
      const all = (Array.isArray(value) || !bridge.references.has(value)) && split(value);
      if (!all) return packet.refuse(wanted, value);
      // The container starts with the word that says that it is there.
      if (packet.size - 1 === packet.refusedAt) packet.fault = "has two keys that are the same in Java";
      packet.int(all.length);
      items.write(packet, all, all.length);
    },
    read(packet) {
      const all = items.read(packet, packet.int());
      const container = make(all);
      // Only a `Set` and a `Map` have a size.
      if (container.size * parts.length < all.length) packet.fault = "has two keys that are the same in JavaScript";
      return container;
    },
  };
};

/**
 * Writes and reads the items of a record or a container, which have the types of `parts` in turn.
 * @param {Bridge} bridge
 * @param {Part[]} parts
 * @param {boolean} isStrict whether `undefined` stands for null only where that is known to be meant
 * @param {Container["step"]} step
 */
const itemsCodec = (bridge, parts, isStrict, step) => {
  const codecs = parts.map(({ type }) => codecOf(bridge, type));
  /** @type {(part: Part, absent: unknown) => boolean} */
  const allows = ({ nullable }, absent) => nullable ?? (absent === null || !isStrict);
  return {
    /** @type {(packet: PacketWriter, items: Any[], count: number) => void} */
    write(packet, items, count) {
      if (!packet.enter()) return;
      for (let index = 0, part = 0; index < count; index++, part = part + 1 === codecs.length ? 0 : part + 1) {
        const item = items[index];
        if (item != null || allows(parts[part], item)) codecs[part].write(packet, item);
        else packet.refuse(codecs[part].wanted, item);
        if (packet.fault) return void packet.steps.push(step(index, items));
      }
      packet.depth--;
    },
    /** @type {(packet: PacketReader, count: number) => Any[]} */
    read(packet, count) {
      if (!packet.enter()) return [];
      const items = Array(count);
      for (let index = 0, part = 0; index < count; index++, part = part + 1 === codecs.length ? 0 : part + 1) {
        items[index] = codecs[part].read(packet);
        if (!packet.fault) continue;
        packet.steps.push(step(index, items));
        return [];
      }
      packet.depth--;
      return items;
    },
  };
};
