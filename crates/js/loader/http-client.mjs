// Sends the program's requests: with Node's own client, which changes nothing in a message, or else with `fetch`.

/** @import { Any } from "./api.mjs" */
/** @import { Imports, Transfers } from "./http.mjs" */

import { fs, node } from "./host.mjs";
import { Failure, IS_WORKERD, Transfer } from "./http.mjs";
import { readNodeBody, readWebBody, WebBody, webHeaders } from "./http-bodies.mjs";

/**
 * @typedef {object} Outgoing
 * @property {string} method
 * @property {string} origin
 * @property {string} target
 * @property {number} length of the body: -1 if it is unknown, and -2 if there is none
 * @property {number} connectTime in milliseconds, or 0 for no limit
 * @property {boolean} allowsRedirects
 * @property {string[]} fields
 */

/** @type {[number, RegExp][]} Each host has its own codes and words for these. */
const FAILURE_SIGNS = [
  [Failure.refused, /CONNREFUSED|Connection.?refused|[TH]UNREACH|ETUNREACH|ADDRNOTAVAIL/i],
  [Failure.unknown, /ENOTFOUND|EAI_|dns.error|DNS.lookup/i],
  [Failure.denied, /NotCapable|ERR_ACCESS_DENIED/],
  [Failure.slow, /ETIMEDOUT|CONNECT_TIMEOUT/],
  [Failure.tls, /EPROTO|SSL|TLS|CERT|SIGNATURE|certificate/],
  [Failure.garbled, /HPE_|HTTPParserError|Malformed_HTTP|invalid.HTTP/i],
  [Failure.cut, /CONNRESET|EPIPE|UND_ERR_SOCKET|connection.(closed|reset)/i],
];

const SWITCHED = "the server has switched protocols";

/** The methods for which Node expects no body. */
const WITHOUT_BODY = /^(GET|HEAD|DELETE|OPTIONS|TRACE)$/;

/** A body of a known length up to this is gathered first, since not every host can stream one. */
const GATHERED_UPLOAD = 1 << 20;

/** @type {(transfer: Transfer, error: Any) => void} */
function failRequest(transfer, error) {
  const causes = [error, error?.cause, error?.cause?.cause].filter(Boolean);
  const text = causes.map(({ name, code, message }) => `${name} ${code} ${message}`).join();
  // A URL in a message could hold any of the words.
  const found = FAILURE_SIGNS.find(([, sign]) => sign.test(text.replace(/https?:\S+/g, "")));
  transfer.fail(found?.[0] ?? Failure.other, `${causes.at(-1)?.message || error}`);
}

/** @type {(transfer: Transfer, outgoing: Outgoing) => void} */
function sendWithNode(transfer, { method, origin, target, length, connectTime, fields }) {
  const [scheme, authority] = origin.split("://");
  const has = (/** @type {string} */ name) => fields.some((part, i) => i % 2 === 0 && part.toLowerCase() === name);
  const headers = [...(has("host") ? [] : ["Host", authority]), ...fields];
  if (length === -1) headers.push("Transfer-Encoding", "chunked");
  // Node would send an empty body in chunks, which some servers refuse.
  else if (!has("content-length") && !WITHOUT_BODY.test(method)) headers.push("Content-Length", "0");
  const client = /** @type {typeof import("node:http")} */ (node(scheme));
  const request = client.request(origin, { method, path: target, headers, maxHeaderSize: 384 * 1024 });
  /** @type {import("node:http").IncomingMessage | undefined} */
  let received;
  request.on("error", (error) => {
    if (!received) failRequest(transfer, error);
    // Node takes a reset for the end of a body that has no length.
    else if (!received.complete) transfer.end = () => transfer.fail(Failure.cut, "Connection reset");
  });
  request.on("close", () => {
    // Only a 101 ends a request with neither a response nor an error.
    if (!received) transfer.fail(Failure.garbled, SWITCHED);
    transfer.stopWriting();
  });
  request.on("response", (response) => {
    received = response;
    const { httpVersion, statusCode, statusMessage } = response;
    const statusLine = `HTTP/${httpVersion} ${statusCode} ${statusMessage}`.trim();
    transfer.begin([statusCode, statusLine, "", ...response.rawHeaders]);
    readNodeBody(transfer, response);
  });
  request.on("socket", (socket) => {
    // The scheduler keeps the process alive for as long as the program needs it.
    socket.unref();
    if (!connectTime || !socket.connecting) return;
    const giveUp = () => socket.connecting && request.destroy(Error("ETIMEDOUT"));
    setTimeout(giveUp, Math.min(connectTime, 2 ** 31 - 1)).unref();
  });
  transfer.sink = request;
  transfer.release = () => {
    // A complete exchange leaves its connection in the pool.
    if (received?.complete && request.writableEnded) received.resume();
    else request.destroy();
  };
  if (length === -2) request.end();
  else request.flushHeaders();
}

/** @type {(transfer: Transfer, outgoing: Outgoing, send: typeof fetch) => void} */
function sendWithFetch(transfer, { method, origin, target, length, allowsRedirects, fields }, send) {
  const headers = webHeaders(fields);
  if ((headers.get("host") ?? new URL(origin).host).toLowerCase() !== new URL(origin).host) {
    return transfer.fail(Failure.lacking, "a Host header that differs from the URL through fetch");
  }
  // A browser drops some headers in silence, hides redirects, and streams no upload over HTTP/1.
  const isBrowser = !new Request(origin, { headers: { cookie: "a" } }).headers.has("cookie");
  if (isBrowser) {
    for (const name of ["content-length", "accept-encoding"]) headers.delete(name);
    if (/^Java[-/]/.test(headers.get("user-agent") ?? "")) headers.delete("user-agent");
    const kept = new Request(origin, { headers }).headers;
    const lost = [...headers.keys()].find((name) => !kept.has(name));
    if (lost) return transfer.fail(Failure.lacking, `the header ${lost} in a browser`);
  } else if (!headers.has("accept-encoding")) headers.set("accept-encoding", "identity");
  if (/^(TRAC[EK])$/i.test(method) || (length > -2 && /^(GET|HEAD)$/i.test(method))) {
    return transfer.fail(Failure.lacking, `${method}${length > -2 ? " with a body" : ""} through fetch`);
  }

  const controller = new AbortController();
  /** @type {(body?: BodyInit) => Promise<void>} */
  const start = async (body) => {
    const redirect = isBrowser && allowsRedirects ? "follow" : "manual";
    // The last two ask Bun and workerd to leave a compressed body as it is.
    const init = { method, headers, body, redirect, duplex: "half", decompress: false, encodeResponseBody: "manual" };
    try {
      receive(
        transfer,
        method,
        await send(origin + target, /** @type {Any} */ ({ ...init, signal: controller.signal })),
      );
    } catch (error) {
      failRequest(transfer, error);
    }
  };
  transfer.release = () => (transfer.hasEnded && (length === -2 || transfer.isFinished)) || controller.abort();
  if (length === -2) return void start();
  const body = new WebBody(transfer, length, start, isBrowser ? Infinity : GATHERED_UPLOAD);
  transfer.sink = body;
  if (length < 0 && !isBrowser) body.stream();
}

/** @type {(transfer: Transfer, method: string, response: Response) => void} */
function receive(transfer, method, response) {
  const { status, statusText, type } = response;
  if (type === "opaqueredirect") return transfer.fail(Failure.lacking, "seeing a redirect in a browser; follow it");
  if (status === 101) return transfer.fail(Failure.garbled, SWITCHED);
  const headers = new Headers(response.headers);
  // The head must describe the bytes that the program gets.
  const decodes = !("Bun" in globalThis || IS_WORKERD) && method !== "HEAD";
  const decoded = "Deno" in globalThis ? /^(gzip|br)$/ : /^(,?\s*(x-gzip|gzip|deflate|br|zstd))+$/i;
  if (decodes && decoded.test(headers.get("content-encoding") ?? "")) {
    for (const name of ["content-encoding", "content-length"]) headers.delete(name);
  }
  // Another origin's response shows its length, and hides whether that is a compressed one.
  if (decodes && type === "cors") headers.delete("content-length");
  const statusLine = statusText && `HTTP/1.1 ${status} ${statusText}`;
  transfer.begin([status, statusLine, response.redirected ? response.url : "", ...[...headers].flat()]);
  readWebBody(transfer, response.body);
}

/**
 * @param {Imports} cortado
 * @param {Transfers} transfers
 * @param {Any} given the user's
 */
export function addHttpClient(cortado, transfers, given) {
  const usesNode = !given && fs && !("Deno" in globalThis || "Bun" in globalThis);
  // #region http_send
  cortado.http_send = (handle) => {
    const [method, origin, target, length, connectTime, redirects, ...fields] = transfers.takeHead();
    const allowsRedirects = redirects === "true";
    const outgoing = { method, origin, target, length: +length, connectTime: +connectTime, allowsRedirects, fields };
    const transfer = transfers.add(handle, new Transfer());
    try {
      if (usesNode) sendWithNode(transfer, outgoing);
      else if (given || "fetch" in globalThis) sendWithFetch(transfer, outgoing, given ?? fetch);
      else transfer.fail(Failure.lacking, "HTTP on a host without fetch");
    } catch (error) {
      transfer.fail(Failure.other, /** @type {Error} */ (error).message);
    }
  };
  // #endregion
}
