// The `fetch` handler, which is the default export of a program with a server.

/** @import { Any } from "./api.mjs" */
/** @import { HttpListener } from "./http-server.mjs" */

import { Failure } from "./http.mjs";
import { readWebBody, WebBody, webHeaders } from "./http-bodies.mjs";
import { Incoming } from "./http-server.mjs";
import { load } from "./loader.mjs";

/** Before a response is streamed, it may have this many bytes. */
const GATHERED_RESPONSE = 65536;

/** An instance that has not come to rest after so many timers has lost its own, with the request that set it. */
const SETTLING_WAITS = 1000;

/** One run of `main`, and the requests that it has been given. */
class HandlerInstance {
  /** @type {Set<Incoming>} */
  requests = new Set();
  /** @type {HttpListener | undefined} */
  listener;
  isOver = false;
  /** @type {"resting" | "busy" | "settling"} Only workerd needs this. */
  state = "resting";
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

  /** @type {(request: Request, peer: Any, done: () => void) => Promise<Response>} Calls `done` after the body. */
  answer(request, peer, done) {
    return new Promise((resolve) => {
      const incoming = fromWeb(request, peer, resolve, () => this.requests.delete(incoming) && done());
      this.requests.add(incoming);
      this.listener?.offer(incoming);
      // In workerd, a turn that was asked for within an earlier request never comes.
      this.schedule();
    });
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
      resolve(new Response(null, { status: 500 }));
    }
    done();
  };
  return incoming;
}

/** @type {typeof import("./declarations.mjs").handler} */
export function handler(options = {}) {
  /** @type {HandlerInstance | undefined} It has the program's state, so it gets every request that it can take. */
  let first;
  /** @type {HandlerInstance[]} */
  let spares = [];
  return {
    async fetch(/** @type {Any} */ request, /** @type {Any} */ info, /** @type {Any} */ context) {
      const peer = info?.remoteAddr ?? info?.requestIP?.(request);
      // A client may send its next request before the instance that has answered it has come to rest.
      for (let waits = 0; first?.state === "settling" && !first.isOver; waits++) {
        if (waits < SETTLING_WAITS) await new Promise((resolve) => setTimeout(resolve, 1));
        else first.isOver = true;
      }
      if (!first || first.isOver) first = new HandlerInstance(options);
      if (!context?.waitUntil) return first.answer(request, peer, () => {});

      // In workerd, timers and streams belong to one request. So an instance has one at a time, and rests in between.
      spares = spares.filter((spare) => !spare.isOver);
      const instance = first.state === "resting" ? first : (spares.pop() ?? new HandlerInstance(options));
      instance.state = "busy";
      let settle = () => {};
      const settled = new Promise((resolve) => (settle = () => setTimeout(resolve))).then(() => {
        instance.state = "resting";
        if (instance !== first) spares.push(instance);
      });
      context.waitUntil(settled);
      return instance.answer(request, peer, () => {
        instance.state = "settling";
        settle();
      });
    },
  };
}
