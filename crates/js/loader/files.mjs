// WASI's functions on files, over Node's `fs` or the files in memory. Only a module that imports one gets them.

/** @import { Any, Disk, FileStatus, Views } from "./api.mjs" */

import { memoryDisk } from "./memory-files.mjs";

/** @type {Record<string, number>} WASI's numbers for the errors that files meet. */
const errorNumbers = {
  EACCES: 2,
  EBADF: 8,
  EBUSY: 10,
  EEXIST: 20,
  EFBIG: 22,
  EINVAL: 28,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOSPC: 51,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  ENOTSUP: 58,
  EPERM: 63,
  EROFS: 69,
  EXDEV: 75,
};

/**
 * The one folder that is open from the start is the root, and has descriptor 3.
 * @param {Record<string, (...parameters: Any[]) => number>} wasi
 * @param {Views} views
 * @param {Disk | undefined} real
 * @param {Map<string, Uint8Array>} files
 */
export function addFiles(wasi, { at, bytesAt, scatter }, real, files = new Map()) {
  const disk = real ?? memoryDisk(files);
  const exact = /** @type {const} */ ({ bigint: true });
  /** @type {Map<number, { fd: number, names?: string[] }>} A directory has its names, and no descriptor of the disk. */
  const open = new Map();
  let last = 3;
  /** @type {(fd: number) => number} */
  const onDisk = (fd) => open.get(fd)?.fd ?? fail("EBADF");
  /** @type {(code: string) => never} */
  const fail = (code) => {
    throw { code };
  };
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytesAt(address, length));
  /** @type {(address: number, length: number) => string} */
  const pathAt = (address, length) => `/${textAt(address, length)}`;
  /** @type {(lookup: number, path: string) => FileStatus} */
  const statusOf = (lookup, path) => (lookup & 1 ? disk.statSync(path, exact) : disk.lstatSync(path, exact));

  // #region fd_pread fd_pwrite fd_read fd_write
  /**
   * A position of null is the file's own.
   * @type {(name: "readSync" | "writeSync") => (...parameters: Any[]) => number}
   */
  const move = (name) => (fd, vectors, count, position, result) => {
    let done = 0;
    /** @type {(bytes: Uint8Array) => number} */
    const step = (bytes) => {
      const moved = disk[name](onDisk(fd), bytes, 0, bytes.length, position === null ? null : Number(position) + done);
      done += moved;
      return moved;
    };
    return scatter(step, vectors, count, result);
  };
  // #endregion
  // #region fd_read fd_write
  const standard = { ...wasi };
  // #endregion

  // #region fd_filestat_get path_filestat_get
  /** @type {(status: FileStatus, address: number) => void} */
  const putStatus = ({ dev, ino, mode, nlink, size, atimeNs, mtimeNs }, address) => {
    // From the top bits of a mode to WASI's types: a character device, a directory, a file or a link.
    const type = { 2: 2n, 4: 3n, 8: 4n, 10: 7n }[Number(mode >> 12n)] ?? 0n;
    // Node cannot set a time more exactly than this.
    const times = [atimeNs, mtimeNs, mtimeNs].map((nanoseconds) => nanoseconds - (nanoseconds % 1000n));
    for (const [i, field] of [dev, ino, type, nlink, size, ...times].entries()) {
      at(address).setBigUint64(8 * i, field, true);
    }
  };
  // #endregion

  /** @type {Record<string, (...parameters: Any[]) => Any>} Each throws its error, and may also return a number. */
  const functions = {
    // #region fd_prestat_get
    fd_prestat_get: (fd, result) => (fd === 3 ? at(result).setBigUint64(0, 1n << 32n, true) : 8),
    // #endregion
    // #region fd_prestat_dir_name
    fd_prestat_dir_name: (_fd, buffer) => at(buffer).setUint8(0, 47),
    // #endregion
    // #region path_open
    path_open(_folder, lookup, address, length, how, rights, _inherited, flags, result) {
      const path = pathAt(address, length);
      const { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_NOFOLLOW } = disk.constants;
      const access = rights & 64n ? (rights & 2n ? O_RDWR : O_WRONLY) : 0;
      const creation = (how & 1 && O_CREAT) | (how & 4 && O_EXCL) | (how & 8 && O_TRUNC);
      const mode = access | creation | (flags & 1 && O_APPEND) | (~lookup & 1 && O_NOFOLLOW);
      open.set(++last, how & 2 ? { fd: -1, names: disk.readdirSync(path) } : { fd: disk.openSync(path, mode) });
      at(result).setUint32(0, last, true);
    },
    // #endregion
    // #region fd_close
    fd_close(fd) {
      const own = onDisk(fd);
      open.delete(fd);
      if (own >= 0) disk.closeSync(own);
    },
    // #endregion
    // #region fd_pread
    fd_pread: move("readSync"),
    // #endregion
    // #region fd_pwrite
    fd_pwrite: move("writeSync"),
    // #endregion
    // #region fd_read
    fd_read: (fd, vectors, count, result) =>
      fd < 3 ? standard.fd_read(fd, vectors, count, result) : move("readSync")(fd, vectors, count, null, result),
    // #endregion
    // #region fd_write
    fd_write: (fd, vectors, count, result) =>
      fd < 3 ? standard.fd_write(fd, vectors, count, result) : move("writeSync")(fd, vectors, count, null, result),
    // #endregion
    // #region fd_filestat_get
    fd_filestat_get: (fd, result) =>
      fd < 3 ? void bytesAt(result, 64).fill(0) : putStatus(disk.fstatSync(onDisk(fd), exact), result),
    // #endregion
    // #region fd_filestat_set_size
    fd_filestat_set_size: (fd, size) => disk.ftruncateSync(onDisk(fd), Number(size)),
    // #endregion
    // #region fd_sync
    fd_sync: (fd) => disk.fsyncSync(onDisk(fd)),
    // #endregion
    // #region fd_readdir
    fd_readdir(fd, buffer, length, cookie, result) {
      const names = open.get(fd)?.names ?? fail("ENOTDIR");
      let used = 0;
      for (let i = Number(cookie); i < names.length && used < length; i++) {
        const entry = new TextEncoder().encode("\0".repeat(24) + names[i]);
        const header = new DataView(entry.buffer);
        header.setUint32(0, i + 1, true);
        header.setUint32(16, entry.length - 24, true);
        // The last entry is cut short, which says that there is more.
        const fitting = entry.subarray(0, length - used);
        bytesAt(buffer, length).set(fitting, used);
        used += fitting.length;
      }
      at(result).setUint32(0, used, true);
    },
    // #endregion
    // #region path_filestat_get
    path_filestat_get: (_folder, lookup, address, length, result) =>
      putStatus(statusOf(lookup, pathAt(address, length)), result),
    // #endregion
    // #region path_filestat_set_times
    path_filestat_set_times(_folder, lookup, address, length, accessed, modified, which) {
      const path = pathAt(address, length);
      const { atimeNs, mtimeNs } = statusOf(lookup, path);
      // Node takes seconds, which it rounds. The middle of a microsecond stays within it.
      const [first, second] = [which & 1 ? accessed : atimeNs, which & 4 ? modified : mtimeNs].map(
        (nanoseconds) => (Number(nanoseconds / 1000n) + 0.5) / 1e6,
      );
      disk[lookup & 1 ? "utimesSync" : "lutimesSync"](path, first, second);
    },
    // #endregion
    // #region path_create_directory
    path_create_directory: (_folder, address, length) => disk.mkdirSync(pathAt(address, length)),
    // #endregion
    // #region path_remove_directory
    path_remove_directory: (_folder, address, length) => disk.rmdirSync(pathAt(address, length)),
    // #endregion
    // #region path_unlink_file
    path_unlink_file: (_folder, address, length) => disk.unlinkSync(pathAt(address, length)),
    // #endregion
    // #region path_rename
    path_rename: (_folder, address, length, _newFolder, newAddress, newLength) =>
      disk.renameSync(pathAt(address, length), pathAt(newAddress, newLength)),
    // #endregion
    // #region path_link
    path_link: (_folder, _lookup, address, length, _newFolder, newAddress, newLength) =>
      disk.linkSync(pathAt(address, length), pathAt(newAddress, newLength)),
    // #endregion
    // #region path_symlink
    path_symlink: (target, targetLength, _folder, address, length) =>
      disk.symlinkSync(textAt(target, targetLength), pathAt(address, length)),
    // #endregion
    // #region path_readlink
    path_readlink(_folder, address, length, buffer, capacity, result) {
      const target = disk.readlinkSync(pathAt(address, length));
      at(result).setUint32(0, new TextEncoder().encodeInto(target, bytesAt(buffer, capacity)).written, true);
    },
    // #endregion
  };

  for (const [name, call] of Object.entries(functions)) {
    wasi[name] = (...parameters) => {
      try {
        return call(...parameters) ?? 0;
      } catch (error) {
        const { code } = /** @type {NodeJS.ErrnoException} */ (error);
        if (!code) throw error;
        return errorNumbers[code] ?? 29;
      }
    };
  }
}
