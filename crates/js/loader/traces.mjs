// The imports through which the runtime's `LoaderBacktrace` gets stack traces.

/** @import { AnyFunction, TraceTable } from "./api.mjs" */

import { fs } from "./host.mjs";
import { captureStack, offsetsIn, spent } from "./stacks.mjs";
import { fieldsOf, framesOf, readTable } from "./trace-table.mjs";

/** No call has such a low offset, so each of these indices stands for a stack that is missing. */
const GAPS = ["it is one of very many; build with -g", "this engine gives none; build with -g"];

/** @type {number[]} The frames of the exception whose cause is reported next. */
let enclosing = [];

/** @type {(table: TraceTable, frames: number[], form: number) => string} The runtime knows the forms' numbers. */
const textOf = (table, frames, form) => {
  if (form === 0) {
    const row = table.nullFrames.indexOf(frames[0]);
    return row < 0 ? "" : table.texts[table.nullActions[row]] + table.texts[table.nullReasons[row]];
  }
  if (form === 1) return frames.flatMap((frame) => fieldsOf(table, frame)).join("\0");
  const [own, outer] = [frames, enclosing].map((all) => all.map((frame) => lineOf(table, frame)));
  enclosing = form === 2 ? frames : [];
  while (own.length && own.at(-1) === outer.pop()) own.pop();
  if (own.length < frames.length) own.push(`... ${frames.length - own.length} more`);
  return form === 2 ? "" : own.map((line) => `\n${"\t".repeat(form - 2)}${line}`).join("");
};

/** @type {(table: TraceTable, frame: number) => string} */
const lineOf = (table, frame) => {
  const [module, type, method, file, line] = fieldsOf(table, frame);
  const place = file && line ? `${file}:${line}` : file || "Unknown Source";
  return `at ${module}${module && "/"}${type}.${method}(${place})`;
};

/**
 * @param {Record<string, AnyFunction>} imports
 * @param {(address: number) => DataView} at
 * @param {WebAssembly.Module} module
 * @param {import("./declarations.mjs").LoadOptions} options
 */
export function addTraces(imports, at, module, options) {
  /** @type {(error: Error | undefined, address: number) => number} Writes the calls' offsets, and gives their number. */
  const putOffsets = (error, address) => {
    const offsets = error ? offsetsIn(error) : [0];
    const view = at(address);
    for (const [i, offset] of (offsets.length ? offsets : [1]).entries()) view.setInt32(4 * i, offset, true);
    return offsets.length || 1;
  };

  // #region keep_stack kept_stack
  /** @type {WeakMap<object, Error>} An engine formats a stack only when it is read, which most never are. */
  const stacks = new WeakMap();
  imports.keep_stack = (owner, kind) => {
    const error = captureStack(kind);
    if (error) stacks.set(owner, error);
  };
  imports.kept_stack = (owner, address) => putOffsets(stacks.get(owner), address);
  // #endregion
  // #region read_stack
  imports.read_stack = (kind, address) => putOffsets(captureStack(kind), address);
  // #endregion

  // #region trace_text trace_char
  /** @type {TraceTable | Error | undefined} */
  let table;
  let text = "";
  let hasWarned = false;
  const warn = options.stderr ?? ((line) => (fs ? fs.writeSync(2, line) : console.error(line)));

  /** @type {(keys: number[], form: number) => string} */
  const describe = (keys, form) => {
    if (GAPS[keys[0]]) throw Error(GAPS[keys[0]]);
    try {
      table ??= readTable(module, options.traces);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      table = Error(options.traces ? message : `${message}; pass the table as load({ traces })`);
    }
    if (table instanceof Error) throw table;
    return textOf(table, framesOf(table, keys), form);
  };

  imports.trace_text = (address, count, form) => {
    spent.length = 0;
    try {
      text = describe(
        Array.from({ length: count }, (_, i) => at(address).getInt32(4 * i, true)),
        form,
      );
    } catch (error) {
      text = "";
      const { message } = /** @type {Error} */ (error);
      // A `NullPointerException` need not have a message, so only missing frames are worth a word.
      if (form && !hasWarned) warn(`warning: an exception has no stack trace: ${message}\n`);
      hasWarned ||= !!form;
    }
    return text.length;
  };
  imports.trace_char = (index) => text.charCodeAt(index);
  // #endregion
}
