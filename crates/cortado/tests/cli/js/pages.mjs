// Drives the to-do page, and runs `web/Platform.java` on it.
// Arguments: the browser's name and path, the built folder, and where to put the screenshot.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { withPage } from "./browsers.mjs";

/** @import { ServerResponse } from "node:http" */
/** @import { Page } from "puppeteer-core" */

const [browser, executablePath, root, screenshots] = process.argv.slice(2);

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".mjs": "text/javascript", ".wasm": "application/wasm" };

/** @type {(response: ServerResponse) => void} The checks answer the requests for suggestions themselves. */
let suggest = () => assert.fail("nobody has asked for suggestions");

const server = createServer(async (request, response) => {
  const name = basename(request.url ?? "") || "index.html";
  if (name === "suggestions.txt") return suggest(response);
  if (name === "echo") return response.end(`${request.method} ${request.headers["x-tag"]} ${await text(request)}`);
  const bytes = await readFile(join(root, name)).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");

/** @param {Page} page */
async function todo(page) {
  /** @type {(status: string) => Promise<unknown>} */
  const shows = (status) => page.waitForFunction((it) => document.querySelector("output")?.value === it, {}, status);
  const titles = () => page.$$eval("li span", (spans) => spans.map((span) => span.textContent));
  /** The colour of the ring just after its start, which is at the top. */
  const colour = () => page.$eval("canvas", (it) => `${it.getContext("2d")?.getImageData(100, 18, 1, 1).data}`);
  /** @type {() => Promise<ServerResponse>} */
  const askForSuggestions = () =>
    new Promise((resolve, reject) => {
      suggest = resolve;
      page.click("#suggest").catch(reject);
    });

  await shows("0 of 0 done");
  await page.type("form input", "Grind <b>beans</b>\n");
  await shows("0 of 1 done");
  assert.equal(await colour(), "232,221,208,255");

  // The page takes input while a click handler waits for the server.
  const response = await askForSuggestions();
  assert.ok(await page.$("#suggest:disabled"));
  await page.click("li input");
  await shows("1 of 1 done");
  assert.equal(await colour(), "160,90,44,255");
  response.end(await readFile(join(root, "suggestions.txt")));
  await shows("2 of 4 done");
  await page.click("li:nth-child(2) button");
  await shows("2 of 3 done");

  (await askForSuggestions()).writeHead(503).end();
  await shows("The server answered 503");
  const broken = await askForSuggestions();
  broken.writeHead(200, { "content-length": 100 }).write("[", () => broken.destroy());
  await shows("The server cannot be reached");

  await page.reload();
  await shows("2 of 3 done");
  assert.deepEqual(await titles(), ["Grind <b>beans</b>", "Buy beans from the café", "Warm the cups"]);
  await page.screenshot({ path: join(screenshots, `todo-${browser}.png`) });
}

/** @type {(page: Page, loader: string) => Promise<void>} */
async function platform(page, loader) {
  const report = await page.evaluate(async (loader) => (await (await import(loader)).load()).report(), loader);
  assert.deepEqual(report.split("\n"), [
    "nodes: element I, text, element B,",
    "another frame: true",
    "events: prevented true, key k, heard 1",
    "handlers: 1.5 error null",
    "fetch: POST t é, [1, 2, -1]",
    "lists: [2.0, 3.0], a=1;a=2;, [1, 2]",
    "dictionary: 5.0 open",
    "timers: fired",
    "error: SyntaxError",
  ]);
}

try {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await withPage(browser, executablePath, `http://127.0.0.1:${port}/`, async (page) => {
    await todo(page);
    for (const loader of ["/Platform.mjs", "/Linear.mjs"]) await platform(page, loader);
  });
  console.log("done");
} finally {
  server.close().closeAllConnections();
}
