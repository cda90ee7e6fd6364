import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

/** Installs what we compare against, once and outside the project. Returns its `node_modules`. */
export async function installPeer(name, packages) {
  const folder = join(tmpdir(), `lanekeeper-bench-${name}`);
  if (!existsSync(join(folder, "package-lock.json"))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), "{}");
    await execa({ cwd: folder })`npm install --ignore-scripts ${packages}`;
  }
  return join(folder, "node_modules");
}
