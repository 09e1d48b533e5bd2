// Adds the exported functions and classes to the library. Only a module that has some gets this.

/** @import { Any, AnyFunction, Bridge, ExportedClass, Member, Reference } from "./api.mjs" */

import { addSettlers, invoke } from "./calls.mjs";
import { define, named, sketch } from "./helpers.mjs";
import { handleOf, isInstance } from "./references.mjs";

/** @type {(bridge: Bridge, library: object) => void} */
export const addExports = (bridge, library) => {
  const { api } = bridge;
  addMembers(bridge, library, api.functions, "");
  bridge.classes = api.classes.map((exported) => classOf(bridge, exported));
  for (const [index, { name }] of api.classes.entries()) define(library, name, bridge.classes[index]);
};

/** @type {(bridge: Bridge, exported: ExportedClass) => AnyFunction} */
const classOf = (bridge, { name, type, constructors, statics, methods }) => {
  /** @param {unknown[]} args */
  function Class(...args) {
    if (!constructors.length) throw TypeError(`${name} has no public constructor`);
    if (new.target !== Class) throw TypeError(`${name} must be called with new, and cannot be extended`);
    // #region (copies)
    if (bridge.types[type].explain) return invoke(bridge, { name, overloads: constructors }, [], args);
    // #endregion
    return invoke(bridge, { name, overloads: constructors }, [], args, (reference) => handleOf(bridge, reference));
  }
  /** @type {(value: Any) => boolean} */
  const hasInstance = (value) => isInstance(bridge, type, bridge.references.get(value));
  named(Class, name);
  define(Class, Symbol.hasInstance, hasInstance);
  define(Class.prototype, Symbol.toStringTag, name);
  addMembers(bridge, Class, statics, `${name}.`);
  addMethods(bridge, Class.prototype, { name, type, methods });
  return Class;
};

/** @type {(bridge: Bridge, prototype: object, exported: Pick<ExportedClass, "name" | "type" | "methods">) => void} */
export const addMethods = (bridge, prototype, { name, type, methods }) =>
  addMembers(bridge, prototype, methods, `${name}.`, (self) => {
    const reference = bridge.references.get(self);
    if (reference && isInstance(bridge, type, reference)) return reference;
    throw TypeError(`a method of ${name} was called on ${sketch(self)}`);
  });

/**
 * @param {Bridge} bridge
 * @param {object} target
 * @param {Member[]} members
 * @param {string} prefix of their names in messages
 * @param {(self: Any) => Reference} [receiver]
 */
const addMembers = (bridge, target, members, prefix, receiver) => {
  for (const { name, overloads } of members) {
    for (const overload of overloads) if (overload.async) addSettlers(bridge, overload);
    const member = { name: prefix + name, overloads };
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const method = function (...args) {
      return invoke(bridge, member, receiver ? [receiver(this)] : [], args);
    };
    define(target, name, named(method, name));
  }
};
