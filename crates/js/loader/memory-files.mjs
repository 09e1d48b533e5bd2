// A file system in memory, for hosts that have none.

/**
 * A file, or a directory if it has `entries`. A file's `bytes` are the start of a buffer that has room to grow.
 * @typedef {object} MemoryNode
 * @property {bigint} ino
 * @property {number} permissions
 * @property {bigint} created in nanoseconds, as are the other times
 * @property {bigint} accessed
 * @property {bigint} modified
 * @property {Uint8Array} bytes
 * @property {boolean} [isOwn] whether the buffer is ours to change, and not the caller's
 * @property {string} [path] none once the file is removed
 * @property {Map<string, MemoryNode>} [entries]
 */

/**
 * Throws an error as Node's `fs` would.
 * @param {string} code
 * @returns {never}
 */
export function fail(code) {
  throw { code };
}

/**
 * @param {Map<string, Uint8Array>} files the files to start with, by absolute path; it is kept up to date
 * @returns {import("./api.mjs").Disk}
 */
export function memoryDisk(files) {
  const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 4, O_EXCL: 8, O_TRUNC: 16, O_APPEND: 32, O_NOFOLLOW: 0 };
  // All files belong to one user, who has this ID and this umask.
  const [user, umask] = [1000, 0o022];
  // Inodes and descriptors are numbered together. The first three descriptors are those of the standard streams.
  let count = 2;
  const now = () => BigInt(Date.now()) * 1000000n;
  /** @type {(entries?: Map<string, MemoryNode>, permissions?: number) => MemoryNode} */
  const create = (entries, permissions = entries ? 0o777 : 0o666) => {
    const created = now();
    const times = { created, accessed: created, modified: created };
    return { ino: BigInt(++count), permissions: permissions & ~umask, ...times, bytes: new Uint8Array(), entries };
  };
  const root = { ...create(new Map()), path: "" };
  /** @type {Record<number, MemoryNode>} */
  const open = {};
  /** @type {(fd: number) => MemoryNode} */
  const opened = (fd) => open[fd] ?? fail("EBADF");
  /** @type {(node: MemoryNode, access: number) => MemoryNode} Takes 4 to read, 2 to write and 1 to execute. */
  const checkAccess = (node, access) => (access & ~(node.permissions >> 6) ? fail("EACCES") : node);
  /** @type {(directory: MemoryNode) => void} Comes before the program changes the entries of a directory. */
  const touch = (directory) => {
    checkAccess(directory, 2).modified = now();
  };

  /**
   * Follows a path, and makes the directories on the way if it `builds`.
   * @type {(path: string, builds?: boolean) => { parent: MemoryNode, name: string, node?: MemoryNode }}
   */
  const walk = (path, builds) => {
    /** @type {MemoryNode[]} */
    const above = [];
    /** @type {MemoryNode | undefined} */
    let node = root;
    let name = "";
    for (const next of path.split("/").filter((part) => part)) {
      node ??= builds ? attach(above[0], name, create(new Map())) : fail("ENOENT");
      /** @type {Map<string, MemoryNode>} */
      const entries = node.entries ?? fail("ENOTDIR");
      if (next === "..") node = above.shift() ?? root;
      else if (next !== ".") {
        above.unshift(node);
        node = entries.get(next);
      }
      name = next;
    }
    return { parent: above[0] ?? root, name, node };
  };
  /** @type {(parent: MemoryNode, name: string, node: MemoryNode) => MemoryNode} */
  const attach = (parent, name, node) => {
    parent.entries?.set(name, node);
    if (node.path) files.delete(node.path);
    node.path = `${parent.path}/${name}`;
    if (!node.entries) files.set(node.path, node.bytes);
    for (const [inner, entry] of node.entries ?? []) attach(node, inner, entry);
    return node;
  };
  /**
   * Looks up a path, and first takes in what the caller has put there or deleted.
   * @type {typeof walk}
   */
  const locate = (path) => {
    const bytes = files.get(path);
    const place = walk(path, !!bytes);
    if (bytes && bytes !== place.node?.bytes) place.node = attach(place.parent, place.name, { ...create(), bytes });
    if (place.node?.path && !place.node.entries && !files.has(place.node.path)) {
      place.parent.entries?.delete(place.name);
      place.node.path = undefined;
      place.node = undefined;
    }
    return place;
  };
  /** @type {(directory: MemoryNode) => string[]} Lists a directory, with the caller's changes to it. */
  const namesIn = ({ path, entries = fail("ENOTDIR") }) => {
    const added = [...files.keys()].filter((key) => key.startsWith(`${path}/`));
    for (const inner of [...[...entries.keys()].map((name) => `${path}/${name}`), ...added]) locate(inner);
    return [...entries.keys()];
  };
  /** @type {(path: string) => MemoryNode} */
  const find = (path) => locate(path).node ?? fail("ENOENT");
  /** @type {(path: string, isDirectory: boolean) => void} */
  const remove = (path, isDirectory) => {
    const { parent, name, node = fail("ENOENT") } = locate(path);
    if (!node.entries === isDirectory) fail(isDirectory ? "ENOTDIR" : "EISDIR");
    if (isDirectory && namesIn(node).length) fail("ENOTEMPTY");
    touch(parent);
    if (!parent.entries?.delete(name)) fail("EINVAL");
    files.delete(node.path ?? "");
    node.path = undefined;
  };
  /** @type {(node: MemoryNode, size: number) => void} */
  const resize = (node, size) => {
    const old = node.bytes;
    if (!node.isOwn || size > old.buffer.byteLength) {
      try {
        node.bytes = new Uint8Array(new ArrayBuffer(Math.max(size, Math.min(2 * old.length, 2 * size))), 0, size);
      } catch {
        fail("ENOSPC");
      }
      node.bytes.set(old.subarray(0, size));
    } else node.bytes = new Uint8Array(old.buffer, 0, size).fill(0, old.length);
    node.isOwn = true;
    node.modified = now();
    if (node.path) files.set(node.path, node.bytes);
  };
  /** @type {(node: MemoryNode, type?: number) => import("./api.mjs").FileStatus} */
  const describe = ({ ino, permissions, entries, bytes, created, accessed, modified }, type = entries ? 4 : 8) => ({
    dev: 0n,
    ino,
    nlink: 1n,
    mode: BigInt((type << 12) | permissions),
    uid: BigInt(user),
    gid: BigInt(user),
    size: BigInt(bytes.length),
    atimeNs: accessed,
    mtimeNs: modified,
    ctimeNs: modified,
    birthtimeNs: created,
  });

  attach(root, "tmp", create(new Map()));
  for (const path of [...files.keys()]) {
    if (!/^(\/(?!\.\.?(\/|$))[^/]+)+$/.test(path)) throw TypeError(`${path} is not a plain absolute path`);
    locate(path);
  }

  return {
    constants,
    openSync(path, flags, permissions) {
      const place = locate(path);
      if (place.node && flags & constants.O_EXCL) fail("EEXIST");
      if (place.node?.entries && flags & 3) fail("EISDIR");
      if (place.node) checkAccess(place.node, [4, 2, 6][flags & 3]);
      else if (flags & constants.O_CREAT) touch(place.parent);
      else fail("ENOENT");
      const node = place.node ?? attach(place.parent, place.name, create(undefined, permissions));
      if (flags & constants.O_TRUNC) resize(node, 0);
      open[++count] = node;
      return count;
    },
    closeSync: (fd) => void delete open[fd],
    readSync(fd, bytes, _offset, length, position) {
      const part = opened(fd).bytes.subarray(position ?? 0, (position ?? 0) + length);
      bytes.set(part);
      return part.length;
    },
    writeSync(fd, bytes, _offset, length, position) {
      const node = opened(fd);
      const start = position ?? node.bytes.length;
      resize(node, Math.max(start + length, node.bytes.length));
      node.bytes.set(bytes, start);
      return length;
    },
    // A standard stream is a pipe.
    fstatSync: (fd) => (fd < 3 ? describe(create(), 1) : describe(opened(fd))),
    statSync: (path) => describe(find(path)),
    lstatSync: (path) => describe(find(path)),
    ftruncateSync: (fd, size) => resize(opened(fd), size),
    fsyncSync() {},
    // No other process can see these files.
    lock() {},
    readdirSync: (path) => namesIn(checkAccess(find(path), 4)),
    setTimes: (path, accessed, modified) => void Object.assign(find(path), { accessed, modified }),
    chmodSync: (path, permissions) => void Object.assign(find(path), { permissions }),
    lchownSync(path, ...ids) {
      if (find(path) && ids.some((id) => id !== -1 && id !== user)) fail("EPERM");
    },
    accessSync: (path, access) => void checkAccess(find(path), access),
    accounts: () => [{ name: "user", id: user }],
    statfsSync: () => fail("ENOTSUP"),
    mkdirSync(path, permissions) {
      const { parent, name, node } = locate(path);
      touch(node ? fail("EEXIST") : parent);
      attach(parent, name, create(new Map(), permissions));
    },
    rmdirSync: (path) => remove(path, true),
    unlinkSync: (path) => remove(path, false),
    renameSync(path, newPath) {
      const { parent, name, node = fail("ENOENT") } = locate(path);
      const target = locate(newPath);
      if (target.node === node) return;
      if (!parent.entries?.has(name) || `${target.parent.path}/`.startsWith(`${node.path}/`)) fail("EINVAL");
      touch(parent);
      touch(target.parent);
      if (node.entries) namesIn(node);
      if (target.node) remove(newPath, !!node.entries);
      parent.entries?.delete(name);
      attach(target.parent, target.name, node);
    },
    linkSync: () => fail("ENOTSUP"),
    symlinkSync: () => fail("ENOTSUP"),
    readlinkSync: (path) => fail(find(path) && "EINVAL"),
  };
}
