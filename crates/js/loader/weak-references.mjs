// Backs Java's weak and phantom references with `WeakRef`s, for the runtime's `HostReferences`. Only a module with
// WasmGC that creates such references gets this file.

/** @import { Any, Instance, Reference, WeakLink } from "./api.mjs" */

import { node } from "./host.mjs";

/**
 * @param {(js: WebAssembly.ModuleImports, isOpen: boolean) => Promise<Instance>} instantiate
 * @param {Any} js
 * @param {boolean} isOpen whether JavaScript can call into Java after `main` has ended
 * @returns {Promise<Instance>}
 */
export async function withWeakReferences(instantiate, js = {}, isOpen = false) {
  /** @type {Set<WeakLink>} Those of references with a queue. */
  const links = new Set();
  /** @type {Reference[]} */
  const cleared = [];
  let nextSweep = 0;
  let collections = 0;
  let isRequested = false;
  let wantsCollection = false;
  let hasEnded = false;

  /** @type {(link: WeakLink) => void} A reference that is itself dead is not enqueued. */
  const retire = (link) => {
    registry.unregister(link);
    const reference = links.delete(link) && link.reference.deref();
    if (!reference) return;
    cleared.push(reference);
    requestProcessing();
  };

  // An object that nothing refers to dies in the next full collection.
  const awaitCollection = () => registry.register({}, null);
  /** @type {FinalizationRegistry<WeakLink | null>} */
  const registry = new FinalizationRegistry((link) => {
    if (link) return retire(link);
    collections++;
    awaitCollection();
    requestProcessing();
  });

  // The registry reports deaths only between jobs, and never those of the references.
  const sweep = () => {
    for (const link of links) if (!link.referent.deref() || !link.reference.deref()) retire(link);
    nextSweep = 2 * links.size + 256;
  };

  /** @type {(collects: boolean) => void} */
  const release = (collects) => {
    clearKeptObjects();
    if (collects) globalThis.gc?.();
    if (collects) collections++;
    if (collects || links.size > nextSweep) sweep();
    clearKeptObjects();
  };

  const requestProcessing = () => {
    if (isRequested) return;
    isRequested = true;
    queueMicrotask(() => {
      isRequested = false;
      const processReferences = instance.exports["processReferences#"];
      if (hasEnded || !processReferences) return;
      processReferences();
      // Stale locals in the frames that called `System.gc()` may have kept objects alive. Those frames are gone now.
      if (wantsCollection) release(true);
      else if (links.size > nextSweep) sweep();
      wantsCollection = false;
    });
  };

  js["requestProcessing#"] = requestProcessing;
  /** @type {(reference: Reference, referent: object, isWatched: number) => WeakRef<object>} */
  js["createWeakRef#"] = (reference, referent, isWatched) => {
    const weak = new WeakRef(referent);
    if (!isWatched) return weak;
    const link = { reference: new WeakRef(reference), referent: weak };
    links.add(link);
    registry.register(referent, link, link);
    return weak;
  };
  js["deref#"] = (/** @type {WeakRef<object>} */ weak) => weak.deref() ?? null;
  js["countCollections#"] = () => collections;
  js["releaseReferents#"] = (/** @type {number} */ collects) => {
    release(!!collects);
    wantsCollection ||= !!collects;
    if (collects) requestProcessing();
    return cleared.length > 0;
  };
  js["nextCleared#"] = () => cleared.pop() ?? null;

  const instance = await instantiate(js, isOpen);
  awaitCollection();
  return {
    ...instance,
    async main(args) {
      hasEnded = false;
      try {
        const status = instance.main(args);
        return typeof status === "number" ? status : await status;
      } finally {
        hasEnded = !isOpen;
      }
    },
  };
}

/** @type {Any} */
let emptyContext;

/**
 * Lets the targets of `WeakRef`s die before the current job ends. Only Node can: V8 drops them whenever it has drained
 * a microtask queue, and this context has a queue of its own.
 */
const clearKeptObjects = () => {
  try {
    const vm = node?.("vm");
    emptyContext ??= vm?.createContext({}, { microtaskMode: "afterEvaluate" });
    vm?.runInContext("", emptyContext);
  } catch {
    // Some hosts have only a stub of `vm`. The targets then live until the job ends, as in a browser.
  }
};
