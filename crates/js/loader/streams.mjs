// The standard streams.

import { fs } from "./host.mjs";

// #region fd_write fd_read
/**
 * Reads or writes one of the process's files, and waits if that is a non-blocking pipe that is not ready.
 * @param {(fd: number, bytes: Uint8Array) => number} call
 * @param {number} fd
 * @param {Uint8Array} bytes
 * @returns {number} how many bytes were moved, or a negated WASI error number
 */
export function transfer(call, fd, bytes) {
  for (;;) {
    try {
      return call(fd, bytes);
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      // Windows reports the end of a pipe as an error.
      if (code !== "EAGAIN") return code === "EOF" ? 0 : code === "EPIPE" ? -64 : -29;
      tryToBlock(1);
    }
  }
}
// #endregion

// #region fd_write fd_read poll_oneoff
/** @param {number} milliseconds */
function tryToBlock(milliseconds) {
  try {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  } catch {
    // A page's main thread may not wait, and nor may workerd.
  }
}
// #endregion

// #region poll_oneoff
/** @param {number} milliseconds */
export function sleep(milliseconds) {
  const end = performance.now() + milliseconds;
  tryToBlock(milliseconds);
  while (performance.now() < end);
}
// #endregion

// #region fd_write
/**
 * One of the program's output streams: a function that takes bytes, and is called without any at the end.
 * @param {number} fd
 * @param {((text: string) => void) | undefined} receive
 * @param {(line: string) => void} log
 * @returns {(bytes?: Uint8Array) => number} how many bytes were written, or a negated WASI error number
 */
export function output(fd, receive, log) {
  if (fs && !receive) return (bytes) => (bytes ? transfer(fs.writeSync, fd, bytes) : 0);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let pending = "";
  return (bytes) => {
    const text = decoder.decode(bytes, { stream: !!bytes });
    if (!receive) {
      // The console takes only whole lines.
      const lines = text.split("\n");
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? "";
      for (const line of lines) log(line);
      if (!bytes && pending) log(pending);
      if (!bytes) pending = "";
    } else if (text) receive(text);
    return bytes?.length ?? 0;
  };
}
// #endregion
