import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "@/common/package-root";

/** The head of the ledger's method. */
const WRITE_AHEAD = /(?:async )?\bwriteAhead\((\w+)\) ?\{/g;
const WITHOUT_WAITING =
  "async writeAhead($1) { this.writeLater($1).catch(() => {}); }\nasync writeLater($1) {";

/** The command line of a copy of the bundle that sends paid and crossing attempts without waiting for their commit. */
export function withoutWriteAhead() {
  // Inside the package, where the bundle finds its other files.
  mkdirSync(packagePath("test-results"), { recursive: true });
  const copy = mkdtempSync(packagePath("test-results", "mutant-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(packagePath("dist"), copy, { recursive: true });
  let matches = 0;
  for (const name of readdirSync(join(copy, "chunks"))) {
    const file = join(copy, "chunks", name);
    const code = readFileSync(file, "utf8");
    matches += code.match(WRITE_AHEAD)?.length ?? 0;
    writeFileSync(file, code.replace(WRITE_AHEAD, WITHOUT_WAITING));
  }
  if (matches !== 1) throw new Error(`The bundle has ${matches} matches for ${WRITE_AHEAD}, and needs one.`);
  return [process.execPath, join(copy, "cli.js")];
}
