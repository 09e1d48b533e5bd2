// Runs `main` if the loader's own file was started as the program.

import { fs, node } from "./host.mjs";
import { load } from "./loader.mjs";
import { forwardSignals } from "./signals.mjs";

/** Whether this file is the program's entry point. In a bundle, `import.meta` describes the bundle. */
const isEntryPoint = () => {
  const script = globalThis.process?.argv?.[1];
  if (!script || !import.meta.url?.startsWith("file:")) return false;
  // Node before 20.16 gets far enough to say that it is too old.
  if (!fs) return decodeURI(import.meta.url).endsWith(script.replaceAll("\\", "/"));
  if (node("worker_threads")?.workerData === import.meta.url) return true;
  const url = new URL(import.meta.url);
  const isMain = import.meta.main ?? (fs.existsSync(script) && fs.realpathSync(script) === fs.realpathSync(url));
  // A bundle has other code after the loader's last line. Bun would skip a launcher that bundlers may drop as pure.
  return isMain && fs.readFileSync(url, "utf8").trimEnd().endsWith("// End of the loader.");
};

/** @type {(error: Error) => void} */
const report = (error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
};

function launch() {
  if (!isEntryPoint()) return;
  if (!node) return void load().catch(report);
  const { Worker, isMainThread } = node("worker_threads");
  const argv = process.argv.slice(2);
  if (isMainThread) {
    // #region (threads)
    forwardSignals();
    // #endregion
    // The file starts itself again in a worker, since only a worker can have a larger stack.
    // Forwarding the worker's streams would make the process's pipes non-blocking. The program writes to them directly.
    const options = { argv, stdout: true, stderr: true, resourceLimits: { stackSizeMb: 64 } };
    new Worker(new URL(import.meta.url), { ...options, workerData: import.meta.url })
      .on("error", report)
      .on("exit", (status) => process.exit(status));
  } else {
    // #region (imports)
    // An import may use the console, and the worker's own leads nowhere.
    const [stdout, stderr] = [1, 2].map(
      (fd) => new (node("stream").Writable)({ write: (bytes, _, done) => done(void fs?.writeFileSync(fd, bytes)) }),
    );
    globalThis.console = new console.Console(stdout, stderr);
    // #endregion
    // #region (weak)
    // The process is the program's own, so `System.gc()` may turn on V8's `gc`, which only new contexts get.
    /** @type {import("./api.mjs").AnyFunction} */
    const exposeGc = () => {
      node("v8").setFlagsFromString("--expose-gc");
      globalThis.gc = node("vm").runInNewContext("globalThis.gc");
      globalThis.gc?.();
    };
    globalThis.gc ??= Reflect.get(globalThis, "Bun")?.gc.bind(null, true) ?? exposeGc;
    // #endregion
    load()
      .then((library) => library.main(argv))
      .then((status) => process.exit(status));
  }
}

launch();
