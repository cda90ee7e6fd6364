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
