// Gives the program's servers their requests: from a port that Node listens on, or from the `fetch` handler.

/** @import { Any } from "./api.mjs" */
/** @import { Imports, Transfers } from "./http.mjs" */

import { fs, node } from "./host.mjs";
import { Failure, Transfer } from "./http.mjs";
import { readNodeBody } from "./http-bodies.mjs";

/** @typedef {{ requests: Set<Incoming>, attach(listener: HttpListener, schedule: () => void): void }} Handler */

/** A request for the program. `respond` takes the head of the response, and connects its body. */
export class Incoming extends Transfer {
  /** @type {(status: number, reason: string, length: number, fields: string[]) => void} */
  respond() {}
}

/** The requests that a server has yet to accept. Its head is its address. */
export class HttpListener extends Transfer {
  /** @type {Incoming[]} */
  waiting = [];

  /** @param {Incoming} request */
  offer(request) {
    this.waiting.push(request);
    this.wake();
  }
}

/** @type {Record<string, string>} As a JVM words them. */
const BIND_FAILURES = {
  EADDRINUSE: "Address already in use",
  EADDRNOTAVAIL: "Cannot assign requested address",
  EACCES: "Permission denied",
};

/** As in the JDK's server, an exchange may take any time, and an idle connection is closed. */
const SERVER_LIMITS = {
  requestTimeout: 0,
  headersTimeout: 30_000,
  keepAliveTimeout: 30_000,
  maxHeaderSize: 380 * 1024,
  requireHostHeader: false,
};

/** @type {(listener: HttpListener, host: string, port: number, backlog: number) => void} */
function listenWithNode(listener, host, port, backlog) {
  const server = node("http").createServer(SERVER_LIMITS, (request, response) => {
    listener.offer(fromNode(request, response));
  });
  // A client that has shut down its output still gets its response.
  Object.assign(server, { httpAllowHalfOpen: true });
  /** @type {Set<import("node:net").Socket>} */
  const sockets = new Set();
  // The scheduler keeps the process alive for as long as the program needs it.
  server.on("connection", (socket) => sockets.add(socket.unref().on("close", () => sockets.delete(socket))));
  server.on("error", (/** @type {Any} */ { code, message }) =>
    listener.fail(Failure.other, BIND_FAILURES[code] ?? message),
  );
  server.unref().listen({ host: host || undefined, port, backlog: backlog > 0 ? backlog : undefined }, () => {
    const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
    listener.begin([bound.address, bound.port]);
  });
  listener.sink = { write() {}, end: () => server.close() };
  listener.release = () => {
    server.close();
    for (const socket of sockets) socket.destroySoon();
  };
}

/** @type {(request: import("node:http").IncomingMessage, response: import("node:http").ServerResponse) => Incoming} */
function fromNode(request, response) {
  const incoming = new Incoming();
  const { socket } = request;
  const addresses = [socket.remoteAddress, socket.remotePort, socket.localAddress, socket.localPort];
  incoming.begin([request.method, request.url, `HTTP/${request.httpVersion}`, ...addresses, ...request.rawHeaders]);
  // Node discards a body that has no reader by the time that the response is complete.
  if (request.headers["content-length"] || request.headers["transfer-encoding"]) readNodeBody(incoming, request);
  else incoming.end();
  const cut = () => incoming.fail(Failure.cut, "Broken pipe");
  response.on("close", () => {
    if (!incoming.isFinished) return cut();
    if (request.complete) return;
    // Once it has been answered, Node no longer tells a request that its client has left.
    if (socket.destroyed) return cut();
    const leave = () => request.complete || cut();
    socket.once("close", leave);
    request.once("end", () => socket.off("close", leave));
  });
  incoming.respond = (status, reason, _, fields) => {
    // The JDK's server adds no header of its own, and sends no chunks to an old client.
    response.sendDate = false;
    const isOld = request.httpVersion === "1.0";
    if (!isOld) response.removeHeader("connection");
    const kept = fields.filter((_, i) => !isOld || fields[i & ~1] !== "Transfer-encoding");
    response.writeHead(status, reason, kept);
    incoming.sink = response;
    // A response that is completed in this turn goes out in one piece.
    queueMicrotask(() => incoming.isFinished || response.flushHeaders());
  };
  incoming.release = () => {
    if (incoming.isFinished) return void request.removeAllListeners("data").resume();
    if (incoming.sink) response.flushHeaders();
    socket.destroySoon();
  };
  return incoming;
}

/**
 * @param {Imports} cortado
 * @param {Transfers} transfers
 * @param {Any} js
 * @param {Handler | undefined} handler if one runs the program
 */
export function addHttpServer(cortado, transfers, js, handler) {
  const schedule = js["schedule#"];
  // A handler that has no request must not keep its host from exiting.
  if (handler)
    js["schedule#"] = (/** @type {number} */ delay, isNeeded = 0) => schedule(delay, handler.requests.size && isNeeded);
  // #region http_listen
  cortado.http_listen = (handle) => {
    const [host, port, backlog] = transfers.takeHead();
    const listener = new HttpListener();
    transfers.add(handle, listener);
    try {
      if (handler) handler.attach(listener, () => js["schedule#"](0, 1));
      else if (fs) listenWithNode(listener, host, +port, +backlog);
      else throw Error("this host has no ports; pass requests to the fetch of the loader's default export");
    } catch (error) {
      listener.fail(Failure.other, /** @type {Error} */ (error).message);
    }
  };
  // #endregion
  // #region http_accept
  cortado.http_accept = (listener, handle) => {
    const request = /** @type {HttpListener} */ (transfers.get(listener)).waiting.shift();
    return !!request && !!transfers.add(handle, request);
  };
  // #endregion
  // #region http_respond
  cortado.http_respond = (handle) => {
    const [status, reason, length, ...fields] = transfers.takeHead();
    const request = /** @type {Incoming} */ (transfers.get(handle));
    try {
      request.respond(+status, reason, +length, fields);
    } catch (error) {
      request.fail(Failure.other, /** @type {Error} */ (error).message);
    }
  };
  // #endregion
}
