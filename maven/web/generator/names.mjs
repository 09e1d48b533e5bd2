// Turns WebIDL's names into Java's.

/** @import { Container } from "./model.mjs" */

const KEYWORDS = `abstract assert boolean break byte case catch char class const continue default do double else enum
  extends false final finally float for goto if implements import instanceof int interface long native new null package
  private protected public return short static strictfp super switch synchronized this throw throws transient true try
  void volatile while yield`.split(/\s+/);

/** The methods of `Object` that a view cannot have, or that mean something else there. */
const OF_OBJECT = ["equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "wait"];

/** @type {(name: string) => string} */
export const variableName = (name) => {
  const camelCase = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  return KEYWORDS.includes(camelCase) ? `${camelCase}_` : camelCase;
};

/** @type {(name: string) => string} */
export const methodName = (name) => (OF_OBJECT.includes(name) ? `${name}_` : variableName(name));

/** @type {(container: Container) => string} The namespace keeps `Module` and `Exception` apart from `java.lang`'s. */
export const className = ({ namespace = "", name }) => namespace + name[0].toUpperCase() + name.slice(1);

/** @type {(value: string) => string} The constant for a value of an enum. */
export const constantName = (value) => {
  const words = value.replace(/([a-z])([A-Z])/g, "$1_$2").replace(/\W+/g, "_");
  return (words || "empty").toUpperCase().replace(/^\d/, "_$&");
};
