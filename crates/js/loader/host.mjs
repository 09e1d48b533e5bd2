// What all parts of the loader share.

/** What `System.exit` throws. The module catches only its own tag, so this unwinds all of it. */
export class Exit extends Error {
  status = 0;
}

// An `import` of Node's modules would upset browsers and bundlers.
export const node = globalThis.process?.getBuiltinModule;
export const fs = node?.("fs");
