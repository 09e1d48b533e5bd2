// A stand-in for the type checker. The compiler writes the real description.

/** @type {import("./api.mjs").Api} */
export const api = { main: true, types: [], functions: [], classes: [], imports: [] };
