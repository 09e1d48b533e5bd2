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

// An `import` of Node's modules would upset browsers and bundlers.
export const node = globalThis.process?.getBuiltinModule;
export const fs = node?.("fs");
