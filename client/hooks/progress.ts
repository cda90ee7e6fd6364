// Progress is only shown to people, so a report that fails is dropped.
import type { Conversation } from "./conversation";
import type { Link } from "./link";

const MAX_DURATION_MS = 2 ** 31 - 1;

export async function reportStarted({ hub }: Link, state: Conversation): Promise<void> {
  if (state.workingSinceMs) return;
  state.workingSinceMs = Date.now();
  await hub.progress({ leaseToken: state.task?.leaseToken, phase: "execution_started" }).catch(() => {});
}

export async function reportFinished({ hub }: Link, state: Conversation): Promise<void> {
  const { workingSinceMs, task } = state;
  if (!workingSinceMs) return;
  state.workingSinceMs = undefined;
  const durationMs = Math.min(MAX_DURATION_MS, Math.max(0, Date.now() - workingSinceMs));
  const leaseToken = task?.stopped ? undefined : task?.leaseToken;
  await hub.progress({ leaseToken, phase: "execution_finished", durationMs }).catch(() => {});
}
