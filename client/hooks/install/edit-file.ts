import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "@/client/hub-error";
import { Problem } from "@/common/errors";
import type { Change, Edited } from "./edit-settings";

const BOM = "\uFEFF";

/** Replaces the file in one step, behind any link and with its permissions. */
function save(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  if (!existsSync(file)) writeFileSync(file, "");
  const real = realpathSync(file);
  const draft = `${real}.${process.pid}`;
  accessSync(real, constants.W_OK);
  writeFileSync(draft, text, { mode: 0o600 });
  chmodSync(draft, statSync(real).mode);
  renameSync(draft, real);
}

/** Applies an edit to a file's text, which is empty if there is no file. If anything fails, the file is as it was. */
export function editFile(file: string, edit: (text: string) => Edited): Change[] {
  try {
    const bytes = existsSync(file) ? readFileSync(file) : undefined;
    const whole = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    const bom = whole.startsWith(BOM) ? BOM : "";
    const { text, changes, isBare } = edit(whole.slice(bom.length));
    if (changes.length === 0) return changes;
    if (isBare && !lstatSync(file).isSymbolicLink()) rmSync(file);
    else save(file, bom + text);
    return changes;
  } catch (error) {
    throw new Problem("invalid", `${file} was left alone. ${messageOf(error)}`);
  }
}
