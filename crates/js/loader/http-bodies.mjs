// Connects the bodies of a transfer to Node's streams, and to those of the web.

/** @import { Any } from "./api.mjs" */
/** @import { Transfer } from "./http.mjs" */

import { Failure } from "./http.mjs";

/** @type {(transfer: Transfer, message: import("node:http").IncomingMessage) => void} */
export function readNodeBody(transfer, message) {
  transfer.resume = () => void message.resume();
  message.on("data", (chunk) => transfer.push(chunk) || message.pause());
  message.on("end", () => transfer.end());
  message.on("error", () => {
    // A paused stream still holds what arrived before the failure.
    for (const chunk of /** @type {Any} */ (message).readableBuffer ?? []) if (chunk) transfer.push(chunk);
    transfer.fail(Failure.cut, "Connection reset");
  });
}

/** @type {(transfer: Transfer, body: ReadableStream<Uint8Array> | null | undefined) => Promise<void>} */
export async function readWebBody(transfer, body) {
  try {
    const reader = body?.getReader();
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      if (!transfer.push(part.value)) await new Promise((resolve) => Object.assign(transfer, { resume: resolve }));
    }
    transfer.end();
  } catch {
    transfer.fail(Failure.cut, "Connection reset");
  }
}

/** @type {(fields: string[]) => Headers} Each name is followed by its value. */
export function webHeaders(fields) {
  const headers = new Headers();
  for (let i = 0; i < fields.length; i += 2) {
    // The host frames the message itself.
    if (!/^(connection|transfer-encoding)$/i.test(fields[i])) headers.append(fields[i], fields[i + 1]);
  }
  return headers;
}

/** The sink of an outgoing body. It gathers the bytes until the body ends, unless it is told to stream them. */
export class WebBody {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  chunks = [];
  /** @type {WritableStreamDefaultWriter | undefined} */
  writer;
  isStarted = false;
  size = 0;

  /**
   * @param {Transfer} transfer
   * @param {number} length negative if it is unknown
   * @param {(body: BodyInit) => void} start
   * @param {number} limit the most bytes to gather
   */
  constructor(transfer, length, start, limit) {
    this.transfer = transfer;
    this.length = length;
    this.start = start;
    this.limit = limit;
  }

  stream() {
    if (this.isStarted) return;
    this.isStarted = true;
    // workerd takes the length from the stream, and not from the header.
    const Fixed = this.length >= 0 && /** @type {Any} */ (globalThis).FixedLengthStream;
    const { readable, writable } = Fixed ? new Fixed(this.length) : new TransformStream();
    this.writer = writable.getWriter();
    for (const chunk of this.chunks.splice(0)) this.write(chunk, () => {});
    this.start(readable);
  }

  /** @type {(bytes: Uint8Array<ArrayBuffer>, done: () => void) => void} */
  write(bytes, done) {
    if (this.writer) return void this.writer.write(bytes).then(done, () => this.transfer.stopWriting());
    this.chunks.push(bytes);
    this.size += bytes.length;
    done();
    if (this.size > this.limit) this.stream();
  }

  end() {
    if (this.writer) return void this.writer.close().catch(() => {});
    this.isStarted = true;
    const whole = new Uint8Array(this.size);
    let offset = 0;
    for (const chunk of this.chunks.splice(0)) {
      whole.set(chunk, offset);
      offset += chunk.length;
    }
    this.start(whole);
  }

  /** Cuts the body off, after what has been written. */
  abort() {
    const cut = () => this.writer?.abort(Error("the Java program did not finish the body")).catch(() => {});
    this.writer?.write(new Uint8Array()).then(cut, cut);
  }
}
