// What all parts of the loader share.

/** What `System.exit` throws. The module catches only its own tag, so this unwinds all of it. */
export class Exit extends Error {
  status = 0;
}

// #region (bridge) (handles)
/** Carries a Java exception out through the frames of a module with a linear heap. */
export class Raised {
  /** @param {import("./api.mjs").OpenHandle | null} exception */
  constructor(exception) {
    this.exception = exception;
  }
}
// #endregion

/** Whether `process` is one of the system's. workerd imitates Node's modules, with no files or streams behind them. */
export const hasProcess = !!globalThis.process?.execPath;

// An `import` of Node's modules would upset browsers and bundlers.
export const node = /** @type {typeof process.getBuiltinModule} */ (hasProcess ? process.getBuiltinModule : undefined);
export const fs = node?.("fs");
