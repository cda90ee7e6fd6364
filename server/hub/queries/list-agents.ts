import { z } from "zod";
import { toUsd } from "@/common/money";
import { agentNameSchema, lineSchema, pageShape, projectNameSchema, timeOut } from "@/common/schemas";
import { AGENT_STATES, type AgentState } from "@/common/tasks";
import { allOf, contains, join, type Sql, sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";
import { HOUR_S, startOf } from "@/server/ledger/rollups";
import { agentState } from "./agent-state";

const HOUR_MS = 3_600_000;
const DAY_MS = 86_400_000;
const BY_NAME = sql`a.project, a.name`;

export const agentIdInput = z.object({ project: projectNameSchema, name: agentNameSchema });
export const agentFilter = z.object({
  project: projectNameSchema.optional(),
  search: lineSchema("A search", 200).optional(),
});
export const listAgentsInput = agentFilter.extend({
  state: z.enum(AGENT_STATES).optional(),
  cursor: agentIdInput.nullish(),
  limit: pageShape.limit,
});

export const agentOut = z.object({
  project: z.string(),
  name: z.string(),
  state: z.enum(AGENT_STATES),
  executor: z.string().nullable(),
  /** Its executors bypass the gateway, so their spend is unmetered. */
  ownLogin: z.boolean(),
  createdAt: timeOut,
  lastSeenAt: timeOut.nullable(),
  lastHeartbeatAt: timeOut.nullable(),
  lastCallAt: timeOut.nullable(),
  phase: z.string().nullable(),
  progressAt: timeOut.nullable(),
  task: z.object({ id: z.string(), title: z.string() }).nullable(),
  /** Over the last 24 hours, like `answered` and `unpriced`. */
  spentUsd: z.string(),
  answered: z.number(),
  unpriced: z.number(),
});

export function matchAgents({ project, search }: z.infer<typeof agentFilter>): Sql {
  return allOf(project && sql`a.project = ${project}`, search && contains(sql`a.name`, search));
}

/** Four queries, however many agents. */
export async function readAgents(tx: Tx, nowMs: number, where: Sql, limit: number, order = BY_NAME) {
  const agents = await tx.$queryRaw<(Row.Agent & { state: AgentState })[]>`
    SELECT a.*, ${agentState(nowMs)} AS state FROM "Agent" a WHERE ${where} ORDER BY ${order} LIMIT ${limit}`;
  const theirs = {
    project: { in: [...new Set(agents.map(({ project }) => project))] },
    agent: { in: agents.map(({ name }) => name) },
  };
  const [spends, leases] = await Promise.all([
    tx.agentRollup.groupBy({
      by: ["project", "agent"],
      where: { ...theirs, start: { gte: new Date(startOf(nowMs - DAY_MS, HOUR_S)) } },
      _sum: { answered: true, unpriced: true, costNanos: true },
    }),
    tx.lease.findMany({
      where: { ...theirs, ending: null },
      select: { project: true, agent: true, taskId: true },
    }),
  ]);
  const tasks = await tx.task.findMany({
    where: { id: { in: leases.map(({ taskId }) => taskId) } },
    select: { id: true, title: true },
  });
  return agents.map((agent) => {
    const isOwn = (row: { project: string; agent: string }) =>
      row.project === agent.project && row.agent === agent.name;
    const spend = spends.find(isOwn)?._sum;
    const taskId = leases.find(isOwn)?.taskId;
    return {
      ...agent,
      executor: agent.executor || null,
      ownLogin: agent.ownLogin ?? false,
      task: tasks.find(({ id }) => id === taskId) ?? null,
      spentUsd: toUsd(spend?.costNanos ?? 0n),
      answered: spend?.answered ?? 0,
      unpriced: spend?.unpriced ?? 0,
    };
  });
}

/** By project and name, so that no row moves while its agent works. */
export async function listAgents(tx: Tx, input: z.infer<typeof listAgentsInput>, nowMs: number) {
  const { state, cursor, limit } = input;
  const where = allOf(
    matchAgents(input),
    state && sql`${agentState(nowMs)} = ${state}`,
    cursor && sql`(a.project, a.name) > (${cursor.project}, ${cursor.name})`,
  );
  const agents = await readAgents(tx, nowMs, where, limit + 1);
  return {
    items: agents.slice(0, limit),
    nextCursor: agents.length > limit ? (agents[limit - 1] ?? null) : null,
  };
}

/** Those that have spent most this hour and the last, which is where a runaway shows; then those that called most. */
export async function listBusiestAgents(tx: Tx, limit: number, nowMs: number) {
  // The inner limit is never reached. It keeps the planner from reading every hour just to have the rows in order.
  const busiest = await tx.$queryRaw<{ project: string; agent: string }[]>`
    SELECT project, agent FROM (
      SELECT * FROM "AgentRollup" WHERE start > ${new Date(nowMs - 2 * HOUR_MS)} LIMIT 1000000000) r
    GROUP BY project, agent ORDER BY sum("costNanos") DESC, sum(attempts) DESC, project, agent LIMIT ${limit}`;
  const busyFirst = busiest.map(
    ({ project, agent }) => sql`(a.project = ${project} AND a.name = ${agent}) DESC`,
  );
  const seen = sql`a."lastSeenAt" > ${new Date(nowMs - DAY_MS)}`;
  return readAgents(tx, nowMs, seen, limit, join([...busyFirst, BY_NAME]));
}
