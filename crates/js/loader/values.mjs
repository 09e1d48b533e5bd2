// Converters of the values that cross as copies: primitives, boxes, strings and arrays.

/** @import { Any, Bridge, Converter } from "./api.mjs" */

/** The bytes of the module's scratch space, through which arrays are copied. */
const SCRATCH = 16384;

/** @type {Record<string, [(value: Any) => boolean, Any]>} For each primitive type, its values and its typed array. */
export const PRIMITIVES = {
  boolean: [(value) => typeof value === "boolean", Uint8Array],
  byte: [(value) => typeof value === "number" && value === (value << 24) >> 24, Int8Array],
  char: [(value) => typeof value === "number" && value === (value & 0xffff), Uint16Array],
  short: [(value) => typeof value === "number" && value === (value << 16) >> 16, Int16Array],
  int: [(value) => typeof value === "number" && value === (value | 0), Int32Array],
  long: [(it) => (typeof it === "bigint" ? it === BigInt.asIntN(64, it) : Number.isSafeInteger(it)), BigInt64Array],
  float: [(value) => typeof value === "number", Float32Array],
  double: [(value) => typeof value === "number", Float64Array],
};

/** @type {(kind: string) => Converter} */
export const primitive = (kind) => ({
  accepts: PRIMITIVES[kind][0],
  toJava: kind === "boolean" ? (value) => +!!value : kind === "long" ? BigInt : (value) => value,
  toJs: kind === "boolean" ? (value) => !!value : (value) => value,
});

/** @type {(bridge: Bridge, kind: string, type: number) => Converter} */
export const boxed = ({ wasm }, kind, type) => {
  const { accepts, toJava, toJs } = primitive(kind);
  const [box, unbox] = [`new#${type}`, `get#${type}`];
  return { accepts, toJava: (value) => wasm[box](toJava(value)), toJs: (reference) => toJs(wasm[unbox](reference)) };
};

/** @type {(bridge: Bridge, kind: string, type: number, Typed?: Any) => Converter} */
export const typedArray = ({ wasm }, kind, type, Typed = PRIMITIVES[kind][1]) => {
  /** @type {(length: number, move: (scratch: Any, from: number, to: number) => void) => void} */
  const inChunks = (length, move) => {
    for (let from = 0, to = 0; from < length; from = to) {
      to = Math.min(length, from + SCRATCH / Typed.BYTES_PER_ELEMENT);
      move(new Typed(wasm.memory.buffer, wasm["scratch#"](), to - from), from, to);
    }
  };
  return {
    accepts: (value) => value instanceof PRIMITIVES[kind][1] || (kind === "byte" && value instanceof Uint8Array),
    toJava(value) {
      const array = wasm[`new#${type}`](value.length);
      inChunks(value.length, (scratch, from, to) => {
        if (typeof value !== "string") scratch.set(value.subarray(from, to));
        else for (let i = from; i < to; i++) scratch[i - from] = value.charCodeAt(i);
        wasm[`set#${type}`](array, from, to);
      });
      return array;
    },
    toJs(array) {
      const value = new Typed(wasm[`length#${type}`](array));
      inChunks(value.length, (scratch, from, to) => {
        wasm[`get#${type}`](array, from, to);
        value.set(scratch, from);
      });
      return value;
    },
  };
};

/** @type {(bridge: Bridge, chars: number, type: number) => Converter} */
export const string = ({ wasm, types }, chars, type) => ({
  accepts: (value) => typeof value === "string",
  toJava: (value) => wasm[`new#${type}`](types[chars].toJava(value)),
  toJs(reference) {
    // A `TextDecoder` would replace lone surrogates.
    const units = types[chars].toJs(wasm[`get#${type}`](reference));
    let text = "";
    for (let i = 0; i < units.length; i += 4096) text += String.fromCharCode.apply(null, units.subarray(i, i + 4096));
    return text;
  },
});

/** @type {(bridge: Bridge, element: number, type: number) => Converter} */
export const array = ({ wasm, types }, element, type) => ({
  accepts: (value) => Array.isArray(value) && value.every(types[element].accepts),
  toJava(value) {
    const result = wasm[`new#${type}`](value.length);
    for (let i = 0; i < value.length; i++) wasm[`set#${type}`](result, i, types[element].toJava(value[i]));
    return result;
  },
  toJs(reference) {
    const length = wasm[`length#${type}`](reference);
    return Array.from({ length }, (_, i) => types[element].toJs(wasm[`get#${type}`](reference, i)));
  },
});
