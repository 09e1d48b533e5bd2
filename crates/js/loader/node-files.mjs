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
  return Object.assign(Object.create(fs), {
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
  const { status } = node("child_process").spawnSync("/usr/bin/perl", ["-e", script, ...call.map(String)], {
    stdio: [fd, "ignore", "ignore"],
    env: {},
  });
  const { EAGAIN, EACCES } = node("os").constants.errno;
  if (status !== 0) fail(status === EAGAIN || status === EACCES ? "EAGAIN" : "ENOTSUP");
}
