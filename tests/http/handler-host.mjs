// Serves a loader's `fetch` handler on Node, as a stand-in for the hosts that CI does not install.
// Argument: the loader's path.

import { createServer } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { pathToFileURL } from "node:url";

const { default: handler } = await import(pathToFileURL(process.argv[2]).href);

const server = createServer(async (request, response) => {
  const { method, headers, url } = request;
  const body = method === "GET" || method === "HEAD" ? undefined : Readable.toWeb(request);
  const init = /** @type {RequestInit} */ ({ method, headers, body, duplex: "half" });
  const answer = await handler.fetch(new Request(`http://${headers.host}${url}`, init));
  response.writeHead(answer.status, [...answer.headers].flat()).flushHeaders();
  await pipeline(answer.body ?? [], response).catch(() => response.destroy());
});

server.listen(0, "127.0.0.1", () => {
  console.log(`handling on ${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`);
});
