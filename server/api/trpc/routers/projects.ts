import { z } from "zod";
import { agentNameSchema, laneOut, laneSchema, lineSchema, projectNameSchema } from "@/common/schemas";
import { procedure, router } from "@/server/api/trpc/procedure";
import { setFleetCeiling } from "@/server/projects/set-fleet-ceiling";
import { setPin } from "@/server/projects/set-pin";
import { setProject } from "@/server/projects/set-project";

const ceilingSchema = z.string("Name a ceiling: local, free or paid.").pipe(laneSchema);
const pinnedSchema = lineSchema("A model's id", 300).nullable();

export const projectsRouter = router({
  set: procedure("ceilings:tighten")
    .input(z.object({ name: projectNameSchema, ceiling: ceilingSchema, expected: laneSchema.nullish() }))
    .output(z.object({ name: z.string(), ceiling: laneOut, previous: laneOut.nullable() }))
    .mutation(({ ctx, input }) => setProject(ctx.core, ctx.actor, input)),

  setFleetCeiling: procedure("ceilings:tighten")
    .input(z.object({ ceiling: ceilingSchema, expected: laneSchema.optional() }))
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
