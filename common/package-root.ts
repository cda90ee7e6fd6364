import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A path inside the installed package, whether this runs from a bundle or from source. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("lanekeeper/package.json")), ...parts);
}
