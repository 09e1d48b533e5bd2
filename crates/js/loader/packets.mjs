// The packets in which copied values cross. The runtime's `PacketWriter` describes them.

/** @import { Any, Converter } from "./api.mjs" */

import { sketch } from "./helpers.mjs";

/** The runtime has the same limits. */
const [MAX_DEPTH, MAX_COMPOUNDS, MAX_TEXT] = [1000, 10_000_000, 8192];
const TOO_LARGE = `has more than ${MAX_COMPOUNDS} records and collections, counting a shared one each time`;
/** A longer path is cut short in a message. */
const MAX_STEPS = 16;

/** The two words of a long or a double. */
const halves = new Int32Array(2);
const [wholeLong, wholeDouble] = [new BigInt64Array(halves.buffer), new Float64Array(halves.buffer)];

/** @type {(value: unknown) => string} */
export const excerpt = (value) =>
  typeof value === "string" ? JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value) : sketch(value);

/** Where a value is being written or read, and what is wrong there. */
class Packet {
  depth = 0;
  compounds = 0;
  fault = "";
  /** @type {string[]} The way to the fault, from the inside out. */
  steps = [];

  /** Starts a value that has parts, unless it lies too deep or is one too many. */
  enter() {
    if (++this.depth > MAX_DEPTH) this.fault = `contains itself, or is nested more than ${MAX_DEPTH} levels deep`;
    if (++this.compounds > MAX_COMPOUNDS) this.fault = TOO_LARGE;
    return !this.fault;
  }

  /** What follows a value's name in the message about its fault. */
  report() {
    const path = this.steps.slice(-MAX_STEPS).reverse().join("");
    return `${path}${this.steps.length > MAX_STEPS ? "…" : ""} ${this.fault}`;
  }
}

export class PacketWriter extends Packet {
  words = new Int32Array(16);
  size = 0;
  /** @type {{ converter: Converter, value: Any }[]} */
  objects = [];
  /** @type {{ converter: Converter, value: string } | undefined} The text that strings are being added to. */
  text = undefined;

  /**
   * @param {Converter} strings
   * @param {number} refusedAt the position of a string or a container that Java has refused, in an earlier packet of this value
   */
  constructor(strings, refusedAt) {
    super();
    this.strings = strings;
    this.refusedAt = refusedAt;
  }

  /**
   * @param {string} wanted
   * @param {unknown} value
   */
  refuse(wanted, value) {
    this.fault = `must be ${wanted}, not ${excerpt(value)}`;
  }

  /** @param {number} value */
  int(value) {
    if (this.size === this.words.length) {
      const full = this.words;
      this.words = new Int32Array(4 * this.size);
      this.words.set(full);
    }
    this.words[this.size++] = value;
  }

  /** @param {bigint | number} value */
  long(value) {
    wholeLong[0] = BigInt(value);
    this.int(halves[0]);
    this.int(halves[1]);
  }

  /** @param {number} value */
  double(value) {
    wholeDouble[0] = value;
    this.int(halves[0]);
    this.int(halves[1]);
  }

  /** @param {string} value */
  string(value) {
    this.int(value.length);
    if (this.text && this.text.value.length + value.length <= MAX_TEXT) this.text.value += value;
    else if (value) {
      this.text = { converter: this.strings, value };
      this.objects.push(this.text);
    }
  }
}

export class PacketReader extends Packet {
  position = 0;
  /** The text that strings are being cut from, and where the next one starts. */
  text = "";
  textPosition = 0;

  /**
   * @param {Converter} strings
   * @param {Int32Array} words
   * @param {() => Any} take gives the next object of the queue
   */
  constructor(strings, words, take) {
    super();
    this.strings = strings;
    this.words = words;
    this.take = take;
    if (!words.length) this.fault = TOO_LARGE;
  }

  int() {
    return this.words[this.position++];
  }

  long() {
    halves[0] = this.int();
    halves[1] = this.int();
    return wholeLong[0];
  }

  double() {
    halves[0] = this.int();
    halves[1] = this.int();
    return wholeDouble[0];
  }

  string() {
    const length = this.int();
    if (length <= 0) return length ? null : "";
    if (this.textPosition === this.text.length) {
      this.text = this.strings.toJs(this.take());
      this.textPosition = 0;
    }
    this.textPosition += length;
    return this.text.slice(this.textPosition - length, this.textPosition);
  }
}
