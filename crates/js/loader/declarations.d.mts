// #region (handles)
/// <reference lib="esnext.disposable" />
// #endregion
/**
 * A URL, a file's path in Node, a `Response`, bytes, or a `WebAssembly.Module`. The type names none of those, since a
 * project has them only with the DOM's library.
 */
export type ModuleSource = string | object;

// #region (bridge)
declare const brand: unique symbol;

/** A Java object that is an instance of these classes and interfaces. */
export interface JavaObject<Types extends string = never> {
  readonly [brand]: Record<Types, true>;
  // #endregion
  // #region (handles)
  /** Lets the Java object go at once, and makes this handle unusable. */
  [Symbol.dispose](): void;
  // #endregion
  // #region (bridge)
}

/** A Java exception. Its `message` and `cause` are the exception's. */
export interface JavaError extends Error {
  /** The name of the exception's class, such as `java.io.IOException`. It is the error's `name` too. */
  javaClass: string;
}

/** The functions of the methods with `@Import`. One that is left out must be inline, or a global. */
export interface Imports {
  readonly [brand]?: never;
  // IMPORTS
  // #endregion
  // #region (views)
  /** What a `@JsClass` names, unless that is a global. */
  [name: string]: unknown;
  // #endregion
  // #region (bridge)
}
// #endregion

export interface LoadOptions {
  // #region (bridge)
  imports?: Imports;
  // #endregion
  /**
   * Keeps the program's files in memory: the contents of each, by its absolute path. The map is updated as the program
   * writes. The default is the real file system in Node, and an empty map elsewhere.
   */
  files?: Map<string, Uint8Array>;
  // #region (http-client)
  /** Sends the program's HTTP requests. The default is Node's own client, and the global `fetch` elsewhere. */
  fetch?: (url: string, init: object) => Promise<object>;
  // #endregion
  /** The module to load. The default is the `.wasm` file beside the loader. */
  module?: ModuleSource | PromiseLike<ModuleSource>;
  /** Receives the text of `System.out`. The default is the process's stdout in Node, and `console.log` elsewhere. */
  stdout?: (text: string) => void;
  /** Receives the text of `System.err`. The default is the process's stderr in Node, and `console.error` elsewhere. */
  stderr?: (text: string) => void;
  /**
   * The table for stack traces: a URL, a file's path in Node, or the parsed JSON. It is read when a trace is first asked
   * for. The default is the `.traces.json` file beside the loader.
   */
  traces?: string | object;
}

export interface Library {
  // EXPORTS
  // #region (main)
  /**
   * Runs `main`, and gives its exit status. `System.exit` ends only the Java program.
   * The promise is rejected if the engine stops the program, as when its stack is exhausted.
   */
  main(args?: readonly string[]): Promise<number>;
  // #endregion
}

/** Fetches and compiles the module. */
export function load(options?: LoadOptions): Promise<Library>;
// #region (handler)

export interface HandlerOptions extends LoadOptions {
  /** The arguments of `main`. */
  args?: readonly string[];
  /** In workerd, how many requests may run at once, each on an instance with its own static fields. The default is 1. */
  instances?: number;
}

/** One of the host's classes, if the project has its declarations. */
type Global<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer T }> ? T : object;

export interface Handler {
  /** Passes a request to the program's `HttpServer`. The first call loads the module and runs `main`. */
  fetch(request: Global<"Request">, ...context: unknown[]): Promise<Global<"Response">>;
}

/** Makes a handler with other options than the default export has. */
export function handler(options?: HandlerOptions): Handler;

declare const defaultHandler: Handler;
export default defaultHandler;
// #endregion
