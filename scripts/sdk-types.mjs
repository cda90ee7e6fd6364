import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";

const FOLDER = join("dist", "types");

/** Writes the declarations of `lanekeeper/client`, with imports that resolve under any project's settings. */
export function writeSdkTypes() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "client/tsconfig.types.json"], {
    stdio: "inherit",
  });
  const reached = new Set([join(FOLDER, "client", "sdk.d.ts")]);
  for (const file of reached) {
    const text = readFileSync(file, "utf8").replace(/(?<=from ")(@|\.)\/([^"]+)/g, (_, start, path) => {
      const target = join(start === "@" ? FOLDER : dirname(file), path);
      reached.add(`${target}.d.ts`);
      return `./${relative(dirname(file), target).replaceAll("\\", posix.sep)}.js`;
    });
    writeFileSync(file, text);
  }
  for (const path of readdirSync(FOLDER, { recursive: true }))
    if (path.endsWith(".d.ts") && !reached.has(join(FOLDER, path))) rmSync(join(FOLDER, path));
}
