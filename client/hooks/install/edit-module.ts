import { pathToFileURL } from "node:url";
import type { Harness } from "@/client/hooks/options";
import { Problem } from "@/common/errors";
import { packagePath } from "@/common/package-root";
import type { Edited } from "./edit-settings";

const HEADER =
  "// Written by `lanekeeper hooks install`, which replaces it. `lanekeeper hooks uninstall` removes it.";

/** The module that OpenCode or Pi loads. Without a command, it is removed. */
export function editModule(before: string, harness: Harness, command?: string[]): Edited {
  if (before && !before.includes(HEADER)) throw new Problem("conflict", "Lanekeeper did not write it.");
  const what = "the module";
  const source = pathToFileURL(packagePath("dist", "plugins", `${harness}.js`));
  if (!command) return { text: "", isBare: true, changes: before ? [{ action: "removed", what }] : [] };
  const text = `${HEADER}\nimport hooks from ${JSON.stringify(source)};\n\nexport default hooks(${JSON.stringify(command)});\n`;
  return { text, changes: text === before ? [] : [{ action: before ? "changed" : "added", what }] };
}
