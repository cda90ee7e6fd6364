import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Streak } from "@/client/hints/streak";
import type { Finish } from "@/client/hub-types";
import type { ToolUse } from "@/common/hints/tools";
import type { Link } from "./link";
import { readJson, withLock, writeJson } from "./store";

const FORGET_AFTER_MS = 7 * 86_400_000;

export type Verdict = Omit<Finish, "leaseToken">;

export interface HeldTask {
  id: string;
  leaseToken: string;
  renewedAtMs: number;
  /** Why it must not be worked on any more. */
  stopped?: string;
  /** A person has spoken since it was claimed, so the turn may be about something else. */
  isSteered?: boolean;
  /** What the model's latest message says of it. */
  verdict?: Verdict;
  nudgeId?: string;
}

export interface Conversation {
  /** Set from `execution_started` until `execution_finished`. */
  workingSinceMs?: number;
  task?: HeldTask;
  /** A task's ending that the hub has not taken yet. */
  unsent?: Finish;
  keeperPid?: number;
  /** How often in a row the turn has been continued. */
  continuations?: number;
  /** The latest end of a turn that a second copy of the event must not repeat. */
  lastEnd?: { id?: string; answeredAtMs: number };
  lastTrouble?: string;
  streak?: Streak;
  countedCalls?: string[];
  unreported?: ToolUse;
}

export function readConversation({ files }: Link): Conversation {
  return readJson(files.conversation) ?? {};
}

function forgetOld(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const changedAtMs = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
    if (changedAtMs && Date.now() - changedAtMs > FORGET_AFTER_MS) rmSync(file, { force: true });
  }
}

/** Stores what `change` does to the state, even if it then throws. Changes to one conversation take turns. */
export function changeConversation<Result>(
  link: Link,
  change: (state: Conversation) => Result | Promise<Result>,
): Promise<Result> {
  const file = link.files.conversation;
  return withLock(file, async () => {
    if (!existsSync(file)) forgetOld(dirname(file));
    const state = readConversation(link);
    const before = JSON.stringify(state);
    try {
      return await change(state);
    } finally {
      if (JSON.stringify(state) !== before) writeJson(file, state);
    }
  });
}
