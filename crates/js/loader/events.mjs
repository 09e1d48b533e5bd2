// Wakes the threads that wait for the host, for the runtime's `LoaderEvents`. Only a module that has such waits gets it.

/** @import { Any } from "./api.mjs" */

/**
 * @param {Record<string, Any>} cortado
 * @param {Any} js
 * @returns {(handle: number) => void} marks the pollable with this handle, in the next turn at the latest
 */
export function addEvents(cortado, js) {
  /** @type {number[]} */
  const marked = [];
  let delivered = 0;
  // #region next_event
  cortado.next_event = () => {
    if (delivered < marked.length) return marked[delivered++];
    marked.length = delivered = 0;
    return 0;
  };
  // #endregion
  return (handle) => {
    if (marked.push(handle) === 1) js["schedule#"](0, 1);
  };
}
