// The file calls of `docs/file-calls.md`, over Node's `fs` or the files in memory. Only a module with files gets them.

/** @import { Any, Disk, FileStatus, Views } from "./api.mjs" */

import { fail, memoryDisk } from "./memory-files.mjs";
import { nodeDisk } from "./node-files.mjs";

/** @type {Record<string, number>} WASI's numbers for the errors that files meet. */
const errorNumbers = {
  EACCES: 2,
  EAGAIN: 6,
  EBADF: 8,
  EBUSY: 10,
  EDQUOT: 19,
  EEXIST: 20,
  EFBIG: 22,
  EINTR: 27,
  EINVAL: 28,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOLCK: 46,
  ENOSPC: 51,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  ENOTSUP: 58,
  ENXIO: 60,
  EPERM: 63,
  EPIPE: 64,
  EROFS: 69,
  ESPIPE: 70,
  EXDEV: 75,
};

/** @type {(disk: Disk, open: Set<number>) => void} */
const closeFiles = (disk, open) => {
  for (const fd of open) {
    open.delete(fd);
    disk.closeSync(fd);
  }
};

/** @type {FinalizationRegistry<[Disk, Set<number>]>} Closes the files of an instance that JavaScript has dropped. */
const droppedInstances = new FinalizationRegistry((held) => closeFiles(...held));

/**
 * The one preopened folder is the root, and has descriptor 3.
 * @param {Record<string, (...parameters: Any[]) => number>} wasi
 * @param {Views} views
 * @param {typeof import("node:fs") | undefined} real
 * @param {Map<string, Uint8Array>} files
 * @returns {() => void} what closes the files that are still open
 */
export function addFiles(wasi, { at, bytesAt }, real, files = new Map()) {
  const disk = real ? nodeDisk(real) : memoryDisk(files);
  /** @type {Set<number>} */
  const open = new Set();

  // #region fd_prestat_get
  wasi.fd_prestat_get = (fd, result) => {
    // A directory, whose name has one byte.
    at(result).setBigUint64(0, 1n << 32n, true);
    return fd === 3 ? 0 : errorNumbers.EBADF;
  };
  // #endregion
  // #region fd_prestat_dir_name
  wasi.fd_prestat_dir_name = (_fd, buffer) => {
    at(buffer).setUint8(0, 47);
    return 0;
  };
  // #endregion

  // #region fd_advise
  const reservedDescriptor = 0x636f7274;
  /** The address of the call's next argument. */
  let cursor = 0;
  let textResult = new Uint8Array();

  const bigint = () => {
    cursor += 8;
    return at(cursor - 8).getBigInt64(0, true);
  };
  const number = () => Number(bigint());
  const buffer = () => bytesAt(number(), number());
  const text = () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(buffer());
  const path = () => (number() === 3 ? `/${text()}` : fail("EBADF"));
  const descriptor = () => {
    const fd = number();
    return fd < 3 || open.has(fd) ? fd : fail("EBADF");
  };
  /** @type {() => bigint | undefined} In nanoseconds. */
  const time = () => {
    const [seconds, nanoseconds] = [bigint(), bigint()];
    return nanoseconds < 0 ? undefined : seconds * 1000000000n + nanoseconds;
  };
  /** @type {(result: string) => number} */
  const keep = (result) => {
    textResult = new TextEncoder().encode(result);
    return textResult.length;
  };
  /** @type {(name: "readSync" | "writeSync") => () => number} */
  const move = (name) => () => {
    const [fd, position, bytes] = [descriptor(), number(), buffer()];
    return disk[name](fd, bytes, 0, bytes.length, position < 0 ? null : position);
  };
  /**
   * Drops the digits that Node cannot set, so that the times of a copy equal those of its source.
   * @type {(nanoseconds: bigint) => bigint[]}
   */
  const splitTime = (nanoseconds) => [nanoseconds / 1000000000n, ((nanoseconds % 1000000000n) / 1000n) * 1000n];
  /** @type {(status: FileStatus) => bigint[]} */
  const statusSlots = ({ dev, ino, mode, nlink, uid, gid, size, atimeNs, mtimeNs, ctimeNs, birthtimeNs }) => {
    const times = [atimeNs, mtimeNs, ctimeNs, birthtimeNs || mtimeNs];
    return [dev, ino, mode, nlink, uid, gid, size, ...times.flatMap(splitTime)];
  };
  const exact = /** @type {const} */ ({ bigint: true });

  /**
   * In the order of their numbers. Each reads its arguments in turn, and returns its results or throws.
   * @type {(() => Any)[]}
   */
  const operations = Object.values({
    probe: () => reservedDescriptor,
    open() {
      const [name, flags, permissions] = [path(), number(), number()];
      const { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_NOFOLLOW } = disk.constants;
      const access = flags & 32 ? (flags & 16 ? O_RDWR : O_WRONLY) : 0;
      const creation = (flags & 1 && O_CREAT) | (flags & 4 && O_EXCL) | (flags & 8 && O_TRUNC);
      const all = access | creation | (flags & 64 && O_APPEND) | (flags & 256 && O_NOFOLLOW);
      const fd = flags & 512 && disk.openPipe ? disk.openPipe(name, all) : disk.openSync(name, all, permissions);
      open.add(fd);
      return fd;
    },
    close() {
      const fd = number();
      return open.delete(fd) ? disk.closeSync(fd) : fail("EBADF");
    },
    read: move("readSync"),
    write: move("writeSync"),
    fileStatus: () => statusSlots(disk.fstatSync(descriptor(), exact)),
    setSize: () => disk.ftruncateSync(descriptor(), number()),
    sync: () => disk.fsyncSync(descriptor()),
    lock: () => disk.lock(descriptor(), number(), bigint(), bigint()),
    pathStatus() {
      const name = path();
      return statusSlots(disk[number() ? "statSync" : "lstatSync"](name, exact));
    },
    setTimes() {
      const name = path();
      const { atimeNs, mtimeNs } = disk.lstatSync(name, exact);
      disk.setTimes(name, time() ?? atimeNs, time() ?? mtimeNs);
    },
    setPermissions: () => disk.chmodSync(path(), number()),
    setOwner: () => disk.lchownSync(path(), number(), number()),
    checkAccess: () => disk.accessSync(path(), number()),
    space() {
      const { bsize, blocks, bfree, bavail } = disk.statfsSync(path(), exact);
      return [bsize, blocks, bfree, bavail];
    },
    list: () => keep(disk.readdirSync(path()).join("/")),
    createDirectory: () => disk.mkdirSync(path(), number()),
    remove() {
      const name = path();
      disk[number() ? "rmdirSync" : "unlinkSync"](name);
    },
    rename: () => disk.renameSync(path(), path()),
    link: () => disk.linkSync(path(), path()),
    symbolicLink: () => disk.symlinkSync(text(), path()),
    readLink: () => keep(disk.readlinkSync(path())),
    accountName() {
      const [accounts, id] = [disk.accounts(!!number()), number() >>> 0];
      return keep(accounts.find((account) => account.id === id)?.name ?? fail("ENOENT"));
    },
    accountId() {
      const [accounts, name] = [disk.accounts(!!number()), text()];
      return accounts.find((account) => account.name === name)?.id ?? fail("ENOENT");
    },
    readText() {
      const [start, bytes] = [number(), buffer()];
      bytes.set(textResult.subarray(start, start + bytes.length));
    },
  });
  droppedInstances.register(operations, [disk, open]);

  wasi.fd_advise = (fd, operation, address) => {
    if (fd !== reservedDescriptor) return errorNumbers.EBADF;
    try {
      cursor = Number(address);
      const results = [operations[Number(operation)]() ?? []].flat();
      for (const [i, result] of results.entries()) at(Number(address)).setBigInt64(8 * i, BigInt(result), true);
      return 0;
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (!code) throw error;
      return errorNumbers[code] ?? 29;
    }
  };
  // #endregion

  return () => closeFiles(disk, open);
}
