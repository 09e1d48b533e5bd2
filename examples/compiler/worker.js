// Runs the formatter and javac off the page's thread. Each request gets one answer.

import { load } from "./Workbench.mjs";

let loading = load();

function compile(workbench, source) {
  const answer = { problems: [], classes: [] };
  workbench.compile(
    source,
    (kind, line, start, end, message) => answer.problems.push({ kind, line, start, end, message }),
    (name, bytes) => answer.classes.push({ name, bytes }),
  );
  return answer;
}

/** A source with a syntax error stays as it is, and javac then says what is wrong. */
function format(workbench, source) {
  try {
    return workbench.format(source);
  } catch (error) {
    if (error.javaClass?.endsWith(".FormatterException")) return source;
    throw error;
  }
}

onmessage = async ({ data: { source, formats } }) => {
  try {
    const workbench = await loading;
    const started = performance.now();
    const text = formats ? format(workbench, source) : source;
    postMessage({ source, text, ...compile(workbench, text), milliseconds: performance.now() - started });
  } catch (error) {
    // An instance that the engine has stopped, as on a full stack, takes no more calls.
    loading = load();
    postMessage({ source, failure: `${error}` });
  }
};
