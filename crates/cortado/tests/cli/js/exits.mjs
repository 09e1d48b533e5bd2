// Calls Exits.java as a library. Argument: the path of its loader.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

/** @type {typeof import("../../../../js/loader/declarations.mjs")} */
const { load } = await import(pathToFileURL(process.argv[2]).href);
const printed = { stdout: "", stderr: "" };
const library = await load({
  stdout: (text) => (printed.stdout += text),
  stderr: (text) => (printed.stderr += text),
});

assert.equal(await library.main(["200"]), 200);
assert.equal(await library.main([]), 0);
assert.equal(printed.stderr, "");
assert.equal(await library.main(["é"]), 1);
assert.match(printed.stderr, /NumberFormatException: For input string: "é"/);
assert.equal(printed.stdout, "run 1\n".repeat(3));
await assert.rejects(library.main(["a\0b"]), TypeError);
console.log("done");
