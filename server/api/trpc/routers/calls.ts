import { z } from "zod";
import { idSchema, laneSchema, lineSchema, timeOut } from "@/common/schemas";
import { procedure, router } from "@/server/api/trpc/procedure";
import { testModel } from "@/server/gateway/test-model";
import { callOut, getCall } from "@/server/ledger/queries/get-call";
import { callPageOut, listCalls, listCallsInput } from "@/server/ledger/queries/list-calls";

const healthOut = z.object({
  model: z.string(),
  circuit: z.enum(["closed", "open", "half_open"]),
  failuresInARow: z.number(),
  recent: z.array(z.boolean()),
  lastFailure: z.object({ cause: z.string(), status: z.number().nullable(), at: timeOut }).nullable(),
});

export const callsRouter = router({
  list: procedure("read")
    .input(listCallsInput)
    .output(callPageOut)
    .query(({ ctx: { core }, input }) => listCalls(core.db.prisma, input, core.clock.now())),

  get: procedure("read")
    .input(z.object({ id: idSchema }))
    .output(callOut)
    .query(({ ctx: { core }, input }) => getCall(core.db.prisma, input.id)),

  health: procedure("read")
    .output(z.array(healthOut))
    .query(({ ctx }) => ctx.gateway.health.report()),

  testModel: procedure("policy:manage")
    .input(z.object({ id: lineSchema("A model's id", 300), maxLane: laneSchema }))
    .output(z.object({ callId: z.string(), problem: z.string().nullable() }))
    .mutation(async ({ ctx: { gateway, policy, ledger, actor }, input }) => {
      const result = await testModel(gateway, policy.current, actor, input);
      await ledger.commit();
      return result;
    }),
});
