// Makes an instance of a module, with WASI's functions. Those on files are in `files.mjs`.

import { addEvents } from "./events.mjs";
import { addFiles } from "./files.mjs";
import { Exit, fs } from "./host.mjs";
import { addTransfers } from "./http.mjs";
import { addHttpClient } from "./http-client.mjs";
import { addHttpServer } from "./http-server.mjs";
import { readInput, waitingInput } from "./input.mjs";
import { addSockets } from "./sockets.mjs";
import { output, sleep } from "./streams.mjs";
import { environmentVariables, heapBytes, systemSettings } from "./system.mjs";
import { addTraces } from "./traces.mjs";

/**
 * @param {WebAssembly.Module} module
 * @param {import("./declarations.mjs").LoadOptions} options
 * @param {WebAssembly.ModuleImports} js
 * @returns {Promise<import("./api.mjs").Instance>}
 */
export async function instantiate(module, options, js = {}) {
  // Views are made afresh, because growing the memory detaches them. Addresses arrive as signed numbers.
  /** @type {(address: number) => DataView} */
  const at = (address) => new DataView(memory.buffer, address >>> 0);
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length >>> 0);

  // #region fd_write
  const outputs = [null, output(1, options.stdout, console.log), output(2, options.stderr, console.error)];
  // #endregion

  // #region fd_write fd_read
  /**
   * Moves bytes through the vectors in turn, and stops at the first that is not done whole.
   * @type {(move: (bytes: Uint8Array) => number, vectors: number, count: number, result: number) => number}
   */
  const scatter = (move, vectors, count, result) => {
    let total = 0;
    for (let i = 0; i < count; i++) {
      const vector = at(vectors + 8 * i);
      const bytes = bytesAt(vector.getUint32(0, true), vector.getUint32(4, true));
      const moved = move(bytes);
      if (moved < 0 && !total) return -moved;
      total += Math.max(moved, 0);
      if (moved < bytes.length) break;
    }
    at(result).setUint32(0, total, true);
    return 0;
  };
  // #endregion

  // #region args_sizes_get args_get environ_sizes_get environ_get
  /** @type {(text: string) => Uint8Array} */
  const encode = (text) => new TextEncoder().encode(`${text}\0`);
  /** @type {(strings: Uint8Array[]) => (count: number, size: number) => number} */
  const measure = (strings) => (count, size) => {
    const total = strings.reduce((sum, string) => sum + string.length, 0);
    at(count).setUint32(0, strings.length, true);
    at(size).setUint32(0, total, true);
    return 0;
  };
  /** @type {(strings: Uint8Array[]) => (pointers: number, buffer: number) => number} */
  const copy = (strings) => (pointers, buffer) => {
    for (const [i, string] of strings.entries()) {
      at(pointers).setUint32(4 * i, buffer, true);
      bytesAt(buffer, string.length).set(string);
      buffer += string.length;
    }
    return 0;
  };
  // #endregion
  // #region args_sizes_get args_get
  // In WASI, as in C, the program's name comes first.
  const argv = [encode("java")];
  // #endregion
  // #region environ_sizes_get environ_get (files)
  const variables = environmentVariables();
  const disk = options.files ? undefined : fs;
  /** @type {(path: string) => string} Node finds an absolute path on the current drive. */
  const guestName = (path) => path.replace(/^\w:(.*)/, (_, rest) => rest.replaceAll("\\", "/"));
  // The program takes this for its working directory.
  variables.PWD = disk ? guestName(process.cwd()) : "/";
  // #endregion
  // #region environ_sizes_get environ_get
  // The runtime's `Environment` explains these.
  if (disk) variables["cortado.folder"] = guestName(import.meta.dirname ?? "");
  else if (!options.files) variables["cortado.volatile"] = "true";
  if (fs) variables["cortado.pid"] = `${process.pid}`;
  const environ = Object.entries({ ...variables, ...systemSettings() }).map((pair) => encode(pair.join("=")));
  // #endregion

  // #region clock_time_get
  let origin = performance.timeOrigin;
  /** `Date.now` follows the system's clock, but has whole milliseconds. The monotonic clock adds the fraction. */
  const epochMicroseconds = () => {
    const [elapsed, wall] = [performance.now(), Date.now()];
    const time = Math.min(Math.max(origin + elapsed, wall), wall + 0.999);
    if (time !== origin + elapsed) origin = time - elapsed;
    return BigInt(Math.floor(time * 1e3));
  };
  // #endregion

  /** @type {Record<string, (...parameters: number[]) => number>} */
  const wasi = {
    // #region fd_write
    fd_write: (fd, vectors, count, result) => (outputs[fd] ? scatter(outputs[fd], vectors, count, result) : 8),
    // #endregion
    // #region fd_read
    fd_read: (fd, vectors, count, result) => (fd ? 8 : scatter(readInput, vectors, count, result)),
    // #endregion
    // #region args_sizes_get
    args_sizes_get: measure(argv),
    // #endregion
    // #region args_get
    args_get: copy(argv),
    // #endregion
    // #region environ_sizes_get
    environ_sizes_get: measure(environ),
    // #endregion
    // #region environ_get
    environ_get: copy(environ),
    // #endregion
    // #region clock_time_get
    clock_time_get(clock, _precision, result) {
      // Clock 0 is the time of day. The others count from an arbitrary start.
      const nanoseconds = clock ? BigInt(Math.round(performance.now() * 1e6)) : epochMicroseconds() * 1000n;
      at(result).setBigUint64(0, nanoseconds, true);
      return 0;
    },
    // #endregion
    // #region random_get
    random_get(address, length) {
      if (!globalThis.crypto) return 58;
      const bytes = bytesAt(address, length);
      // One call gives at most 64 KiB.
      for (let i = 0; i < bytes.length; i += 65536) crypto.getRandomValues(bytes.subarray(i, i + 65536));
      return 0;
    },
    // #endregion
    // #region poll_oneoff
    // The last subscription must be to a clock (byte 8), with a relative time (byte 40).
    poll_oneoff(subscriptions, event, count, result) {
      const clock = subscriptions + 48 * (count - 1);
      if (at(clock).getUint8(8) || at(clock).getUint8(40)) return 58;
      at(result).setUint32(0, 1, true);
      bytesAt(event, 32).fill(0);
      // #endregion
      // #region (input)
      // One to reading descriptor 0 may come first. Input that arrives during the wait is left for the next call.
      if (count === 2 && at(subscriptions).getUint8(8) === 1 && !at(subscriptions).getUint32(16)) {
        const waiting = waitingInput();
        if (waiting === undefined) return 58;
        if (waiting >= 0) {
          bytesAt(event, 8).set(bytesAt(subscriptions, 8));
          at(event).setUint8(10, 1);
          at(event).setBigUint64(16, BigInt(waiting), true);
          return 0;
        }
        count--;
      }
      // #endregion
      // #region poll_oneoff
      if (count !== 1) return 58;
      sleep(Number(at(clock).getBigUint64(24, true)) / 1e6);
      bytesAt(event, 8).set(bytesAt(clock, 8));
      return 0;
    },
    // #endregion
    // #region proc_exit
    proc_exit(status) {
      throw Object.assign(new Exit(`exit status ${status}`), { status });
    },
    // #endregion
  };

  const cortado = {
    // #region heap_bytes
    heap_bytes: heapBytes,
    // #endregion
    // #region abandon_instance
    /** @type {(address: number, length: number) => never} */
    abandon_instance(address, length) {
      for (const write of outputs) write?.();
      const units = new Uint16Array(bytesAt(address, length).slice().buffer);
      const message = units.reduce((text, unit) => text + String.fromCharCode(unit), "");
      const error = Object.assign(new Exit(message), { status: 1 });
      /** @type {import("./api.mjs").Any} */ (js["fail#"])?.(error);
      throw error;
    },
    // #endregion
  };

  // #region (files)
  const closeFiles = addFiles(wasi, { at, bytesAt }, disk, options.files);
  // #endregion

  // #region (events)
  const markReady = addEvents(cortado, js);
  // #endregion

  // #region (sockets)
  js["closeSockets#"] = addSockets(cortado, { at, bytesAt }, markReady);
  // #endregion

  // #region (http)
  const transfers = addTransfers(cortado, bytesAt, markReady);
  js["closeHttp#"] = transfers.releaseAll;
  // #endregion
  // #region (http-client)
  addHttpClient(cortado, transfers, options.fetch);
  // #endregion
  // #region (http-server)
  addHttpServer(cortado, transfers, js, /** @type {import("./api.mjs").Any} */ (options)["handler#"]);
  // #endregion

  // #region (traces)
  addTraces(cortado, at, module, options);
  // #endregion

  const { exports } = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi, cortado, js });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  return {
    exports,
    // #region (files)
    closeFiles,
    // #endregion
    // #region (threads)
    flush() {
      for (const write of outputs) write?.();
    },
    // #endregion
    main(args) {
      // #region args_sizes_get args_get
      if (args.some((arg) => arg.includes("\0"))) throw TypeError("an argument holds a NUL character");
      argv.length = 1;
      for (const arg of args) argv.push(encode(arg));
      // #endregion
      try {
        const start = /** @type {() => void} */ (exports._start);
        start();
        return 0;
      } catch (error) {
        if (error instanceof Exit) return error.status;
        throw error;
      } finally {
        // #region fd_write
        for (const write of outputs) write?.();
        // #endregion
      }
    },
  };
}
