import { z } from "zod";
import { Problem } from "@/common/errors";
import { PHASES } from "@/common/hub-api";
import { timeOut } from "@/common/schemas";
import { ENDING_NAMES } from "@/common/tasks";
import { sql } from "@/server/db/sql";
import type { Tx } from "@/server/db/types";
import { type agentIdInput, agentOut, readAgents } from "./list-agents";

const TIMELINE_LENGTH = 50;

const momentOut = z.object({
  id: z.string(),
  at: timeOut,
  kind: z.enum(["claimed", "ended", ...PHASES, "nudged", "hold_placed", "hold_acknowledged", "hold_ended"]),
  task: z.object({ id: z.string(), title: z.string() }).optional(),
  ending: z.enum(ENDING_NAMES).optional(),
  exitCode: z.number().nullish(),
  durationMs: z.number().nullish(),
  hold: z.object({ reason: z.string(), by: z.string().nullable() }).optional(),
});
type Moment = z.input<typeof momentOut> & { taskId?: string | null };

export const agentDetailOut = agentOut.extend({ timeline: z.array(momentOut) });

const latest = { orderBy: { id: "desc" }, take: TIMELINE_LENGTH } as const;

async function readHoldMoments(tx: Tx, project: string, agent: string, since: Date): Promise<Moment[]> {
  const holds = await tx.hold.findMany({
    ...latest,
    where: {
      OR: [{ scope: "fleet" }, { scope: "project", project }, { scope: "agent", project, agent }],
      AND: { OR: [{ releasedAt: null }, { releasedAt: { gte: since } }] },
    },
  });
  const told = await tx.acknowledgement.findMany({
    where: { holdId: { in: holds.map(({ id }) => id) }, project, agent },
  });
  return holds.flatMap(({ id, reason, placedAt, placedBy, releasedAt, releasedBy }) => {
    const moment = (kind: Moment["kind"], at: Date | null | undefined, by: string | null): Moment[] =>
      at ? [{ id, at, kind, hold: { reason, by } }] : [];
    return [
      ...moment("hold_ended", releasedAt, releasedBy),
      ...moment("hold_acknowledged", told.find(({ holdId }) => holdId === id)?.at, null),
      ...moment("hold_placed", placedAt, placedBy),
    ];
  });
}

/** An agent, with its latest claims, progress events, nudges and holds, newest first. */
export async function getAgent(tx: Tx, { project, name }: z.infer<typeof agentIdInput>, nowMs: number) {
  const [agent] = await readAgents(tx, nowMs, sql`a.project = ${project} AND a.name = ${name}`, 1);
  if (!agent) throw new Problem("not_found", `No agent of "${project}" is named "${name}".`);
  const where = { project, agent: name };
  const [leases, activities, holdMoments] = await Promise.all([
    tx.lease.findMany({ ...latest, where, omit: { result: true } }),
    tx.activity.findMany({ ...latest, where }),
    readHoldMoments(tx, project, name, agent.createdAt),
  ]);
  const moments: Moment[] = [
    ...leases.flatMap(({ id, taskId, ending, endedAt }) =>
      ending && endedAt ? [{ id, taskId, ending, at: endedAt, kind: "ended" as const }] : [],
    ),
    ...activities,
    ...leases.map(({ id, taskId, claimedAt }) => ({ id, taskId, at: claimedAt, kind: "claimed" as const })),
    ...holdMoments,
  ];
  const shown = moments.sort((a, b) => b.at.getTime() - a.at.getTime()).slice(0, TIMELINE_LENGTH);
  const tasks = await tx.task.findMany({
    where: { id: { in: shown.flatMap(({ taskId }) => taskId ?? []) } },
    select: { id: true, title: true },
  });
  const timeline = shown.map((moment) => ({ ...moment, task: tasks.find(({ id }) => id === moment.taskId) }));
  return { ...agent, timeline };
}
