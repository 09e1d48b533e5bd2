// Reads the trace table beside a module. The back end's `traces/table.rs` describes it.

/** @import { Any, TraceTable } from "./api.mjs" */

import { fs } from "./host.mjs";

/** @type {(name: string) => string} Java waits for the answer, so it cannot come through a promise. */
const readText = (name) => {
  // Bundlers turn a small file into such a URL.
  const inline = name.match(/^data:.*?;base64,(.*)/);
  if (inline) return new TextDecoder().decode(Uint8Array.from(atob(inline[1]), (byte) => byte.charCodeAt(0)));
  if (fs && !/^(https?|blob):/.test(name))
    return fs.readFileSync(name.startsWith("file:") ? new URL(name) : name, "utf8");
  const request = new XMLHttpRequest();
  request.open("GET", name, false);
  request.send();
  if (request.status > 299) throw Error(`cannot fetch ${name}: ${request.status}`);
  return request.responseText;
};

/** @type {(module: WebAssembly.Module, source: Any) => TraceTable} It throws if it cannot, and says why. */
export const readTable = (module, source = new URL("./program.traces.json", import.meta.url)) => {
  const table = source.build ? { ...source } : JSON.parse(readText(`${source}`));
  const [build] = WebAssembly.Module.customSections(module, "traces");
  if (table.build !== new TextDecoder().decode(build)) throw Error("the .traces.json file is not this module's");
  for (const name in table) {
    if (name === "build" || name === "texts") continue;
    const column = Int32Array.from(table[name]);
    for (let i = 1; i < column.length; i++) column[i] += column[i - 1];
    table[name] = column;
  }
  return table;
};

/** @type {(table: TraceTable, key: number) => number | undefined} */
const frameAt = ({ keys, keyFrames }, key) => {
  let row = 0;
  for (let step = 1 << 30; step; step >>= 1) if (keys[row + step] <= key) row += step;
  return keys[row] === key ? keyFrames[row] : undefined;
};

/** @type {(table: TraceTable, keys: number[]) => number[]} The frames of these calls, the innermost first. */
export const framesOf = (table, keys) => {
  const frames = [];
  let unknown = 0;
  let isBelowThread = false;
  for (const key of keys) {
    // The table has only the saved frames that show. V8 may report a call by its anchor, four bytes before it.
    let frame = frameAt(table, key) ?? (key < 0 ? 0 : frameAt(table, key + 4));
    if (frame === undefined) unknown++;
    // The frame -1 enters a thread. The calls below it are another thread's, and the saved frames follow those.
    isBelowThread = key >= 0 && (isBelowThread || frame === -1);
    for (; frame && !isBelowThread; frame -= table.frameCallers[frame] || frame) {
      if (frames.length || !table.fillFrames.includes(frame)) frames.push(frame);
    }
  }
  // The few offsets that are still found in a rewritten module are found by chance.
  if (3 * unknown > keys.length) throw Error("a tool has changed the module; build with -g");
  return frames.slice(0, 1024);
};

/** @type {(table: TraceTable, frame: number) => (string | number)[]} Its module, class, method, file and line. */
export const fieldsOf = (table, frame) => {
  const method = table.frameMethods[frame];
  const type = table.methodClasses[method];
  const texts = [table.classModules[type], table.classNames[type], table.methodNames[method], table.classFiles[type]];
  return [...texts.map((index) => table.texts[index]), table.frameLines[frame]];
};
