import { z } from "zod";
import { CANDIDATE_SOURCES, type CandidateSource } from "@/common/candidate-sources";
import { agentNameSchema, laneOut, laneSchema, lineSchema, projectNameSchema } from "@/common/schemas";
import { requireProject } from "@/server/access/require-project";
import { procedure, router } from "@/server/api/trpc/procedure";
import { explainRoute } from "@/server/routing/explain-route";
import { listPins } from "@/server/routing/list-pins";
import { previewCeiling } from "@/server/routing/preview-ceiling";
import { replayCeiling, replayOut } from "@/server/routing/replay-ceiling";
import { holdOut } from "./holds";

const modelOut = z.object({ model: z.string(), lane: laneOut });
const candidateOut = modelOut.extend({ source: z.enum(Object.keys(CANDIDATE_SOURCES) as CandidateSource[]) });

export const routingRouter = router({
  explain: procedure("read")
    .input(
      z.object({
        model: lineSchema("A model's name", 300),
        project: projectNameSchema,
        agent: agentNameSchema.nullish(),
      }),
    )
    .output(
      z.object({
        chain: z.string().nullable(),
        ceiling: laneOut,
        setBy: z.string(),
        kept: z.array(candidateOut),
        dropped: z.array(candidateOut.extend({ reason: z.string(), why: z.string() })),
        holds: z.array(holdOut),
      }),
    )
    .query(async ({ ctx: { core, policy, gateway }, input }) => {
      await requireProject(core.db.prisma, input.project);
      return explainRoute(policy.current, input, core.clock.now(), gateway.health.availability);
    }),

  pins: procedure("read")
    .input(z.object({ project: projectNameSchema }))
    .output(
      z.array(
        modelOut.extend({
          chain: z.string(),
          agent: z.string().nullable(),
          droppedWhy: z.string().nullable(),
        }),
      ),
    )
    .query(async ({ ctx: { core, policy }, input }) => {
      await requireProject(core.db.prisma, input.project);
      return listPins(policy.current, input.project);
    }),

  replayCeiling: procedure("read")
    .input(z.object({ project: projectNameSchema.optional(), ceiling: laneSchema }))
    .output(replayOut)
    .query(async ({ ctx: { core, policy }, input }) => {
      if (input.project) await requireProject(core.db.prisma, input.project);
      return replayCeiling(core.db, policy.current, input, core.clock.now());
    }),

  previewCeiling: procedure("read")
    .input(z.object({ project: projectNameSchema.optional(), ceiling: laneSchema }))
    .output(
      z.array(
        z.object({
          from: laneOut,
          to: laneOut,
          gained: z.array(modelOut),
          lost: z.array(modelOut),
          projects: z.array(z.object({ name: z.string(), emptiedChains: z.array(z.string()) })),
        }),
      ),
    )
    .query(async ({ ctx: { core, policy }, input }) => {
      if (input.project) await requireProject(core.db.prisma, input.project);
      return previewCeiling(policy.rows, core.config, input);
    }),
});
