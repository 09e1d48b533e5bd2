// Gives CopiesFiles its input in memory, and prints the files that it leaves. Argument: the path of its loader.

import { pathToFileURL } from "node:url";

const { load } = await import(pathToFileURL(process.argv[2]).href);
const files = new Map([["/a/in", new TextEncoder().encode("given")]]);
const copier = await load({ files });
await copier.main(["a/in", "/a/out"]);
console.log([...files].map(([path, bytes]) => `${path}=${new TextDecoder().decode(bytes)}`).join(" "));
files.set("relative", new Uint8Array());
await copier.main([]).catch((/** @type {Error} */ error) => console.log(error.message));
