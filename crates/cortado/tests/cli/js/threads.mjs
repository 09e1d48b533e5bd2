// Drives the page of `threads/Page.java` in headless Chromium. Arguments: the browser, and the built folder.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright-core";

const [executablePath, root] = process.argv.slice(2);

const html = `<button>Click</button><p id="clicks"></p><p id="naps"></p><p id="body"></p><p id="status"></p>
<script type="module">
  import { load } from "./Page.mjs";
  const page = await load();
  document.querySelector("button").onclick = () => page.click();
  document.getElementById("status").textContent = "status " + (await page.main());
</script>`;

/** @type {Record<string, [string, string | Buffer]>} */
const files = {
  "/": ["text/html", html],
  "/Page.mjs": ["text/javascript", readFileSync(join(root, "Page.mjs"))],
  "/Page.wasm": ["application/wasm", readFileSync(join(root, "Page.wasm"))],
};

/** @type {PromiseWithResolvers<import("node:http").ServerResponse>} */
const slow = Promise.withResolvers();
const server = createServer(({ url = "" }, response) => {
  if (url === "/slow") slow.resolve(response);
  else if (url in files) response.setHeader("content-type", files[url][0]).end(files[url][1]);
  else response.writeHead(404).end();
}).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  await page.goto(`http://127.0.0.1:${port}/`);

  // The server holds its answer back until the page has taken the clicks.
  const response = await Promise.race([slow.promise, failed.then(() => slow.promise)]);
  for (const clicks of ["1", "2", "3"]) {
    const before = await page.textContent("#naps");
    await page.waitForFunction((before) => document.getElementById("naps")?.textContent !== before, before);
    await page.click("button");
    assert.equal(await page.textContent("#clicks"), clicks);
  }
  assert.equal(await page.textContent("#body"), "");
  response.end("at last");
  await page.getByText("status 0").waitFor();
  console.log(await page.textContent("#body"));
} finally {
  await browser.close();
  server.close().closeAllConnections();
}
