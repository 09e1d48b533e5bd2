// Runs compiled classes once. The page stops a program by ending this worker.

import { load } from "./Runner.mjs";

/** A program that prints without end must not flood the page. */
const MAX_OUTPUT = 100_000;

onmessage = async ({ data: classes }) => {
  let printed = 0;
  const print = (text) => {
    postMessage({ text: text.slice(0, MAX_OUTPUT - printed) });
    if ((printed += text.length) > MAX_OUTPUT) throw new Error("The program has printed too much.");
  };
  try {
    const files = new Map(classes.map(({ name, bytes }) => [`/${name}.class`, new Uint8Array(bytes)]));
    const runner = await load({ files, stdout: print, stderr: print });
    const status = await runner.main(classes.map(({ name }) => name));
    postMessage({ end: `Exit status ${status}` });
  } catch (error) {
    postMessage({ text: `\n${error.message}`, end: "Stopped" });
  }
};
