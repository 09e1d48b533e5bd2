// Visits `Routes.java` or `JsonService.java` on loopback, and describes the responses in terms that every host shares.
// Arguments, if this is the program: the name of the server, and its port.

import { createHash } from "node:crypto";
import { request } from "node:http";
import { Readable } from "node:stream";
import { gunzipSync } from "node:zlib";

/**
 * @typedef {object} Visit
 * @property {string} [method]
 * @property {Record<string, string>} [headers]
 * @property {string | Buffer | Iterable<string>} [body]
 * @property {number} [copies] how many are sent at once
 */

/** These describe the connection or the moment, or a host adds them of its own accord. */
const INCIDENTAL = /^(date|connection|keep-alive|transfer-encoding|content-length|vary)$/;

/** @type {(count: number, perChunk: number) => Iterable<string>} An array of items, each of which takes 500 bytes. */
function* items(count, perChunk) {
  let chunk = "";
  for (let id = 0; id < count; id++) {
    const item = JSON.stringify({ id, kind: ["BOOK", "TOOL"][id % 2], price: id % 8, name: "n".repeat(400) });
    chunk += (id ? "," : "[") + item.padEnd(499);
    if (id % perChunk > 0) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}]`;
}

/** @type {Record<string, () => [string, Visit?][]>} */
const VISITS = {
  Routes: () => [
    ["/late"],
    ["/describe/a%20b?c=%C3%A9", { headers: { "X-Token": "t" } }],
    ["/describe", { method: "PATCH", body: "é😀" }],
    ["/describe/longer/still"],
    ["/count"],
    ["/nowhere"],
    ["/unset"],
    ["/describe?a=|"],
    ...[200, 204, 304, 418].map((status) => /** @type {[string]} */ ([`/status/${status}`])),
    ["/head", { method: "HEAD" }],
    ["/chunks"],
    ["/large"],
    ["/digest", { method: "PUT", body: items(2000, 1) }],
    ["/echo", { method: "POST", body: Buffer.alloc(2_000_000, "echo") }],
    ["/echo", { method: "POST", body: "" }],
    ["/count", { method: "POST", body: "never read" }],
    ["/zipped", { headers: { "Accept-Encoding": "gzip" } }],
    ["/deferred"],
    ["/throws"],
    ["/silent"],
    ["/breaks"],
    ["/short"],
    ["/misuse"],
    ["/filtered"],
    ["/private"],
    ["/private", { headers: { Authorization: `Basic ${btoa("ada:wrong")}` } }],
    ["/private", { headers: { Authorization: `Basic ${btoa("ada:sesame")}` } }],
    ["/notes"],
    ["/count", { copies: 12 }],
    ["/deferred", { copies: 4 }],
    ["/count"],
  ],
  JsonService: () => [
    ["/items/7"],
    ["/items/seven"],
    ["/items?count=2"],
    ["/items", { method: "POST", body: '{"id":3,"name":"é😀","kind":"TOOL","price":10,"tags":["a"]}' }],
    ["/items", { method: "POST", body: '{"id":' }],
    ["/items", { method: "POST", body: "" }],
    ["/items", { method: "DELETE" }],
    ["/fail"],
    ["/sum", { method: "POST", body: items(100_000, 100) }],
    ["/items?count=20000"],
    ["/items/8"],
  ],
};

/** @type {(port: number, path: string, visit: Visit) => Promise<string>} */
async function describe(port, path, { method = "GET", headers, body }) {
  const signal = AbortSignal.timeout(120_000);
  const sent = request({ host: "127.0.0.1", port, path, method, headers, signal, agent: false });
  if (typeof body === "object" && !Buffer.isBuffer(body)) Readable.from(body).pipe(sent);
  else sent.end(body);
  /** @type {import("node:http").IncomingMessage | undefined} */
  const response = await new Promise((resolve) => sent.on("response", resolve).on("error", () => resolve(undefined)));
  const received = await response?.toArray().then(Buffer.concat, () => "cut off");
  signal.throwIfAborted();
  // Where a JVM drops the connection, a handler's host answers with an empty 500.
  if (!response || !received || (response.statusCode === 500 && !received.length)) return "failed";
  if (typeof received === "string") return `${response.statusCode} ${received}`;
  const shown = Object.entries(response.headers).filter(([name]) => !INCIDENTAL.test(name));
  if (method === "HEAD") shown.push(["content-length", response.headers["content-length"]]);
  const content = response.headers["content-encoding"] ? gunzipSync(received) : received;
  const text =
    content.length < 2000 ? content : `${content.length} ${createHash("sha1").update(content).digest("hex")}`;
  return `${response.statusCode} ${JSON.stringify(shown.sort())} ${text}`;
}

/** @type {(server: string, port: number) => Promise<string>} */
export async function transcript(server, port) {
  let text = "";
  for (const [path, visit = {}] of VISITS[server]()) {
    const copies = Array.from({ length: visit.copies ?? 1 }, () => describe(port, path, visit));
    for (const response of (await Promise.all(copies)).sort()) text += `${path}: ${response}\n`;
  }
  return text;
}

if (import.meta.main) process.stdout.write(await transcript(process.argv[2], +process.argv[3]));
