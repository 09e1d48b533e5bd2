// The loader that `cortado build` writes beside a module. What is written has no comments or indentation, and it has
// a region only if the module imports one of the WASI functions that the region lists. A name in parentheses
// stands for a kind of module.

/** @import { ModuleSource } from "./declarations.mjs" */

// #region (source)
import { connect } from "./bridge.mjs";
import { addFiles } from "./files.mjs";
import { withHandles } from "./handles.mjs";
import { withThreads } from "./threads.mjs";

/** @type {import("./api.mjs").Api} The compiler writes the real one, and puts the bridge in this file. */
const api = { main: true, types: [], functions: [], classes: [], imports: [] };
// #endregion

/** What `System.exit` throws. The module catches only its own tag, so this unwinds all of it. */
class Exit extends Error {
  status = 0;
}

// An `import` of Node's modules would upset browsers and bundlers.
const node = globalThis.process?.getBuiltinModule;
const fs = node?.("fs");

/** @type {typeof import("./declarations.mjs").load} */
export async function load(options = {}) {
  const module = await compile(await (options.module ?? new URL("./program.wasm", import.meta.url)));
  /** @type {(js?: WebAssembly.ModuleImports, isOpen?: boolean) => Promise<import("./api.mjs").Instance>} */
  let start = (js) => instantiate(module, options, js);
  // #region (handles)
  start = withHandles.bind(null, module, start);
  // #endregion
  // #region (threads)
  start = withThreads.bind(null, start, (it) => it instanceof Exit);
  // #endregion
  // #region (bridge)
  return /** @type {import("./api.mjs").Any} */ (connect(api, options.imports, start, (it) => it instanceof Exit));
  // #endregion
  // #region (command)
  // biome-ignore lint/correctness/noUnreachable: a loader has only one of the two regions
  return { main: async (args = []) => (await start()).main(args) };
  // #endregion
}

/**
 * @param {ModuleSource} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) {
    const name = `${source}`;
    if (!fs || /^(https?|blob|data):/.test(name)) return compile(await fetch(name));
    return compile(fs.readFileSync(name.startsWith("file:") ? new URL(name) : name));
  }
  // Merely naming `Response` would make Node load its HTTP client.
  const response = /** @type {Response} */ (source);
  if (!response.headers) return WebAssembly.compile(/** @type {BufferSource} */ (source));
  if (!response.ok) throw Error(`cannot fetch ${response.url}: ${response.status}`);
  if (response.headers.get("content-type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return compile(await response.arrayBuffer());
}

// #region fd_write fd_read
/**
 * Reads or writes one of the process's files, and waits if that is a non-blocking pipe that is not ready.
 * @param {(fd: number, bytes: Uint8Array) => number} call
 * @param {number} fd
 * @param {Uint8Array} bytes
 * @returns {number} how many bytes were moved, or a negated WASI error number
 */
function transfer(call, fd, bytes) {
  for (;;) {
    try {
      return call(fd, bytes);
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      // Windows reports the end of a pipe as an error.
      if (code !== "EAGAIN") return code === "EOF" ? 0 : code === "EPIPE" ? -64 : -29;
      sleep(1);
    }
  }
}
// #endregion

// #region fd_write fd_read poll_oneoff
/** @param {number} milliseconds */
function sleep(milliseconds) {
  for (const end = performance.now() + milliseconds; performance.now() < end; ) {
    try {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, end - performance.now());
    } catch {
      // A page's main thread may not wait, so there the loop spins.
    }
  }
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
function output(fd, receive, log) {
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

/**
 * @param {WebAssembly.Module} module
 * @param {import("./declarations.mjs").LoadOptions} options
 * @param {WebAssembly.ModuleImports} js
 * @returns {Promise<import("./api.mjs").Instance>}
 */
async function instantiate(module, options, js = {}) {
  // Views are made afresh, because growing the memory detaches them. Addresses arrive as signed numbers.
  /** @type {(address: number) => DataView} */
  const at = (address) => new DataView(memory.buffer, address >>> 0);
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length >>> 0);

  // #region fd_write
  const outputs = [null, output(1, options.stdout, console.log), output(2, options.stderr, console.error)];
  // #endregion

  // #region fd_write fd_read (files)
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
  const variables = { ...globalThis.process?.env };
  // #endregion
  // #region (files)
  // The program takes this for its working directory. Node finds an absolute path on the current drive.
  const disk = options.files ? undefined : fs;
  variables.PWD = disk ? process.cwd().replace(/^\w:(.*)/, (_, rest) => rest.replaceAll("\\", "/")) : "/";
  // #endregion
  // #region environ_sizes_get environ_get
  const environ = Object.entries(variables).map((pair) => encode(pair.join("=")));
  // #endregion

  /** @type {Record<string, (...parameters: number[]) => number>} */
  const wasi = {
    // #region fd_write
    fd_write: (fd, vectors, count, result) => (outputs[fd] ? scatter(outputs[fd], vectors, count, result) : 8),
    // #endregion
    // #region fd_read
    fd_read: (fd, vectors, count, result) =>
      fd ? 8 : scatter((bytes) => (fs ? transfer(fs.readSync, 0, bytes) : 0), vectors, count, result),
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
      const nanoseconds = clock ? BigInt(Math.round(performance.now() * 1e6)) : BigInt(Date.now()) * 1000000n;
      at(result).setBigUint64(0, nanoseconds, true);
      return 0;
    },
    // #endregion
    // #region random_get
    random_get(address, length) {
      const bytes = bytesAt(address, length);
      // One call gives at most 64 KiB.
      for (let i = 0; i < bytes.length; i += 65536) crypto.getRandomValues(bytes.subarray(i, i + 65536));
      return 0;
    },
    // #endregion
    // #region poll_oneoff
    poll_oneoff(subscription, event, count, result) {
      // Only sleeping is supported: one subscription, to a clock (byte 8), with a relative time (byte 40).
      const fields = at(subscription);
      if (count !== 1 || fields.getUint8(8) || fields.getUint8(40)) return 58;
      sleep(Number(fields.getBigUint64(24, true)) / 1e6);
      bytesAt(event, 32).fill(0).set(bytesAt(subscription, 8));
      at(result).setUint32(0, 1, true);
      return 0;
    },
    // #endregion
    // #region proc_exit
    proc_exit(status) {
      throw Object.assign(new Exit(`exit status ${status}`), { status });
    },
    // #endregion
  };

  // #region (files)
  addFiles(wasi, { at, bytesAt, scatter }, disk, options.files);
  // #endregion

  const { exports } = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi, js });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  return {
    exports,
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

// #region (main)
// Run as a program, the file starts itself again in a worker, since only a worker can have a larger stack.
// Releases of Node that lack `import.meta.main` come here too, if only to learn that they are too old.
if (node && (import.meta.main ?? process.argv[1] === import.meta.filename)) {
  const { Worker, isMainThread } = node("worker_threads");
  const argv = process.argv.slice(2);
  if (isMainThread) {
    // Forwarding the worker's streams would make the process's pipes non-blocking. The program writes to them directly.
    new Worker(new URL(import.meta.url), { argv, stdout: true, stderr: true, resourceLimits: { stackSizeMb: 64 } })
      .on("error", (error) => {
        const hint = error.name === "CompileError" ? "\nThe module needs Node 24 or later." : "";
        console.error(`error: ${error.message}${hint}`);
      })
      .on("exit", (status) => process.exit(status));
  } else {
    // #endregion
    // #region (imports)
    // An import may use the console, and the worker's own leads nowhere.
    const [stdout, stderr] = [1, 2].map(
      (fd) => new (node("stream").Writable)({ write: (bytes, _, done) => done(void fs?.writeFileSync(fd, bytes)) }),
    );
    globalThis.console = new console.Console(stdout, stderr);
    // #endregion
    // #region (main)
    load()
      .then((library) => library.main(argv))
      .then((status) => process.exit(status));
  }
}
// #endregion
