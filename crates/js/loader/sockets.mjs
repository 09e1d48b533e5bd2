// TCP and name lookup on `node:net` and `node:dns`, for the runtime's `NodeNetwork`, which describes the functions.
// No socket keeps the process alive: the threads that wait for it do.

/** @import { Any, Endpoint, Views } from "./api.mjs" */

import { hasProcess, node } from "./host.mjs";

/** @type {Record<string, number>} The runtime's `NetworkErrors`, by Node's codes and Deno's names. */
const networkErrors = {
  NotCapable: 1,
  PermissionDenied: 1,
  ERR_ACCESS_DENIED: 1,
  EAFNOSUPPORT: 2,
  EINVAL: 3,
  ENOBUFS: 4,
  ETIMEDOUT: 5,
  EMFILE: 10,
  ENFILE: 10,
  EADDRNOTAVAIL: 11,
  EADDRINUSE: 12,
  EHOSTUNREACH: 13,
  ECONNREFUSED: 14,
  ECONNRESET: 15,
  ECONNABORTED: 16,
  ENOTFOUND: 18,
  EAI_AGAIN: 19,
  EAI_FAIL: 20,
  EPIPE: 21,
  ENETUNREACH: 22,
  EACCES: 23,
  EPERM: 23,
};
const [IN_PROGRESS, BROKEN_PIPE, NO_SOCKETS, END_OF_STREAM] = [~8, ~21, ~24, ~25];
const [READABLE, WRITABLE, FAILED] = [1, 4, 8];
/** A socket stops reading while it holds this many bytes. */
const MAX_UNREAD = 1 << 18;

/** @type {(error: Any) => number} */
const statusOf = (error) => ~(networkErrors[error.code] ?? networkErrors[error.name] ?? 0);

/** @type {(status: number) => Endpoint} */
const newEndpoint = (status) => ({ status, handles: [], chunks: [], unread: 0, callers: [], addresses: [] });

/**
 * @param {Record<string, Any>} cortado
 * @param {Views} views
 * @param {(handle: number) => void} markReady
 * @returns {() => void} closes all sockets
 */
export function addSockets(cortado, { at, bytesAt }, markReady) {
  /** @type {Map<number, Endpoint>} */
  const endpoints = new Map();
  const idle = newEndpoint(IN_PROGRESS);
  /** @type {(id: number) => Endpoint} */
  const find = (id) => endpoints.get(id) ?? idle;
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => String.fromCharCode(...bytesAt(address, length));

  /** @type {(endpoint: Endpoint, events: number) => void} */
  const notify = ({ handles: [readable, writable] }, events) => {
    if (readable && events & READABLE) markReady(readable);
    if (writable && events & WRITABLE) markReady(writable);
  };

  /** @type {(endpoint: Endpoint, status: number) => void} Ends the setting up, or else the connection. */
  const settle = (endpoint, status) => {
    if (endpoint.status === IN_PROGRESS) endpoint.status = status;
    else endpoint.failure ??= status;
    notify(endpoint, READABLE | WRITABLE);
  };

  /** @type {(handles: number[], start: (endpoint: Endpoint) => void) => void} */
  const open = (handles, start) => {
    const endpoint = { ...newEndpoint(hasProcess ? IN_PROGRESS : NO_SOCKETS), handles };
    endpoints.set(handles[0], endpoint);
    try {
      if (endpoint.status === IN_PROGRESS) start(endpoint);
    } catch (error) {
      endpoint.status = statusOf(error);
    }
  };

  /** @type {(endpoint: Endpoint, socket: import("node:net").Socket) => void} */
  const attach = (endpoint, socket) => {
    endpoint.socket = socket.unref();
    // Node would destroy a socket whose write fails, and with it the reply that it has not read yet.
    const write = socket._write.bind(socket);
    socket._write = (chunk, encoding, done) =>
      write(chunk, encoding, (error) => {
        if (error) endpoint.writeFailure = statusOf(error);
        done();
      });
    socket.on("error", (error) => settle(endpoint, statusOf(error)));
    socket.on("data", (/** @type {Buffer} */ chunk) => {
      endpoint.chunks.push(chunk);
      endpoint.unread += chunk.length;
      if (endpoint.unread >= MAX_UNREAD) socket.pause();
      notify(endpoint, READABLE);
    });
    socket.on("end", () => {
      endpoint.hasEnded = true;
      notify(endpoint, READABLE);
    });
  };

  /** @type {(endpoint: Endpoint, socket: import("node:net").Socket) => void} A socket forgets these when it fails. */
  const noteAddresses = (endpoint, socket) => {
    endpoint.addresses = [
      { address: socket.localAddress, port: socket.localPort },
      { address: socket.remoteAddress, port: socket.remotePort },
    ];
  };

  /** @type {(endpoint: Endpoint, resets?: number) => void} */
  const close = (endpoint, resets) => {
    const { socket, server, callers } = endpoint;
    endpoint.handles = [];
    server?.close();
    for (const caller of callers.splice(0)) close(caller, 1);
    // The system would reset a connection with unread data, but Node has read it.
    const isAbrupt = (resets || endpoint.unread) && !endpoint.status;
    if (isAbrupt && socket?.writable && socket.resetAndDestroy) socket.resetAndDestroy();
    else socket?.destroy();
  };

  /** @type {Record<string, (...parameters: number[]) => unknown>} */
  const functions = {
    // #region socket_listen
    socket_listen: (id, address, length, port) =>
      open([id], (listener) => {
        // Node accepts every caller. Those that Java has not must not fill the memory with their data.
        const server = node("net").createServer({ allowHalfOpen: true, pauseOnConnect: true }, (socket) => {
          const caller = newEndpoint(0);
          attach(caller, socket);
          noteAddresses(caller, socket);
          listener.callers.push(caller);
          notify(listener, READABLE);
        });
        listener.server = server.on("error", (error) => settle(listener, statusOf(error)));
        server.listen({ host: textAt(address, length) || undefined, port, exclusive: true }, () => {
          listener.addresses = [/** @type {import("node:net").AddressInfo} */ (server.unref().address())];
          settle(listener, 0);
        });
      }),
    // #endregion
    // #region socket_accept
    socket_accept(id, accepted, writable) {
      const listener = find(id);
      const caller = listener.callers.shift();
      if (!caller) {
        const { failure } = listener;
        listener.failure = undefined;
        return failure;
      }
      caller.handles = [accepted, writable];
      endpoints.set(accepted, caller);
      caller.socket?.resume();
      return 0;
    },
    // #endregion
    // #region socket_connect
    socket_connect(id, writable, address, length, port) {
      const host = textAt(address, length);
      const bound = find(id).addresses[0];
      close(find(id));
      open([id, writable], (endpoint) => {
        const localAddress = bound?.address === "::" ? undefined : bound?.address;
        const socket = node("net").connect({ host, port, localAddress, localPort: bound?.port, allowHalfOpen: true });
        attach(endpoint, socket);
        socket.on("connect", () => {
          noteAddresses(endpoint, socket);
          settle(endpoint, 0);
        });
      });
    },
    // #endregion
    // #region socket_lookup
    socket_lookup: (id, name, length) =>
      open([id], (lookup) =>
        node("dns").lookup(textAt(name, length), { all: true }, (error, found) => {
          lookup.chunks = (found ?? []).map(({ address }) => new TextEncoder().encode(address));
          settle(lookup, error ? statusOf(error) : 0);
        }),
      ),
    // #endregion
    // #region socket_status
    socket_status: (id) => find(id).status,
    // #endregion
    // #region socket_address
    socket_address(id, isRemote, result) {
      const { address = "0.0.0.0", port = 0 } = find(id).addresses[isRemote];
      at(result).setInt32(0, port, true);
      return new TextEncoder().encodeInto(address, bytesAt(result + 4, address.length)).written;
    },
    // #endregion
    // #region socket_read
    socket_read(id, buffer, length) {
      const endpoint = find(id);
      const { chunks, socket } = endpoint;
      if (!chunks.length) {
        // As on Linux, a reset that a write has reported is only the end to a read.
        const isOver = endpoint.hasEnded || endpoint.failure === BROKEN_PIPE;
        return isOver ? END_OF_STREAM : (endpoint.failure ?? IN_PROGRESS);
      }
      let count = 0;
      do {
        const part = chunks[0].subarray(0, length - count);
        bytesAt(buffer + count, part.length).set(part);
        count += part.length;
        if (part.length < chunks[0].length) chunks[0] = chunks[0].subarray(part.length);
        else chunks.shift();
      } while (socket && chunks.length && count < length);
      endpoint.unread -= count;
      if (endpoint.unread < MAX_UNREAD && socket?.isPaused()) socket.resume();
      return count;
    },
    // #endregion
    // #region socket_write
    socket_write(id, buffer, length) {
      const endpoint = find(id);
      const { socket, failure } = endpoint;
      if (failure) {
        endpoint.failure = BROKEN_PIPE;
        return failure;
      }
      if (socket?.writableLength) return IN_PROGRESS;
      if (!endpoint.writeFailure) {
        socket?.write(bytesAt(buffer, length).slice(), () => endpoint.hasBacklog && notify(endpoint, WRITABLE));
        endpoint.hasBacklog = !!socket?.writableLength;
      }
      // A write that fails at once does so before its event.
      const status = endpoint.writeFailure ?? (socket?.errored ? statusOf(socket.errored) : 0);
      endpoint.writeFailure &&= BROKEN_PIPE;
      return status;
    },
    // #endregion
    // #region socket_available
    socket_available: (id) => find(id).unread,
    // #endregion
    // #region socket_events
    socket_events(id) {
      const { status, failure, socket, unread, callers, hasEnded } = find(id);
      if (status) return status === IN_PROGRESS ? 0 : FAILED;
      if (failure) return READABLE | WRITABLE;
      return (unread || callers.length || hasEnded ? READABLE : 0) | (socket?.writableLength === 0 ? WRITABLE : 0);
    },
    // #endregion
    // #region socket_configure
    socket_configure: (id, hasNoDelay, keepsAlive) =>
      find(id).socket?.setNoDelay(!!hasNoDelay).setKeepAlive(!!keepsAlive),
    // #endregion
    // #region socket_end
    socket_end: (id) => find(id).socket?.end(),
    // #endregion
    // #region socket_close
    socket_close(id, resets) {
      close(find(id), resets);
      endpoints.delete(id);
    },
    // #endregion
  };
  Object.assign(cortado, functions);
  return () => {
    for (const endpoint of endpoints.values()) close(endpoint);
    endpoints.clear();
  };
}
