// Views of the buffers that WebIDL takes from JavaScript itself, and so does not define.

/** @import { Method, View } from "./model.mjs" */

/** For each typed array: the type of its elements, and the Java array that is copied as one of its kind. */
const TYPED_ARRAYS = {
  Int8Array: ["int"],
  Uint8Array: ["int", "byte[]"],
  Uint8ClampedArray: ["int"],
  Int16Array: ["int", "short[]"],
  Uint16Array: ["int", "char[]"],
  Int32Array: ["int", "int[]"],
  Uint32Array: ["long"],
  Float32Array: ["double", "float[]"],
  Float64Array: ["double", "double[]"],
};

/** @type {(access: Method["access"], result: string, name: string, ...params: string[]) => Method} */
const method = (access, result, name, ...params) => ({
  access,
  name,
  member: name,
  result,
  params: params.map((param) => param.split(" ")).map(([type, name]) => ({ type, name })),
});

/** @type {(...params: string[]) => Method} */
const construct = (...params) => method("constructor", "", "", ...params);

/** @type {(name: string, parent: string, methods: Method[]) => View} */
const view = (name, parent, methods) => ({ name, parent, path: name, doc: [`JavaScript's {@code ${name}}.`], methods });

const overBuffer = [construct("ArrayBuffer buffer"), construct("ArrayBuffer buffer", "int offset", "int length")];

/** @type {(entry: [string, string[]]) => View} */
const typedArray = ([name, [element, array]]) =>
  view(name, "ArrayBufferView", [
    construct("int length"),
    ...overBuffer,
    method("property", "int", "length"),
    method("index", element, "get", "int index"),
    method("index", "void", "set", "int index", `${element} value`),
    method("method", name, "subarray", "int start", "int end"),
    ...(array ? [construct(`${array} elements`), { ...method("method", array, "toArray"), member: "subarray" }] : []),
  ]);

/** @type {(entry: [string, string[]]) => Method[]} The methods of `DataView` for the elements of a typed array. */
const accessors = ([name, [element]]) => {
  const kind = name.replace("Array", "");
  const orders = kind.endsWith("8") ? [[]] : [[], ["boolean littleEndian"]];
  return (kind.endsWith("Clamped") ? [] : orders).flatMap((order) => [
    method("method", element, `get${kind}`, "int offset", ...order),
    method("method", "void", `set${kind}`, "int offset", `${element} value`, ...order),
  ]);
};

/** @type {View[]} */
export const builtins = [
  view("ArrayBuffer", "JsValue", [construct("int length"), method("property", "int", "byteLength")]),
  {
    name: "ArrayBufferView",
    parent: "JsValue",
    doc: ["A typed array or a {@link DataView}."],
    methods: [
      method("property", "ArrayBuffer", "buffer"),
      method("property", "int", "byteOffset"),
      method("property", "int", "byteLength"),
    ],
  },
  view("DataView", "ArrayBufferView", [...overBuffer, ...Object.entries(TYPED_ARRAYS).flatMap(accessors)]),
  ...Object.entries(TYPED_ARRAYS).map(typedArray),
];
