// Writes the views of the web platform. Argument: the folder for the Java sources.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtins } from "./builtins.mjs";
import { containers, otherDefinitions } from "./definitions.mjs";
import { callbackSource, enumSource, viewSource } from "./sources.mjs";
import { supportOf } from "./support.mjs";
import { mentioned } from "./types.mjs";
import { globalsOf, viewOf } from "./views.mjs";

/** @import { View } from "./model.mjs" */

const folder = join(process.argv[2], "cortado", "web");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

/** @type {(name: string, source: string) => void} Two definitions with one name in Java are an error. */
const write = (name, source) => writeFileSync(join(folder, `${name}.java`), source, { flag: "wx" });

/** @type {(view: View) => void} */
const writeView = (view) => write(view.name, viewSource(view));

builtins.forEach(writeView);
for (const container of containers.values()) {
  if (container.kind !== "dictionary" && supportOf(container)) mentioned.add(container.name);
}
// Writing one type mentions others, which this loop then comes to.
for (const name of mentioned) {
  const [container, other] = [containers.get(name), otherDefinitions.get(name)];
  if (container) writeView(viewOf(container));
  if (container?.name === "Window") writeView(globalsOf(viewOf(container)));
  if (other?.type === "enum") write(name, enumSource(other));
  if (other?.type === "callback" || other?.type === "callback interface") write(name, callbackSource(other));
}
