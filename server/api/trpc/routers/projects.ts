import { z } from "zod";
import { accountOf } from "@/common/budgets";
import { agentNameSchema, laneOut, laneSchema, lineSchema, projectNameSchema } from "@/common/schemas";
import { requireProject } from "@/server/access/require-project";
import { procedure, router } from "@/server/api/trpc/procedure";
import type { Row } from "@/server/db/types";
import { agentFilter, matchAgents } from "@/server/hub/queries/list-agents";
import { readSpend } from "@/server/ledger/queries/read-spend";
import { setFleetCeiling } from "@/server/projects/set-fleet-ceiling";
import { setPin } from "@/server/projects/set-pin";
import { setProject } from "@/server/projects/set-project";
import { effectiveCeiling } from "@/server/routing/ceiling";
import type { Policy } from "@/server/routing/policy";
import { budgetIn, limitOut, moneyOut, readMoney } from "./budgets";

const ceilingSchema = z.string("Name a ceiling: local, free or paid.").pipe(laneSchema);
const funding = { budget: budgetIn.optional(), expectedBudget: budgetIn.optional() };
const pinnedSchema = lineSchema("A model's id", 300).nullable();

const projectOut = z.object({
  name: z.string(),
  ceiling: laneOut,
  effectiveCeiling: laneOut,
  setBy: z.string(),
});
const spendOut = z.object({ spentUsd: z.string(), unpriced: z.number() });

const RECENT_MS = 30 * 24 * 3_600_000;
const MAX_AGENTS_OFFERED = 2000;

function withEffectiveCeiling(policy: Policy, project: Row.Project) {
  const { lane, setBy } = effectiveCeiling(policy, project.name);
  return { ...project, effectiveCeiling: lane, setBy };
}

function limitOf(policy: Policy, project: string) {
  const own = policy.projects.get(project)?.budgets.find(({ account }) => account === accountOf(project));
  return own ? { limitUsd: own.limitNanos, per: own.per } : null;
}

export const projectsRouter = router({
  list: procedure("read")
    .output(
      z.object({
        fleetCeiling: laneOut,
        serverCeiling: z.object({ lane: laneOut, variable: z.string() }).nullable(),
        projects: z.array(projectOut.extend({ budget: limitOut.nullable() })),
      }),
    )
    .query(
      ({
        ctx: {
          policy: { current, rows },
        },
      }) => ({
        fleetCeiling: current.fleetCeiling,
        serverCeiling: current.serverCeiling ?? null,
        projects: rows.projects
          .map((row) => ({ ...withEffectiveCeiling(current, row), budget: limitOf(current, row.name) }))
          .sort((a, b) => a.name.localeCompare(b.name)),
      }),
    ),

  show: procedure("read")
    .input(z.object({ name: projectNameSchema }))
    .output(projectOut.extend(moneyOut.shape))
    .query(async ({ ctx, input }) => {
      const project = await requireProject(ctx.core.db.prisma, input.name);
      const money = await readMoney(ctx, project.name);
      return { ...withEffectiveCeiling(ctx.policy.current, project), ...money };
    }),

  /** Of the last 30 days. */
  recentSpend: procedure("read")
    .output(z.array(spendOut.extend({ project: z.string() })))
    .query(({ ctx: { core } }) => readSpend(core.db.prisma, core.clock.now() - RECENT_MS)),

  /** For a picker: the most recently heard from come first. */
  agentNames: procedure("read")
    .input(agentFilter)
    .output(z.array(z.string()))
    .query(async ({ ctx: { core }, input }) => {
      const agents = await core.db.prisma.$queryRaw<{ name: string }[]>`
        SELECT name FROM "Agent" a WHERE ${matchAgents(input)}
        GROUP BY name ORDER BY max("lastSeenAt") DESC NULLS LAST LIMIT ${MAX_AGENTS_OFFERED}`;
      return agents.map(({ name }) => name);
    }),

  set: procedure("ceilings:tighten")
    .input(
      z.object({
        name: projectNameSchema,
        ceiling: ceilingSchema,
        expected: laneSchema.nullish(),
        ...funding,
      }),
    )
    .output(
      z.object({
        name: z.string(),
        ceiling: laneOut,
        previous: laneOut.nullable(),
        isBudgetChanged: z.boolean(),
      }),
    )
    .mutation(({ ctx, input }) => setProject(ctx.core, ctx.actor, input)),

  setFleetCeiling: procedure("ceilings:tighten")
    .input(z.object({ ceiling: ceilingSchema, expected: laneSchema.optional(), ...funding }))
    .output(z.object({ ceiling: laneOut, previous: laneOut }))
    .mutation(({ ctx, input }) => setFleetCeiling(ctx.core, ctx.actor, input)),

  setPin: procedure("policy:manage")
    .input(
      z.strictObject({
        project: projectNameSchema,
        agent: agentNameSchema.nullish(),
        chain: lineSchema("A chain's name", 300),
        model: pinnedSchema,
        expected: pinnedSchema.optional(),
      }),
    )
    .output(z.object({ model: z.string().nullable(), previous: z.string().nullable() }))
    .mutation(({ ctx, input }) => setPin(ctx.core, ctx.actor, input)),
});
