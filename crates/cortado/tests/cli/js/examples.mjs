// Drives an example's page in headless Chromium.
// Arguments: the browser, the example's name, its built folder, and where to put screenshots.

import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

/** @import { Page } from "playwright-core" */

const [executablePath, example, root, screenshots] = process.argv.slice(2);

/** @param {Page} page */
async function markdown(page) {
  assert.equal(await page.locator("article h1").textContent(), "Java in the browser");
  const original = await page.inputValue("textarea");
  await page.fill("textarea", "*é😀* &copy; <script>\n\n- [a](b)");
  const html = '<p><em>é😀</em> © &lt;script&gt;</p>\n<ul>\n<li><a rel="nofollow" href="b">a</a></li>\n</ul>\n';
  assert.equal(await page.innerHTML("article"), html);
  await page.fill("textarea", original);
}

/** The same loader works in a worker. @param {Page} page */
async function markdownInWorker(page) {
  const code = `import { load } from "${page.url()}commonmark.mjs";
    const { Parser, HtmlRenderer } = await load();
    postMessage(HtmlRenderer.builder().build().render(Parser.builder().build().parse("# a")));`;
  assert.equal(await askWorker(page, code), "<h1>a</h1>\n");
}

/** @type {(page: Page, code: string) => Promise<unknown>} Runs a module in a worker, and gives its first message. */
function askWorker(page, code) {
  return page.evaluate((code) => {
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
    return new Promise((resolve) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => resolve(event.message);
    });
  }, code);
}

/** @param {Page} page */
async function canvas(page) {
  await page.getByText("24 balls").waitFor();
  // The picture changes from blank, and then again.
  for (let i = 0; i < 3; i++) {
    const before = await page.evaluate(() => document.querySelector("canvas")?.toDataURL());
    await page.waitForFunction((before) => document.querySelector("canvas")?.toDataURL() !== before, before);
  }
  await page.click("canvas");
  assert.equal(await page.textContent("output"), "25");
}

/** @param {Page} page */
async function shopping(page) {
  await page.getByText("Add milk").click();
  assert.deepEqual(await page.locator("ul > li").allTextContents(), ["milk 1", "café 😀 1", "milk 2"]);
  assert.equal(await page.evaluate("wasm.describe()"), "3 LI");
}

/** @param {Page} page */
async function compiler(page) {
  await page.getByText("Orders$Order.class").waitFor();
  await page.click("#format");
  await page.waitForFunction(() => document.querySelector("textarea")?.value.includes("\n    record Order("));
  const formatted = await page.inputValue("textarea");
  assert.ok(!formatted.includes("java.util.stream.Stream"), formatted);

  await page.fill("textarea", "import java.sql.Date; class A { int <b>;");
  await page.getByText("reached end of file while parsing").waitFor();
  await page.fill("textarea", "import java.sql.Date; class A {}");
  await page.getByText("package java.sql does not exist").waitFor();

  await page.fill("textarea", formatted.replace("int total", "String total").replace("List<Order>", "List"));
  await page.getByText("found raw type").click();
  const selected = await page.$eval("textarea", (it) => it.value.slice(it.selectionStart, it.selectionEnd));
  assert.equal(selected, "List");
  assert.match((await page.locator("li.error").allTextContents()).join(), /^Line \d+: error: incompatible types/);
}

/** @param {Page} page */
async function playground(page) {
  /** @type {(source: string, end: string) => Promise<string>} */
  const run = async (source, end) => {
    await page.fill("textarea", source);
    await page.click("#run");
    if (source.includes("for (;;);")) await page.getByText("spinning", { exact: true }).waitFor().then(stop);
    await page.locator("output").getByText(end).waitFor();
    return (await page.textContent("pre")) ?? "";
  };
  const stop = () => page.click("#stop");
  /** @type {(body: string) => string} */
  const program = (body) => `class A { public static void main(String[] args) throws Exception {\n${body} } }`;

  const threaded = `Thread other = new Thread(() -> System.out.printf("%05.1f<b>", Math.PI)); other.start(); other.join();
    System.exit(3);`;
  assert.equal(await run(program(threaded), "Exit status 3"), "003.1<b>");
  assert.match(await run(program("args[0].trim();"), "Exit status 1"), /OutOfBounds.*\n\tat A.main\(Main.java:2\)/);
  assert.match(await run(program("new java.net.Socket();"), "Exit status 1"), /--open 'java.net.Socket'/);
  await run(program('System.out.print("spinning"); for (;;);'), "Stopped");
  assert.match(await run(program("while (true) System.out.println(1);"), "Stopped"), /printed too much/);

  await page.reload();
  await page.click("#format");
  await page.click("#run");
  await page.getByText("Total: 700").waitFor();
}

const STACK = `java.lang.NullPointerException: Cannot invoke "String.length()" because "text" is null
    at A.lengthOf(A.java:1)
    at A.measure(A.java:2)`;

/** @param {Page} page */
async function faulty(page) {
  assert.equal(await page.getByText("NullPointerException").textContent(), STACK);
}

/** @param {Page} page */
async function faultyInWorker(page) {
  const code = `import { load } from "${page.url()}A.mjs";
    postMessage(await Promise.try((await load()).measure, null).catch((error) => error.stack));`;
  assert.equal(await askWorker(page, code), STACK);
}

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

/**
 * Serves a folder as it is, and runs checks on its page.
 * @param {string} name
 * @param {string} outDir
 * @param {((page: Page) => Promise<void>)[]} checks
 */
async function visit(name, outDir, ...checks) {
  const server = await preview({ root, logLevel: "error", build: { outDir }, preview: { host: "127.0.0.1", port: 0 } });
  const page = await browser.newPage({ viewport: { width: 900, height: 460 } });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => console.error(error));
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  for (const check of checks) await check(page);
  await page.screenshot({ path: join(screenshots, `${name}.png`) });
  await page.close();
  await server.close();
  console.log(name);
}

try {
  if (example === "canvas") await visit("canvas", ".", canvas);
  else if (example === "compiler") await visit("compiler", ".", compiler, playground);
  else if (example === "shopping") await visit("shopping", ".", shopping);
  else if (example === "faulty") {
    await visit("faulty", ".", faulty, faultyInWorker);
    await build({ root, logLevel: "warn" });
    await visit("faulty-vite", "dist", faulty);
  } else {
    await visit("markdown", ".", markdown, markdownInWorker);
    await build({ root, logLevel: "warn" });
    await visit("markdown-vite", "dist", markdown);
  }
} finally {
  await browser.close();
}
