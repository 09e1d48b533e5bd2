// A file system in memory, for hosts that have none.

/**
 * A file, or a directory if it has `entries`. A file's `bytes` are the start of a buffer that has room to grow.
 * @typedef {object} MemoryNode
 * @property {bigint} ino
 * @property {number} accessed in seconds, as is `modified`
 * @property {number} modified
 * @property {Uint8Array} bytes
 * @property {boolean} [isOwn] whether the buffer is ours to change, and not the caller's
 * @property {string} [path] none once the file is removed
 * @property {Map<string, MemoryNode>} [entries]
 */

/**
 * @param {Map<string, Uint8Array>} files the files to start with, by absolute path; it is kept up to date
 * @returns {import("./api.mjs").Disk}
 */
export function memoryDisk(files) {
  const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 4, O_EXCL: 8, O_TRUNC: 16, O_APPEND: 32, O_NOFOLLOW: 0 };
  let count = 0;
  /** @type {(entries?: Map<string, MemoryNode>) => MemoryNode} */
  const create = (entries) => {
    const now = Date.now() / 1000;
    return { ino: BigInt(++count), accessed: now, modified: now, bytes: new Uint8Array(), entries };
  };
  const root = { ...create(new Map()), path: "" };
  /** @type {Record<number, MemoryNode>} */
  const open = {};
  /** @type {(code: string) => never} */
  const fail = (code) => {
    throw { code };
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
   * Looks up a path, and first takes in what the caller has put there.
   * @type {typeof walk}
   */
  const locate = (path) => {
    const bytes = files.get(path);
    const place = walk(path, !!bytes);
    if (bytes && bytes !== place.node?.bytes) place.node = attach(place.parent, place.name, { ...create(), bytes });
    return place;
  };
  /** @type {(path: string) => MemoryNode} */
  const find = (path) => locate(path).node ?? fail("ENOENT");
  /** @type {(path: string, isDirectory: boolean) => void} */
  const remove = (path, isDirectory) => {
    const { parent, name, node = fail("ENOENT") } = locate(path);
    if (!node.entries === isDirectory) fail(isDirectory ? "ENOTDIR" : "EISDIR");
    if (node.entries?.size) fail("ENOTEMPTY");
    if (!parent.entries?.delete(name)) fail("EINVAL");
    files.delete(node.path ?? "");
    node.path = undefined;
  };
  /** @type {(node: MemoryNode, size: number) => void} */
  const resize = (node, size) => {
    const old = node.bytes;
    if (!node.isOwn || size > old.buffer.byteLength) {
      node.bytes = new Uint8Array(new ArrayBuffer(Math.max(size, Math.min(2 * old.length, 2 * size))), 0, size);
      node.bytes.set(old.subarray(0, size));
    } else node.bytes = new Uint8Array(old.buffer, 0, size).fill(0, old.length);
    node.isOwn = true;
    node.modified = Date.now() / 1000;
    if (node.path) files.set(node.path, node.bytes);
  };
  /** @type {(seconds: number) => bigint} */
  const nanoseconds = (seconds) => BigInt(Math.round(seconds * 1e6 - 0.4)) * 1000n;
  /** @type {(node: MemoryNode) => import("./api.mjs").FileStatus} */
  const describe = ({ ino, entries, bytes, accessed, modified }) => ({
    dev: 0n,
    ino,
    nlink: 1n,
    mode: (entries ? 4n : 8n) << 12n,
    size: BigInt(bytes.length),
    atimeNs: nanoseconds(accessed),
    mtimeNs: nanoseconds(modified),
  });
  /** @type {(path: string, accessed: number, modified: number) => void} */
  const setTimes = (path, accessed, modified) => void Object.assign(find(path), { accessed, modified });

  attach(root, "tmp", create(new Map()));
  for (const path of [...files.keys()]) {
    if (!/^(\/(?!\.\.?(\/|$))[^/]+)+$/.test(path)) throw TypeError(`${path} is not a plain absolute path`);
    locate(path);
  }

  return {
    constants,
    openSync(path, flags) {
      const place = locate(path);
      if (place.node && flags & constants.O_EXCL) fail("EEXIST");
      const node =
        place.node ?? (flags & constants.O_CREAT ? attach(place.parent, place.name, create()) : fail("ENOENT"));
      if (node.entries && flags & 3) fail("EISDIR");
      if (flags & constants.O_TRUNC) resize(node, 0);
      open[++count] = node;
      return count;
    },
    closeSync: (fd) => void delete open[fd],
    readSync(fd, bytes, _offset, length, position) {
      const part = open[fd].bytes.subarray(position ?? 0, (position ?? 0) + length);
      bytes.set(part);
      return part.length;
    },
    writeSync(fd, bytes, _offset, length, position) {
      const node = open[fd];
      const start = position ?? node.bytes.length;
      resize(node, Math.max(start + length, node.bytes.length));
      node.bytes.set(bytes, start);
      return length;
    },
    fstatSync: (fd) => describe(open[fd]),
    statSync: (path) => describe(find(path)),
    lstatSync: (path) => describe(find(path)),
    ftruncateSync: (fd, size) => resize(open[fd], size),
    fsyncSync() {},
    readdirSync: (path) => [...(find(path).entries ?? fail("ENOTDIR")).keys()],
    utimesSync: setTimes,
    lutimesSync: setTimes,
    mkdirSync(path) {
      const { parent, name, node } = locate(path);
      attach(parent, name, node ? fail("EEXIST") : create(new Map()));
    },
    rmdirSync: (path) => remove(path, true),
    unlinkSync: (path) => remove(path, false),
    renameSync(path, newPath) {
      const { parent, name, node = fail("ENOENT") } = locate(path);
      const target = locate(newPath);
      if (target.node === node) return;
      if (!parent.entries?.has(name) || `${target.parent.path}/`.startsWith(`${node.path}/`)) fail("EINVAL");
      if (target.node) remove(newPath, !!node.entries);
      parent.entries?.delete(name);
      attach(target.parent, target.name, node);
    },
    linkSync: () => fail("ENOTSUP"),
    symlinkSync: () => fail("ENOTSUP"),
    readlinkSync: (path) => fail(find(path) && "EINVAL"),
  };
}
