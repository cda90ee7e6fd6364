import { z } from "zod";
import { pageOut } from "@/common/schemas";
import { standingOf } from "@/server/api/standing";
import { procedure, router } from "@/server/api/trpc/procedure";
import { adviceOut, chartAdvice } from "@/server/hints/chart-advice";
import { driftOut, findDrift } from "@/server/hints/find-drift";
import { handoffOut, handoffsInput, listHandoffs } from "@/server/hints/list-handoffs";
import { hintsOut, listHints } from "@/server/hints/list-hints";
import { periodInput } from "@/server/ledger/queries/period";
import { fromRows } from "@/server/registry/rows";

// Hints are part of the registry, so its router edits them.
export const hintsRouter = router({
  list: procedure("read")
    .output(hintsOut)
    .query(({ ctx: { core, policy } }) =>
      listHints(core.db.prisma, fromRows(policy.rows), policy.current.hints),
    ),

  advice: procedure("read")
    .input(periodInput)
    .output(adviceOut)
    .query(({ ctx: { core }, input }) => chartAdvice(core.db.prisma, input, core.clock.now())),

  handoffs: procedure("read")
    .input(handoffsInput)
    .output(pageOut(handoffOut))
    .query(({ ctx, input }) => listHandoffs(ctx.core.db.prisma, input, standingOf(ctx))),

  // It writes nothing, but its input must travel in a body.
  check: procedure("read")
    .input(z.object({ text: z.string() }))
    .output(z.array(driftOut))
    .mutation(({ ctx, input }) => findDrift(fromRows(ctx.policy.rows), input.text)),
});
