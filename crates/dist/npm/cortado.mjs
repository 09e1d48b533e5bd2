#!/usr/bin/env node
// Runs the binary of this platform's package, and ends as that does.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

/** @type {NodeJS.Signals[]} */
const FORWARDED = ["SIGHUP", "SIGINT", "SIGTERM"];
const require = createRequire(import.meta.url);

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(`error: ${message}`);
  process.exit(1);
};

function findBinary() {
  const name = `@cortado/${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/${process.platform === "win32" ? "cortado.exe" : "cortado"}`);
  } catch {
    return name in require("./package.json").optionalDependencies
      ? fail(`the package ${name}, which has the binary, is not installed; install it, or do not omit optional ones`)
      : fail(`there is no binary for ${process.platform} on ${process.arch}; build cortado with \`cargo install\``);
  }
}

const binary = findBinary();
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
// On Windows the console tells the child itself, and `kill` would end it at once.
for (const signal of FORWARDED) process.on(signal, () => process.platform === "win32" || child.kill(signal));
child.on("error", (error) => fail(`cannot start ${binary}: ${error.message}`));
child.on("exit", (status, signal) => {
  // A shell goes on with its script after Ctrl-C, unless the command has died of the signal.
  if (signal && FORWARDED.includes(signal)) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(signal ? 128 + constants.signals[signal] : status);
});
