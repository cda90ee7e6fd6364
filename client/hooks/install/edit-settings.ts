import type { Node } from "jsonc-parser";
import { Problem } from "@/common/errors";
import { append, parse, remove, replace, valueAt } from "./json-text";
import type { Settings } from "./targets";

/** The hook's bundle. A command that names it is Lanekeeper's, wherever the package was installed. */
export const HOOK_FILE = "lanekeeper-hook.cjs";

export interface Change {
  action: "added" | "changed" | "removed";
  what: string;
}

export interface Edited {
  text: string;
  /** Nothing of anyone's is left in it. */
  isBare?: boolean;
  changes: Change[];
}

function readHooks(text: string): { root: Node; hooks?: Node } {
  const root = parse(text);
  const hooks = valueAt(root, "hooks");
  if (root.type !== "object") throw new Problem("invalid", "It does not hold a JSON object.");
  if (hooks && hooks.type !== "object") throw new Problem("invalid", 'Its "hooks" is not an object.');
  return { root, hooks };
}

/** Lanekeeper's commands for an event, whether they stand in its list or in a group. */
function ownCommands(text: string, event: string): Node[] {
  const list = valueAt(readHooks(text).hooks, event);
  if (list && list.type !== "array") throw new Problem("invalid", `Its "hooks.${event}" is not a list.`);
  return (list?.children ?? [])
    .flatMap((entry) => valueAt(entry, "hooks")?.children ?? entry)
    .flatMap((handler) => valueAt(handler, "command") ?? [])
    .filter(({ value }) => String(value).includes(HOOK_FILE));
}

function addEntry(text: string, event: string, entry: object): string {
  const { root, hooks } = readHooks(text);
  if (!hooks) return append(text, root, { [event]: [entry] }, "hooks");
  const list = valueAt(hooks, event);
  return list ? append(text, list, entry) : append(text, hooks, [entry], event);
}

/** Removes a command's handler, and each group, list and object that holds nothing else, not even a comment. */
function removeCommand(text: string, command: Node): string {
  let doomed = command.parent?.parent ?? command;
  for (let up = doomed.parent; up?.parent; up = up.parent) {
    const rest =
      text.slice(up.offset, doomed.offset) + text.slice(doomed.offset + doomed.length, up.offset + up.length);
    if (up.type !== "property" && !/^[[{][\s,]*[\]}]$/.test(rest)) break;
    doomed = up;
  }
  return remove(text, doomed);
}

export function addHooks(before: string, { events, entry, frame = {} }: Settings, command: string): Edited {
  let text = before.trim() ? before : "{}\n";
  const changes: Change[] = [];
  for (const [name, value] of Object.entries(frame)) {
    const { root } = readHooks(text);
    if (valueAt(root, name)) continue;
    text = append(text, root, value, name);
    changes.push({ action: "added", what: name });
  }
  for (const event of events) {
    const [own] = ownCommands(text, event);
    if (own?.value === command) continue;
    text = own ? replace(text, own, command) : addEntry(text, event, entry(command));
    changes.push({ action: own ? "changed" : "added", what: `hooks.${event}` });
  }
  return { text, changes };
}

export function removeHooks(before: string, { events, frame = {} }: Settings): Edited {
  let text = before;
  const changes: Change[] = [];
  for (const event of before.trim() ? events : [])
    for (let [own] = ownCommands(text, event); own; [own] = ownCommands(text, event)) {
      text = removeCommand(text, own);
      changes.push({ action: "removed", what: `hooks.${event}` });
    }
  return { text, changes, isBare: text.replace(/\s/g, "") === JSON.stringify(frame) };
}
