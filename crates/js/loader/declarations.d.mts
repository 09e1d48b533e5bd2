/** Where a module can come from: a URL, a file's path in Node, a response, its bytes, or a compiled module. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

export interface LoadOptions {
  /** The module to load. The default is the `.wasm` file beside the loader. */
  module?: ModuleSource | PromiseLike<ModuleSource>;
  /** Receives the text of `System.out`. The default is the process's stdout in Node, and `console.log` elsewhere. */
  stdout?: (text: string) => void;
  /** Receives the text of `System.err`. The default is the process's stderr in Node, and `console.error` elsewhere. */
  stderr?: (text: string) => void;
}

export interface Library {
  /**
   * Runs the program from a fresh state, and gives its exit status. `System.exit` ends only the Java program.
   * The promise is rejected if the engine stops the program, as when its stack is exhausted.
   */
  main(args?: readonly string[]): Promise<number>;
}

/** Fetches and compiles the module. */
export function load(options?: LoadOptions): Promise<Library>;
