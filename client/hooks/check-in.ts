import { HubError, isTransient, messageOf } from "@/client/hub-error";
import type { Hold, Nudge, Standing } from "@/client/hub-types";
import { UNRENEWED_LIMIT_MS } from "@/client/lease-keeper";
import type { Conversation } from "./conversation";
import type { Link } from "./link";
import { readJson, writeJson } from "./store";

/** What a heartbeat brought, or what stands in for it. */
export interface Word {
  askedAtMs: number;
  holds: Hold[];
  nudges: Nudge[];
  /** Why the holds are only the last known ones. */
  trouble?: string;
  /** The lease that it tried to renew, and the hub's refusal if there was one. */
  leaseToken?: string;
  refusal?: string;
}

type Known = Pick<Word, "askedAtMs" | "holds">;

function remember({ files }: Link, { askedAtMs, holds: all }: Known): void {
  const holds = all.filter(({ scope }) => scope !== "task");
  const known = readJson<Known>(files.holds) ?? { askedAtMs: 0, holds: [] };
  // A slow answer to an earlier question must not undo a later one.
  const isOvertaken = known.askedAtMs > askedAtMs && known.askedAtMs <= Date.now();
  if (isOvertaken || JSON.stringify(known.holds) === JSON.stringify(holds)) return;
  try {
    writeJson(files.holds, { askedAtMs, holds });
  } catch (error) {
    // A full disk is no reason to pass over a hold.
    console.error(`lanekeeper: ${messageOf(error)}`);
  }
}

function recall({ files }: Link): Hold[] {
  const holds = readJson<Known>(files.holds)?.holds ?? [];
  return holds.filter(({ expiresAt }) => !expiresAt || Date.parse(expiresAt) > Date.now());
}

/** Sends a heartbeat, which renews the task's lease. It never rejects: with no answer, the last known holds stand. */
export async function checkIn(link: Link, { task }: Conversation, active = false): Promise<Word> {
  const leaseToken = task?.stopped ? undefined : task?.leaseToken;
  const word: Word = { askedAtMs: Date.now(), holds: [], nudges: [], leaseToken };
  try {
    const { holds, nudges }: Standing = await link.hub.heartbeat({ leaseToken, active }).catch((error) => {
      if (!leaseToken || isTransient(error)) throw error;
      word.refusal = messageOf(error);
      return link.hub.heartbeat();
    });
    if (!Array.isArray(holds))
      throw new HubError("unreachable", `${link.hub.url} is not a Lanekeeper server.`);
    remember(link, { ...word, holds });
    return { ...word, holds, nudges };
  } catch (error) {
    const holds = recall(link);
    const state = holds.some(({ mode }) => mode === "stop") ? "held" : "not held";
    return { ...word, holds, trouble: `${messageOf(error)} The last known state stands: ${state}.` };
  }
}

/** Notes that the lease was renewed, or stops the task for good. */
export function heed({ task }: Conversation, { leaseToken, refusal, trouble, askedAtMs }: Word): void {
  if (!task || task.leaseToken !== leaseToken) return;
  if (refusal) task.stopped ??= refusal;
  else if (!trouble) task.renewedAtMs = Math.max(task.renewedAtMs, askedAtMs);
  else if (Date.now() - task.renewedAtMs > UNRENEWED_LIMIT_MS)
    task.stopped ??= `Its lease could not be renewed for ${UNRENEWED_LIMIT_MS / 1000} s.`;
}
