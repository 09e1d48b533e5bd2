// The real files: Node's `fs`, and what it lacks.

import { node } from "./host.mjs";
import { fail } from "./memory-files.mjs";

/**
 * @param {typeof import("node:fs")} fs
 * @returns {import("./api.mjs").Disk}
 */
export function nodeDisk(fs) {
  /**
   * Node truncates to microseconds, hence the added half. It takes a negative number for the current time, hence text.
   * @type {(nanoseconds: bigint) => string}
   */
  const seconds = (nanoseconds) => `${(Number(nanoseconds / 1000n) + (nanoseconds < 0 ? -0.5 : 0.5)) / 1e6}`;
  // Copying the properties would run the getter that loads `fs.promises`.
  return Object.assign(Object.create(fs), process.platform === "linux" && nonBlockingPipes(fs), {
    lock: lockRecord,
    /** @type {(path: string, accessed: bigint, modified: bigint) => void} */
    setTimes: (path, accessed, modified) => fs.lutimesSync(path, seconds(accessed), seconds(modified)),
    /** @type {(isGroup: boolean) => { name: string, id: number }[]} */
    accounts(isGroup) {
      const lines = fs.readFileSync(isGroup ? "/etc/group" : "/etc/passwd", "utf8").split("\n");
      const accounts = lines.map((line) => line.split(":")).map(([name, , id]) => ({ name, id: Number(id) }));
      // A directory service, as on macOS, may be all that knows the current user.
      if (!isGroup && !accounts.some(({ id }) => id === process.geteuid?.())) {
        const user = node?.("os").userInfo();
        if (user) accounts.push({ name: user.username, id: user.uid });
      }
      return accounts;
    },
  });
}

/**
 * A non-blocking pipe reads as empty before its first writer has come, just as after its last has left.
 * @param {typeof import("node:fs")} fs
 * @returns {Pick<import("./api.mjs").Disk, "openPipe" | "readSync" | "closeSync">}
 */
function nonBlockingPipes(fs) {
  /** @type {Map<number, number>} For each pipe that has shown no writer yet, when to call `isReadable` next. */
  const unconnected = new Map();
  return {
    openPipe(path, flags) {
      const fd = fs.openSync(path, (flags & ~fs.constants.O_CREAT) | fs.constants.O_NONBLOCK);
      unconnected.set(fd, 0);
      return fd;
    },
    readSync(fd, bytes, offset, length, position) {
      const due = unconnected.get(fd);
      // Data, or an `EAGAIN` from the system, shows that there has been a writer.
      unconnected.delete(fd);
      const count = fs.readSync(fd, bytes, offset, length, position);
      if (count || due === undefined) return count;
      const isDue = performance.now() >= due;
      if (isDue && isReadable(fd)) return fs.readSync(fd, bytes, offset, length, position);
      unconnected.set(fd, isDue ? performance.now() + 1000 : due);
      return fail("EAGAIN");
    },
    closeSync(fd) {
      unconnected.delete(fd);
      fs.closeSync(fd);
    },
  };
}

/** @type {(fd: number) => boolean} Only `select`, which Node lacks, notices a writer that has left without writing. */
const isReadable = (fd) => {
  const script = "my $set=chr(1<<3);exit select($set,undef,undef,0)";
  return runPerl(script, [], ["ignore", "ignore", "ignore", fd]) === 1;
};

/** @type {(script: string, args: string[], stdio: (number | "ignore")[]) => number | null | undefined} Its status. */
const runPerl = (script, args, stdio) =>
  node?.("child_process").spawnSync("/usr/bin/perl", ["-e", script, ...args], { stdio, env: {} }).status;

/**
 * Node has no `fcntl`, so the system's Perl calls it on an inherited descriptor. An open file description lock outlives
 * that child process, ends when the file is closed, and conflicts with the record locks of JVMs and other programs.
 * @type {import("./api.mjs").Disk["lock"]}
 */
function lockRecord(fd, request, start, length) {
  // The number of F_OFD_SETLK, the layout of `struct flock`, and its fields.
  const call = /** @type {Record<string, unknown[]>} */ ({
    linux: [37, "s s x4 q q i x4", request, 0, start, length, 0],
    darwin: [90, "q q i s s", start, length, 0, [1, 3, 2][request], 0],
  })[process.platform];
  if (!call || !node) fail("ENOTSUP");
  const script =
    "my($command,$layout,@fields)=@ARGV;my $lock=pack($layout,@fields);fcntl(STDIN,$command,$lock)||exit $!";
  const status = runPerl(script, call.map(String), [fd, "ignore", "ignore"]);
  const { EAGAIN, EACCES } = node("os").constants.errno;
  if (status !== 0) fail(status === EAGAIN || status === EACCES ? "EAGAIN" : "ENOTSUP");
}
