// The `fetch` handler, which is the default export of a program with a server.

/** @import { Any } from "./api.mjs" */
/** @import { HttpListener } from "./http-server.mjs" */

import { Failure } from "./http.mjs";
import { readWebBody, WebBody, webHeaders } from "./http-bodies.mjs";
import { Incoming } from "./http-server.mjs";
import { Turns } from "./http-turns.mjs";
import { load } from "./loader.mjs";

/** Before a response is streamed, it may have this many bytes. */
const GATHERED_RESPONSE = 65536;

/** One run of `main`, and the requests that it has been given. */
class HandlerInstance {
  /** @type {Set<Incoming>} */
  requests = new Set();
  /** @type {HttpListener | undefined} */
  listener;
  isOver = false;
  /** Asks for a turn. */
  schedule() {}

  /** @param {import("./declarations.mjs").HandlerOptions} options */
  constructor(options) {
    load(/** @type {Any} */ ({ ...options, "handler#": this }))
      .then((library) => library.main(options.args))
      .then((status) => this.requests.size && `error: the program has ended with status ${status}, and did not answer`)
      .catch((error) => error)
      .then((problem) => {
        if (problem) console.error(problem);
        this.isOver = true;
        for (const request of this.requests) request.release();
      });
  }

  /** @type {(listener: HttpListener, schedule: () => void) => void} */
  attach(listener, schedule) {
    if (this.listener) throw Error("cortado does not support a second HttpServer in a fetch handler");
    Object.assign(this, { listener, schedule, isOver: false });
    listener.release = () => {
      Object.assign(this, { listener: undefined, isOver: true });
      for (const request of this.requests) if (!listener.waiting.includes(request)) request.release();
    };
    listener.begin([]);
    for (const request of this.requests) listener.offer(request);
  }

  /** @type {(request: Request, peer: Any, resolve: (response: Response) => void, done: () => void) => Incoming} */
  accept(request, peer, resolve, done) {
    const incoming = fromWeb(request, peer, resolve, () => {
      // A request that has failed before the program took it must never run.
      const waiting = this.listener?.waiting ?? [];
      if (waiting.includes(incoming)) waiting.splice(waiting.indexOf(incoming), 1);
      if (this.requests.delete(incoming)) done();
    });
    this.requests.add(incoming);
    this.listener?.offer(incoming);
    // In workerd, a turn that was asked for within an earlier request never comes.
    this.schedule();
    return incoming;
  }
}

/** @type {(request: Request, peer: Any, resolve: (response: Response) => void, done: () => void) => Incoming} */
function fromWeb(request, peer, resolve, done) {
  const incoming = new Incoming();
  const { host, pathname, search } = new URL(request.url);
  const fields = [...(request.headers.has("host") ? [] : ["host", host]), ...[...request.headers].flat()];
  const addresses = [peer?.hostname ?? peer?.address, peer?.port, "", ""];
  incoming.begin([request.method, pathname + search, "HTTP/1.1", ...addresses, ...fields]);
  incoming.resume = () => {
    incoming.resume = () => {};
    readWebBody(incoming, request.body);
  };
  /** @type {WebBody | undefined} */
  let body;
  incoming.respond = (status, statusText, length, fields) => {
    // Without the last member, workerd would compress a body that has a `Content-Encoding` once more.
    const init = { status, statusText, headers: webHeaders(fields), encodeBody: "manual" };
    // This also checks the status, while the program can still be told.
    const empty = new Response(null, init);
    if (length === -2 || status === 205) {
      incoming.sink = { write: (_, done) => done(), end: () => resolve(empty) };
      return;
    }
    body = new WebBody(incoming, length, (content) => resolve(new Response(content, init)), GATHERED_RESPONSE);
    incoming.sink = body;
    // A response that is completed in this turn needs no stream.
    queueMicrotask(() => body?.stream());
  };
  incoming.release = () => {
    if (!incoming.isFinished) {
      incoming.fail(Failure.cut, "Broken pipe");
      body?.stream();
      body?.abort();
      incoming.sink = undefined;
      resolve(new Response(null, { status: 500 }));
    }
    done();
  };
  return incoming;
}

/** @type {typeof import("./declarations.mjs").handler} */
export function handler(options = {}) {
  const turns = new Turns(options.instances ?? 1);
  /** @type {(HandlerInstance | undefined)[]} */
  const instances = [];
  /** @param {number} index */
  const running = (index) => {
    if (instances[index]?.isOver) instances[index] = undefined;
    instances[index] ??= new HandlerInstance(options);
    return instances[index];
  };
  return {
    async fetch(/** @type {Any} */ request, /** @type {Any} */ info, /** @type {Any} */ context) {
      const peer = info?.remoteAddr ?? info?.requestIP?.(request);
      if (!context?.waitUntil) return new Promise((resolve) => running(0).accept(request, peer, resolve, () => {}));

      const turn = turns.join();
      context.waitUntil(turn.ended.promise);
      const instance = running(await turn.started.promise);
      // The timer lets the instance come to rest.
      const leave = () => setTimeout(() => turns.end(turn));
      return new Promise((resolve) => {
        turn.cut = instance.accept(request, peer, resolve, leave).release;
      });
    },
  };
}
