// Stands in for the system's resolver. It knows one name, whose addresses it gives out of order, and one of them twice.

import dns from "node:dns";

const found = ["::1", "127.0.0.1", "::1"].map((address) => ({ address }));

/** @type {(name: string, options: object, done: (error: unknown, found?: object[]) => void) => void} */
const lookup = (name, _, done) => {
  setImmediate(() => (name === "localhost." ? done(null, found) : done({ code: "ENOTFOUND" })));
};
Object.assign(dns, { lookup });
