// Asks MDN's compatibility data what Chrome, Firefox and Safari all have.

import { createRequire } from "node:module";
import { containers, lineage } from "./definitions.mjs";

/** @import { BrowserName, CompatData, CompatStatement, Identifier } from "@mdn/browser-compat-data/types" */
/** @import { Container } from "./model.mjs" */

/** @type {CompatData} */
const { api, webassembly } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @type {BrowserName[][]} Some features, such as touch events, are only in a browser's mobile version. */
const BROWSERS = [
  ["chrome", "chrome_android"],
  ["firefox", "firefox_android"],
  ["safari", "safari_ios"],
];

/** @type {(statement: CompatStatement, browser: BrowserName) => boolean} */
const isShipped = ({ support }, browser) =>
  [support[browser] ?? []]
    .flat()
    .filter((it) => !it.version_removed && !it.flags && !it.prefix && !it.alternative_name)
    .some((it) => it.version_added && it.version_added !== "preview");

/** @type {(feature: Identifier | undefined) => CompatStatement | undefined} */
const ifEverywhere = (feature) => {
  const statement = feature?.__compat;
  return statement && BROWSERS.every((versions) => versions.some((it) => isShipped(statement, it)))
    ? statement
    : undefined;
};

/** @type {(container: Container) => Identifier | undefined} */
const featureOf = ({ name, namespace }) => {
  if (name === "WebAssembly") return webassembly.api;
  return namespace === "WebAssembly" ? webassembly.api[name] : api[name];
};

/** @type {(container: Container) => CompatStatement | undefined} What is known of it, if all browsers have it. */
export const supportOf = (container) => ifEverywhere(featureOf(container));

/**
 * The same for a member. The data may list it higher or lower in the hierarchy than the specification does.
 * @type {(container: Container, name: string, isStatic?: boolean) => CompatStatement | undefined}
 */
export function supportOfMember(container, name, isStatic) {
  const key = isStatic ? `${name}_static` : name;
  const own = featureOf(container)?.[key];
  if (own || isStatic) return ifEverywhere(own);
  const isGlobal = lineage(container.name).some((it) => /^Window$|GlobalScope$/.test(it.name));
  const related = [...containers.values()].filter((it) => it.parent === container.name).concat(lineage(container.name));
  const features = [isGlobal ? api[key] : undefined, ...related.map((it) => featureOf(it)?.[key])];
  return features.map(ifEverywhere).find(Boolean);
}

/** @type {(container: Container, name: string) => boolean} Some methods, such as `scrollTo`, once gave nothing. */
export function mayLackPromise(container, name) {
  const promise = featureOf(container)?.[name]?.returns_promise;
  return !!promise && !ifEverywhere(promise);
}

/**
 * The support of an attribute such as `onclick`. The data lists each event only on the interface that fires it.
 * @type {(container: Container, name: string) => CompatStatement | undefined}
 */
export function supportOfHandler(container, name) {
  const key = `${name.slice("on".length)}_event`;
  const own = featureOf(container)?.[key];
  const features = own ? [own] : Object.values(api).map((it) => /** @type {Identifier} */ (it)[key]);
  return features.map(ifEverywhere).find(Boolean);
}
