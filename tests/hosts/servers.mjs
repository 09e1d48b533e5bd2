// The trials of HTTP: each host serves the programs of `tests/http`, or runs their client, and must do as HotSpot does.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { transcript } from "../http/visits.mjs";
import { installed, OFFLINE } from "./project.mjs";

/** @import { Project, Trials } from "./project.mjs" */
/** @typedef {(project: Project, name: string) => [program: string, args: string[]]} Launch */

const SOURCES = join(import.meta.dirname, "../http");
const JAVA = join(process.env.JAVA_HOME ?? "", "bin/java");
/** The class path of `JsonService.java`, which `cargo xtask hosts` has fetched. */
const LIBRARIES = process.env.CORTADO_LIBRARIES ?? "";
const SERVERS = ["Routes", "JsonService"];

const BUN_DEFAULT_TYPE =
  /,\["content-type","application\/octet-stream"]|\["content-type","application\/octet-stream"],?/g;

/** The client's lines for what a host's `fetch` refuses, hides or does not tell apart, as `docs/http.md` says. */
const UNTOLD = { deno: /^many fields: .*/gm, bun: /^\/resets: .*/gm, workerd: /^(refused[ a-z]*|\/empty): .*/gm };

/** How each host names its port. The program's own line has the port 0 if it runs in a handler. */
const PORT = /(?:listening on (?:http:\/\/127\.0\.0\.1:)?|serving http:\/\/127\.0\.0\.1:|"port":)([1-9]\d*)\D/i;

/** @type {<T>(project: Project, command: ReturnType<Launch>, use: (port: number) => T | Promise<T>) => Promise<T>} */
async function whileServing(project, [program, args], use) {
  const child = spawn(program, args, { cwd: project.folder, env: { ...process.env, ...OFFLINE }, timeout: 600_000 });
  let output = "";
  try {
    const port = await new Promise((resolve, reject) => {
      child.on("error", reject).on("exit", () => reject(Error(`${program} has ended:\n${output}`)));
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          output += text;
          const found = output.match(PORT);
          if (found) resolve(+found[1]);
        });
      }
    });
    return await use(port);
  } finally {
    child.kill("SIGKILL");
  }
}

/** @type {(name: string) => string[]} The arguments with which a JVM runs a source file. */
const onJvm = (name) => ["-cp", LIBRARIES, join(SOURCES, `${name}.java`)];

/** @type {(project: Project, date: string, name: string) => ReturnType<Launch>} */
function workerd(project, date, name) {
  const modules = [`${name}.workerd.mjs`, `${name}.mjs`].map(
    (file) => `(name = "${file}", esModule = embed "${file}")`,
  );
  project.write(
    "config.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [(name = "main", worker = (
        modules = [${modules}, (name = "${name}.wasm", wasm = embed "${name}.wasm")],
        compatibilityDate = "${date}"
      )), (name = "internet", network = (allow = ["127.0.0.1/32"]))],
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]
    );`,
  );
  return [installed("workerd"), ["serve", "config.capnp", "--control-fd=1"]];
}

/** @type {(cortado: string, heap: string) => Trials} */
export function servers(cortado, heap) {
  /** @type {Map<string, string>} */
  const expected = new Map();
  const built = new Set();

  /** @type {(project: Project, name: string) => void} */
  const build = (project, name) => {
    if (built.has(name)) return;
    project.run(cortado, ["build", join(SOURCES, `${name}.java`), `--heap=${heap}`, "-o", `${name}.wasm`]);
    built.add(name);
  };

  /** @type {(launch: Launch, added?: RegExp) => Trials[string]} `added` is what the host adds to responses. */
  const serves =
    (launch, added = /$^/) =>
    async (project) => {
      for (const name of SERVERS) {
        const visit = (/** @type {number} */ port) => transcript(name, port);
        if (!expected.has(name)) expected.set(name, await whileServing(project, [JAVA, [...onJvm(name), "0"]], visit));
        build(project, name);
        const responses = await whileServing(project, launch(project, name), visit);
        assert.equal(responses.replace(added, ""), expected.get(name));
      }
    };

  /** @type {(project: Project, port: number) => string} Each run of the client needs a peer of its own. */
  const sendOnJvm = (project, port) => project.run(JAVA, [...onJvm("Clients"), `${port}`]);

  /** @type {(untold: RegExp, send: (project: Project, port: number) => string | Promise<string>) => Trials[string]} */
  const sends = (untold, send) => async (project) => {
    const withPeer = (/** @type {typeof send} */ run) =>
      whileServing(project, [JAVA, onJvm("Peer")], (port) => run(project, port));
    if (!expected.has("Clients")) expected.set("Clients", await withPeer(sendOnJvm));
    build(project, "Clients");
    assert.equal((await withPeer(send)).replace(untold, ""), expected.get("Clients")?.replace(untold, ""));
  };

  /** @type {(host: "deno" | "bun", flags: string[]) => Trials[string]} */
  const runsClient = (host, flags) =>
    sends(UNTOLD[host], (project, port) => project.run(installed(host), [...flags, "Clients.mjs", `${port}`]));

  const forDeno = ["--allow-read", "--allow-net=127.0.0.1"];
  return {
    "serve-wasmtime": serves((_, name) => [
      cortado,
      ["serve", join(SOURCES, `${name}.java`), `--heap=${heap}`, "--addr=127.0.0.1:0"],
    ]),
    "serve-node": serves((_, name) => [process.execPath, [`${name}.mjs`, "0"]]),
    "serve-deno": serves((_, name) => [
      installed("deno"),
      ["serve", ...forDeno, "--host=127.0.0.1", "--port=0", `${name}.mjs`],
    ]),
    "serve-bun": serves((project, name) => {
      project.write(
        "serve.js",
        `import handler from "./${name}.mjs";
        console.log("listening on " + Bun.serve({ ...handler, hostname: "127.0.0.1", port: 0 }).port);`,
      );
      return [installed("bun"), ["--no-install", "serve.js"]];
    }, BUN_DEFAULT_TYPE),
    "serve-workerd-2025": serves((project, name) => workerd(project, "2025-01-01", name)),
    "serve-workerd-2026": serves((project, name) => workerd(project, "2026-12-01", name)),
    // A request that is never answered must pass its turn on, and leave the program's state.
    "turns-workerd": async (project) => {
      build(project, "Routes");
      await whileServing(project, workerd(project, "2025-01-01", "Routes"), async (port) => {
        const get = (/** @type {string} */ path) =>
          fetch(`http://127.0.0.1:${port}${path}`, { signal: AbortSignal.timeout(60_000) });
        const abandoned = get("/abandons");
        await setTimeout(1000);
        assert.equal(await (await get("/count")).text(), "visit 2");
        assert.equal((await abandoned).status, 500);
      });
    },
    "send-deno": runsClient("deno", ["run", ...forDeno]),
    "send-bun": runsClient("bun", ["--no-install"]),
    "send-workerd": sends(UNTOLD.workerd, (project, peer) => {
      project.write(
        "Clients.workerd.mjs",
        `import module from "./Clients.wasm";
        import { load } from "./Clients.mjs";
        export default {
          async fetch() {
            let text = "";
            await (await load({ module, stdout: (part) => (text += part) })).main(["${peer}"]);
            return new Response(text);
          },
        };`,
      );
      const visit = async (/** @type {number} */ port) => (await fetch(`http://127.0.0.1:${port}/`)).text();
      return whileServing(project, workerd(project, "2026-12-01", "Clients"), visit);
    }),
  };
}
