// What WASI does not tell about the system.

import { fs, node } from "./host.mjs";

// #region environ_sizes_get environ_get (files)
/** @returns {NodeJS.ProcessEnv} a copy of those that the host lets a program see */
export function environmentVariables() {
  try {
    return { ...globalThis.process?.env };
  } catch {
    // Deno hides them without `--allow-env`.
    return {};
  }
}
// #endregion

// #region environ_sizes_get environ_get
/** @returns {Record<string, string>} the variables in which the runtime's `Environment` expects them */
export function systemSettings() {
  const isUnix = fs && process.platform !== "win32";
  try {
    // `Intl` takes tens of milliseconds to start, and gives some zones their older names.
    if (isUnix) return { "cortado.zone": fs.readlinkSync("/etc/localtime") };
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EINVAL") return {};
  }
  const { timeZone = "", locale } = Intl.DateTimeFormat().resolvedOptions();
  return { "cortado.zone": timeZone, "cortado.locale": isUnix ? "" : locale };
}
// #endregion

// #region heap_bytes
/** @type {(figure: number) => number} The engine's limit (0), size (1) or free bytes (2), or -1 if it does not tell. */
export function heapBytes(figure) {
  const v8 = node?.("v8").getHeapStatistics();
  // Among browsers, only Chromium has this.
  const { memory } = /** @type {import("./api.mjs").Any} */ (globalThis.performance);
  const [limit, total, used] = v8
    ? [v8.heap_size_limit, v8.total_heap_size, v8.used_heap_size]
    : [memory?.jsHeapSizeLimit, memory?.totalJSHeapSize, memory?.usedJSHeapSize];
  return limit ? [limit, total, Math.max(total - used, 0)][figure] : -1;
}
// #endregion
