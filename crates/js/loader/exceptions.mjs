// Turns Java's exceptions into JavaScript's errors, and back.

/** @import { Any, Bridge, Converter, Reference } from "./api.mjs" */

import { define, isObject, named, sketch } from "./helpers.mjs";
import { Exit, Raised } from "./host.mjs";
import { addErrorMethods } from "./members.mjs";
import { standFor } from "./references.mjs";

/** @type {(bridge: Bridge, name: string) => Converter} */
export const converterNamed = ({ api, types }, name) => types[api.types.findIndex((type) => type.name === name)];

/**
 * Gives the error Java's frames. Finding them may take a request for the trace table, so it waits until they are read.
 * @type {(bridge: Bridge, error: Error, exception: Reference) => void}
 */
const addStack = (bridge, error, exception) => {
  /** @type {string | undefined} */
  let stack;
  const title = `${error}`;
  const frames = () => converterNamed(bridge, "java.lang.String").toJs(bridge.wasm["frames#"](exception));
  Object.defineProperty(error, "stack", {
    get() {
      stack ??= bridge.guard?.hasFailed ? title : title + frames().replaceAll("\t", "    ");
      return stack;
    },
    set(value) {
      stack = value;
    },
    configurable: true,
  });
};

/** @type {(bridge: Bridge, exception: Reference) => unknown} What JavaScript sees of an exception and its causes. */
export const errorOf = (bridge, exception) => {
  const { wasm, held, errors } = bridge;
  const text = converterNamed(bridge, "java.lang.String").toJs;
  const seen = (/** @type {Reference} */ it) => {
    const thrown = wasm["thrown#"](it);
    return thrown ? held.get(thrown) : errors.get(it);
  };
  /** @type {[Error, Reference][]} */
  const made = [];
  for (let next = exception; next && !errors.has(next) && !wasm["thrown#"](next); next = made[made.length - 1][1]) {
    const error = standFor(bridge, Error(text(wasm["message#"](next)) ?? ""), next);
    named(error, text(wasm["class#"](next)));
    define(error, "javaClass", error.name);
    if (wasm["frames#"]) addStack(bridge, error, next);
    // #region (errors)
    addErrorMethods(bridge, error, next);
    // #endregion
    errors.set(next, error);
    made.push([error, wasm["cause#"](next)]);
  }
  for (const [error, cause] of made) if (cause) error.cause = seen(cause);
  return seen(exception);
};

/** @type {(bridge: Bridge, error: Any) => never} Passes on what has come out of a call into the module. */
export const throwInJs = (bridge, error) => {
  if (error instanceof Exit || bridge.guard?.hasFailed) bridge.instance?.stop?.(error);
  const tag = bridge.wasm["exception#"];
  const isTagged = tag && error instanceof /** @type {Any} */ (WebAssembly).Exception && error.is(tag);
  const exception = isTagged ? error.getArg(tag, 0) : bridge.heap?.exceptionOf(error);
  throw exception ? errorOf(bridge, exception) : error;
};

/** @type {(bridge: Bridge, error: Any) => never} Passes on what a function that Java has called throws. */
export const throwInJava = (bridge, error) => {
  if (bridge.guard?.hasFailed) throw bridge.guard.error;
  if (error instanceof Exit || error instanceof Raised) throw error;
  const { wasm, references, errors } = bridge;
  const exception = references.get(error);
  if (exception && errors.get(exception) === error) wasm["rethrow#"](exception);
  const message = isObject(error) && !(error instanceof Error) ? sketch(error) : String(error);
  const [text, anyValue] = ["java.lang.String", "cortado.js.JsValue"].map((name) => converterNamed(bridge, name));
  wasm["throw#"](text.toJava(message), anyValue.toJava(error));
  throw error;
};
