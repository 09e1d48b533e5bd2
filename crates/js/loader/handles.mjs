// The part of the loader that has a module with a linear heap look like one with WasmGC. Only such a module gets it.
//
// Its objects move, so they cross as numbers, which the runtime's `Handles` gives out. Here each number gets an object
// for the bridge to use as a reference. That stays open while a call is converting it, or a JavaScript value needs it.

/** @import { Any, AnyFunction, Heap, Instance, OpenHandle } from "./api.mjs" */

import { Raised } from "./host.mjs";

/**
 * @param {WebAssembly.Module} module
 * @param {(js: WebAssembly.ModuleImports) => Promise<Instance>} instantiate
 * @param {Any} js the functions that the module imports, which take and give references
 * @returns {Promise<Instance>}
 */
export async function withHandles(module, instantiate, js = {}) {
  /** @type {Map<number, { deref(): OpenHandle | undefined }>} Weakly, if only JavaScript's values need them. */
  const handles = new Map();
  /** @type {OpenHandle[]} What the calls under way are converting. */
  const converting = [];
  let watched = 0;

  /** @type {(id: number) => void} */
  const forget = (id) => {
    const handle = handles.get(id)?.deref();
    if (handle) handle.id = 0;
    handles.delete(id);
  };

  /** @type {FinalizationRegistry<[number, object]>} */
  const registry = new FinalizationRegistry(([id, weak]) => {
    if (handles.get(id) !== weak) return;
    forget(id);
    raw["close#"](id, false);
  });

  /** @type {(handle: OpenHandle) => OpenHandle} */
  const use = (handle) => {
    handle.uses++;
    converting.push(handle);
    return handle;
  };

  /** @type {(id: number) => OpenHandle | null} */
  const fromJava = (id) => {
    if (!id) return null;
    const known = handles.get(id)?.deref();
    /** @type {OpenHandle} */
    const handle = known ?? { id, uses: 0, isWatched: false, deref: () => handle };
    if (!known) handles.set(id, handle);
    return use(handle);
  };

  /** @type {(value: Any) => Any} */
  const toJava = (value) => {
    if (typeof value !== "object" || !value) return value;
    if (!value.id) throw TypeError("the Java object has been disposed of");
    return value.id;
  };

  /** @type {Heap} */
  const heap = {
    scope(run, earlier = 0) {
      const outer = converting.length - earlier;
      try {
        return run();
      } finally {
        while (converting.length > outer) heap.release(converting.pop());
        heap.sweep();
      }
    },
    sweep() {
      for (let id = watched && raw["nextDead#"](); id; id = --watched && raw["nextDead#"]()) forget(id);
    },
    retain(handle) {
      handle.uses++;
      if (handle.isWatched || handles.get(handle.id) !== handle) return;
      const weak = new WeakRef(handle);
      handles.set(handle.id, weak);
      registry.register(handle, [handle.id, weak]);
    },
    release(handle) {
      if (--handle.uses) return;
      raw["close#"](handle.id, handle.isWatched);
      if (!handle.isWatched) forget(handle.id);
    },
    watch(handle) {
      handle.isWatched = true;
      watched++;
    },
    revive: (handle) => !!handle.id && !!raw["reopen#"](handle.id) && !!use(handle),
    exceptionOf: (error) => (error instanceof Raised ? error.exception : null),
  };

  /** @type {(call: AnyFunction, places: number[]) => AnyFunction} The result is false, which converts to any type. */
  const imported =
    (call, places) =>
    (...args) =>
      heap.scope(() => {
        try {
          const result = call(...args.map((arg, i) => (places.includes(i) ? fromJava(arg) : arg)));
          if (typeof result !== "object") return result;
          raw["answer#"](toJava(result), false);
        } catch (error) {
          if (!(error instanceof Raised)) throw error;
          raw["answer#"](toJava(error.exception), true);
        }
        return false;
      });

  /** @type {Record<string, AnyFunction>} */
  const adapted = {};
  for (const { name } of WebAssembly.Module.imports(module).filter((it) => it.module === "js")) {
    const [symbol, places] = name.split("#handles:");
    adapted[name] = imported(js[symbol], places?.split(",").map(Number) ?? []);
  }
  adapted["raise#"] = (id) => {
    throw new Raised(fromJava(id));
  };

  const instance = await instantiate(adapted);
  const raw = instance.exports;
  /** @type {Instance["exports"]} */
  const exports = Object.assign(Object.create(null), raw, { "heap#": heap });
  for (const [name, call] of Object.entries(raw).filter(([, value]) => typeof value === "function")) {
    const symbol = name.replace(/#handle$/, "");
    /** @type {AnyFunction} */
    const exported = (...args) => call(...args.map(toJava));
    exports[symbol] = symbol === name ? exported : (/** @type {Any[]} */ ...args) => fromJava(exported(...args));
  }
  return { ...instance, exports };
}
