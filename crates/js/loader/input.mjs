// Standard input, which all instances share.

import { fs, node } from "./host.mjs";
import { transfer } from "./streams.mjs";

// #region fd_read
/** @type {Uint8Array | undefined} What a poll has read ahead. It is empty if that was the end of the input. */
let readAhead;
let consumed = 0;

/** @type {(bytes: Uint8Array) => number} Gives how many bytes were read, or a negated WASI error number. */
export function readInput(bytes) {
  const count = readAhead ? Math.min(bytes.length, readAhead.length) : fs ? transfer(fs.readSync, 0, bytes) : 0;
  if (readAhead) bytes.set(readAhead.subarray(0, count));
  readAhead = readAhead && count < readAhead.length ? readAhead.subarray(count) : undefined;
  consumed += count;
  return count;
}
// #endregion

// #region (input)
/** @type {{ size: number, setBlocking?: (isBlocking: boolean) => void } | undefined} */
let inputFile;

/** Node cannot poll a descriptor, but the handle of a pipe, socket or terminal can make its reads return at once. */
function describeInput() {
  const status = fs.fstatSync(0);
  const isTerminal = status.isCharacterDevice() && node("tty").isatty(0);
  if (!isTerminal && !status.isFIFO() && !status.isSocket()) return { size: status.size };
  /** @type {import("./api.mjs").Any} */
  const stream = isTerminal ? new (node("tty").ReadStream)(0) : new (node("net").Socket)({ fd: 0, readable: false });
  return { size: 0, setBlocking: stream._handle.setBlocking.bind(stream._handle) };
}

/** @returns {number | undefined} how many bytes are waiting, -1 if a read would block, or nothing if that is unknown */
export function waitingInput() {
  if (!fs) return 0;
  try {
    inputFile ??= describeInput();
    if (inputFile.setBlocking && process.platform === "win32") return;
    if (!readAhead) {
      const bytes = Buffer.allocUnsafe(65536);
      inputFile.setBlocking?.(false);
      readAhead = bytes.subarray(0, fs.readSync(0, bytes));
    }
    return readAhead.length && Math.max(readAhead.length, inputFile.size - consumed);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "EAGAIN") return -1;
  } finally {
    inputFile?.setBlocking?.(true);
  }
}
// #endregion
