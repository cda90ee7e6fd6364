import { z } from "zod";
import { idSchema } from "@/common/schemas";
import { procedure, router } from "@/server/api/trpc/procedure";
import { callOut, getCall } from "@/server/ledger/queries/get-call";

export const callsRouter = router({
  get: procedure("read")
    .input(z.object({ id: idSchema }))
    .output(callOut)
    .query(({ ctx: { core }, input }) => getCall(core.db.prisma, input.id)),
});
