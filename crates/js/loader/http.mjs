// What HTTP servers and clients share: transfers, as the runtime's `LoaderHttp` describes them.

/** @import { Any } from "./api.mjs" */

/**
 * Takes the body that the program writes. `write` calls `done` once it has room for the bytes again.
 * @typedef {{ write(bytes: Uint8Array<ArrayBuffer>, done: () => void): unknown, end(): unknown }} Sink
 */

/** @typedef {Record<string, (...parameters: number[]) => unknown>} Imports */

/**
 * @typedef {object} Transfers
 * @property {(handle: number, transfer: Transfer) => Transfer} add lets the program know a transfer by this handle
 * @property {(handle: number) => Transfer} get
 * @property {() => string[]} takeHead gives the lines that the program has passed
 * @property {() => void} releaseAll is for when the program has ended
 */

/** The ordinals of the runtime's `Failure`. */
export const Failure = { other: 0, refused: 1, unknown: 2, denied: 3, tls: 4, slow: 5, cut: 6, garbled: 7, lacking: 8 };

/** How many bytes of a body may wait for the other side, in each direction. */
const HTTP_WINDOW = 65536;

export const IS_WORKERD = "FixedLengthStream" in globalThis;

/** workerd decodes headers as UTF-8. A character that crossed as its low byte could pass for the end of a line. */
const DECODED_CHARACTER = IS_WORKERD ? /\P{ASCII}/gu : /[\u0100-\u{10ffff}]/gu;

/** One request and its response. Its owner feeds it the incoming message, and connects the outgoing body. */
export class Transfer {
  /** @type {string | undefined} */
  head;
  /** @type {Uint8Array[]} */
  chunks = [];
  unread = 0;
  hasEnded = false;
  unsent = 0;
  isFinished = false;
  isUnheard = false;
  failure = -1;
  message = "";
  /** @type {Sink | undefined} */
  sink;
  /** Wakes the threads that wait for the transfer. */
  wake() {}
  /** Is called when the program wants more of the incoming body. */
  resume() {}
  /** Is called when the program is done with the transfer, whether or not it is complete. */
  release() {}

  /** @param {unknown[]} lines */
  begin(lines) {
    const asBytes = (/** @type {string} */ character) => String.fromCharCode(...new TextEncoder().encode(character));
    this.head = lines.join("\n").replace(DECODED_CHARACTER, asBytes);
    this.wake();
  }

  /** @type {(chunk: Uint8Array) => boolean} Gives whether there is room for more. */
  push(chunk) {
    if (chunk.length) this.chunks.push(chunk);
    this.unread += chunk.length;
    this.wake();
    return this.unread < HTTP_WINDOW;
  }

  end() {
    this.hasEnded = true;
    this.wake();
  }

  /** @type {(failure: number, message: string) => void} Only the first failure counts. */
  fail(failure, message) {
    if (this.failure < 0) Object.assign(this, { failure, message });
    this.wake();
  }

  /** The other side takes no more of the outgoing body. It may yet complete its own message. */
  stopWriting() {
    this.isUnheard = true;
    this.wake();
  }

  /** @type {(bytes: Uint8Array) => number} What arrived before a failure is still read. */
  read(bytes) {
    const [chunk] = this.chunks;
    if (!chunk) {
      if (this.hasEnded || this.failure >= 0) return this.hasEnded ? -1 : -2;
      this.resume();
      return 0;
    }
    const count = Math.min(bytes.length, chunk.length);
    bytes.set(chunk.subarray(0, count));
    if (count < chunk.length) this.chunks[0] = chunk.subarray(count);
    else this.chunks.shift();
    this.unread -= count;
    return count;
  }

  /** @type {(bytes: Uint8Array<ArrayBuffer>) => number} */
  write(bytes) {
    if (this.failure >= 0 || this.isUnheard) return -2;
    if (this.unsent >= HTTP_WINDOW) return 0;
    const { length } = bytes;
    this.unsent += length;
    this.sink?.write(bytes.slice(), () => {
      if (this.unsent >= HTTP_WINDOW) this.wake();
      this.unsent -= length;
    });
    return length;
  }
}

/**
 * @param {Imports} cortado
 * @param {(address: number, length: number) => Uint8Array<ArrayBuffer>} bytesAt
 * @param {(handle: number) => void} markReady
 * @returns {Transfers}
 */
export function addTransfers(cortado, bytesAt, markReady) {
  /** @type {Map<number, Transfer>} */
  const open = new Map();
  const get = (/** @type {number} */ handle) => /** @type {Transfer} */ (open.get(handle));
  let text = "";
  // #region http_put_text
  cortado.http_put_text = (address, length) => {
    text += String.fromCharCode.apply(null, /** @type {Any} */ (bytesAt(address, length)));
  };
  // #endregion
  // #region http_get_text
  cortado.http_get_text = (handle, isMessage, offset, address, capacity) => {
    const piece = `${isMessage ? get(handle).message : get(handle).head}`.slice(offset, offset + capacity);
    const bytes = bytesAt(address, piece.length);
    for (let i = 0; i < piece.length; i++) bytes[i] = piece.charCodeAt(i);
    return piece.length;
  };
  // #endregion
  // #region http_has_head
  cortado.http_has_head = (handle) => get(handle).head !== undefined;
  // #endregion
  // #region http_failure
  cortado.http_failure = (handle) => get(handle).failure;
  // #endregion
  // #region http_read
  cortado.http_read = (handle, address, capacity) => get(handle).read(bytesAt(address, capacity));
  // #endregion
  // #region http_write
  cortado.http_write = (handle, address, length) => get(handle).write(bytesAt(address, length));
  // #endregion
  // #region http_finish
  cortado.http_finish = (handle) => {
    get(handle).isFinished = true;
    get(handle).sink?.end();
  };
  // #endregion
  // #region http_close
  cortado.http_close = (handle) => {
    const transfer = get(handle);
    open.delete(handle);
    transfer.wake = () => {};
    transfer.release();
  };
  // #endregion
  return {
    get,
    add(handle, transfer) {
      transfer.wake = () => markReady(handle);
      open.set(handle, transfer);
      return transfer;
    },
    releaseAll() {
      for (const transfer of open.values()) transfer.release();
      open.clear();
    },
    takeHead() {
      const lines = text.split("\n");
      text = "";
      return lines;
    },
  };
}
