import { z } from "zod";
import { ALERT_KINDS } from "@/common/alerts";
import { idSchema, pageOut, pageShape, timeOut } from "@/common/schemas";
import { dismissAlerts } from "@/server/alerts/close-alerts";
import { procedure, router } from "@/server/api/trpc/procedure";
import { toPage } from "@/server/db/page";

const alertOut = z.object({
  id: z.string(),
  kind: z.enum(ALERT_KINDS),
  at: timeOut,
  message: z.string(),
  project: z.string().nullable(),
  model: z.string().nullable(),
  callId: z.string().nullable(),
  incidentId: z.string().nullable(),
});

export const alertsRouter = router({
  /** The open ones, newest first. */
  list: procedure("read")
    .input(z.object(pageShape).prefault({}))
    .output(pageOut(alertOut))
    .query(async ({ ctx: { core }, input: { cursor, limit } }) => {
      const where = { closedAt: null, id: { lt: cursor ?? undefined } };
      return toPage(
        await core.db.prisma.alert.findMany({ where, orderBy: { id: "desc" }, take: limit + 1 }),
        limit,
      );
    }),

  dismiss: procedure("alerts:dismiss")
    .input(z.object({ ids: z.array(idSchema).max(200) }))
    .output(z.void())
    .mutation(({ ctx, input }) => dismissAlerts(ctx.core, ctx.actor, input.ids)),
});
