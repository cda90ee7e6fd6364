import { z } from "zod";
import { idSchema } from "@/common/schemas";
import { procedure, router } from "@/server/api/trpc/procedure";
import { callOut, getCall } from "@/server/ledger/queries/get-call";
import { callPageOut, listCalls, listCallsInput } from "@/server/ledger/queries/list-calls";

export const callsRouter = router({
  list: procedure("read")
    .input(listCallsInput)
    .output(callPageOut)
    .query(({ ctx: { core }, input }) => listCalls(core.db.prisma, input, core.clock.now())),

  get: procedure("read")
    .input(z.object({ id: idSchema }))
    .output(callOut)
    .query(({ ctx: { core }, input }) => getCall(core.db.prisma, input.id)),
});
