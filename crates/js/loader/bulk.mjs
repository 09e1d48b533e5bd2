// Lets a long string cross as the bytes that Java keeps it in: Latin-1 if that has all its characters, or else UTF-16.

/** @import { Api, Bridge } from "./api.mjs" */

import { converterNamed } from "./exceptions.mjs";

/** Calling an encoder or a decoder takes as long as copying this many characters one by one. */
const LONG_STRING = 128;

/** @type {(bridge: Bridge) => void} */
export const addBulkStrings = (bridge) => {
  // The loader's stand-ins for these are slower than no encoder at all.
  const { TextEncoder: Encoder, TextDecoder: Decoder } = globalThis;
  if (!Encoder || !Decoder) return;
  const { api, wasm, types } = bridge;
  const strings = converterNamed(bridge, "java.lang.String");
  const bytes = types[/** @type {Required<Api>} */ (api).stringBytes];
  const { toJava, toJs } = strings;
  const encoder = new Encoder();
  /** @type {Record<string, InstanceType<typeof Decoder>>} */
  const decoders = {};

  strings.toJava = (value) => {
    if (!(value?.length >= LONG_STRING)) return toJava(value);
    // UTF-8 has one byte for each character only if all are ASCII.
    const narrow = new Uint8Array(value.length);
    if (encoder.encodeInto(value, narrow).read === value.length) return wasm["ofBytes#"](bytes.toJava(narrow), 1);
    const units = new Uint16Array(value.length);
    let bits = 0;
    for (let i = 0; i < units.length; i++) {
      units[i] = value.charCodeAt(i);
      bits |= units[i];
    }
    if (bits < 256) narrow.set(units);
    return wasm["ofBytes#"](bytes.toJava(bits < 256 ? narrow : new Uint8Array(units.buffer)), +(bits < 256));
  };

  strings.toJs = (reference) => {
    const length = reference === null ? 0 : wasm["textLength#"](reference);
    if (length < LONG_STRING) return toJs(reference);
    const encoded = bytes.toJs(wasm["bytesOf#"](reference));
    const encoding = encoded.length === length ? "utf-8" : "utf-16le";
    decoders[encoding] ??= new Decoder(encoding, { ignoreBOM: true });
    // Latin-1 beyond ASCII is decoded as fewer characters or as U+FFFD, and a lone surrogate as U+FFFD.
    const text = decoders[encoding].decode(encoded);
    return text.length === length && !text.includes("\ufffd") ? text : toJs(reference);
  };
};
