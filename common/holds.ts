export const HOLD_SCOPES = ["fleet", "project", "agent", "task"] as const;
export const HOLD_MODES = ["stop", "drain"] as const;

interface Covering {
  scope: (typeof HOLD_SCOPES)[number];
  project?: string | null;
  agent?: string | null;
  taskId?: string | null;
}

/** What a hold covers, to go inside a sentence: `the fleet`, `project docs`, `agent docs/writer`. */
export function describeTarget({ scope, project, agent, taskId }: Covering): string {
  if (scope === "fleet") return "the fleet";
  if (scope === "task") return `task ${taskId}`;
  return scope === "project" ? `project ${project}` : `agent ${project}/${agent}`;
}

const OLD_AFTER_MS = 86_400_000;

/** Whether a standing hold may have been forgotten: it is a day old, and will not end by itself. */
export function isOld(hold: { placedAt: Date | string; expiresAt: unknown }, nowMs: number): boolean {
  return !hold.expiresAt && nowMs - new Date(hold.placedAt).getTime() >= OLD_AFTER_MS;
}
