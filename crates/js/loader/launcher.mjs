// Runs `main` if the loader's own file was started as the program.

import { fs, hasProcess, node } from "./host.mjs";
import { handler } from "./http-handler.mjs";
import { load, moduleUrl } from "./loader.mjs";
import { forwardSignals } from "./signals.mjs";

/**
 * Whether this file is the program's entry point. In a bundle, `import.meta` describes the bundle. The loader avoids a
 * bare `import.meta.url`, which webpack replaces with the file's path on the machine that builds the bundle.
 */
const isEntryPoint = () => {
  const script = hasProcess && process.argv[1];
  if (!script) return false;
  // Node before 20.16 gets far enough to say that it is too old.
  if (!fs) return isNamedLikeModule(script);
  const file = import.meta.filename;
  if (!file) return false;
  if (node("worker_threads").workerData?.launched === file) return true;
  const isMain = import.meta.main ?? (fs.existsSync(script) && fs.realpathSync(script) === fs.realpathSync(file));
  // A bundle has other code after the loader's last line. Bun would skip a launcher that bundlers may drop as pure.
  return isMain && fs.readFileSync(file, "utf8").trimEnd().endsWith("// End of the loader.");
};

/** @type {(script: string) => boolean} */
const isNamedLikeModule = (script) => {
  try {
    return decodeURI(`${moduleUrl()}`).endsWith(script.replaceAll("\\", "/").replace(/mjs$/, "wasm"));
  } catch {
    // A bundle that is no ES module has no URL.
    return false;
  }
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
    new Worker(import.meta.filename, {
      argv,
      stdout: true,
      stderr: true,
      resourceLimits: { stackSizeMb: 64 },
      workerData: { launched: import.meta.filename },
    })
      .on("error", report)
      .on("exit", (status) => process.exit(status));
  } else {
    // #region (imports)
    // An import may use the console, and the worker's own leads nowhere.
    const [stdout, stderr] = [1, 2].map(
      (fd) => new (node("stream").Writable)({ write: (bytes, _, done) => done(void fs?.writeFileSync(fd, bytes)) }),
    );
    globalThis.console = new (node("console").Console)(stdout, stderr);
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

// #region (handler)
/** A launched program listens where it asks to. If its default export had a `fetch`, Bun would open a second port. */
function launchOrHandle() {
  if (!isEntryPoint()) return handler();
  if (!("Deno" in globalThis && node("worker_threads").isMainThread)) {
    launch();
    return {};
  }
  // Only this call tells `deno serve` from `deno run`.
  const timer = setTimeout(launch);
  /** @type {(address: { hostname: string, port: number }) => void} */
  const onListen = ({ hostname, port }) => {
    clearTimeout(timer);
    console.error(`Listening on http://${hostname}:${port}/`);
  };
  return { ...handler(), onListen };
}

export const defaultHandler = launchOrHandle();
// #endregion
// #region (no-handler)
launch();
// #endregion
