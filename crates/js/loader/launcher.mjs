// Runs `main` if Node was started with the loader as its program.

import { fs, node } from "./host.mjs";
import { load } from "./loader.mjs";

// The file starts itself again in a worker, since only a worker can have a larger stack.
// Releases of Node that lack `import.meta.main` come here too, if only to learn that they are too old.
if (node && (import.meta.main ?? process.argv[1] === import.meta.filename)) {
  const { Worker, isMainThread } = node("worker_threads");
  const argv = process.argv.slice(2);
  if (isMainThread) {
    // Forwarding the worker's streams would make the process's pipes non-blocking. The program writes to them directly.
    new Worker(new URL(import.meta.url), { argv, stdout: true, stderr: true, resourceLimits: { stackSizeMb: 64 } })
      .on("error", (error) => {
        const hint = error.name === "CompileError" ? "\nThe module needs Node 24 or later." : "";
        console.error(`error: ${error.message}${hint}`);
      })
      .on("exit", (status) => process.exit(status));
  } else {
    // #region (imports)
    // An import may use the console, and the worker's own leads nowhere.
    const [stdout, stderr] = [1, 2].map(
      (fd) => new (node("stream").Writable)({ write: (bytes, _, done) => done(void fs?.writeFileSync(fd, bytes)) }),
    );
    globalThis.console = new console.Console(stdout, stderr);
    // #endregion
    load()
      .then((library) => library.main(argv))
      .then((status) => process.exit(status));
  }
}
