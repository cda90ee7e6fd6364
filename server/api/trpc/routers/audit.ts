import { z } from "zod";
import { idSchema, lineSchema, pageOut, pageShape, timeOut } from "@/common/schemas";
import { auditFilters, listAudit } from "@/server/access/read-audit";
import { procedure, router } from "@/server/api/trpc/procedure";
import { periodInput, readIdBounds } from "@/server/ledger/queries/period";

const storedJsonOut = z
  .string()
  .nullable()
  .transform((text): unknown => JSON.parse(text ?? "null"));

const entryOut = z.object({
  id: z.string(),
  at: timeOut,
  actorId: z.string(),
  actor: z.string(),
  action: z.string(),
  subject: z.string(),
  before: storedJsonOut,
  after: storedJsonOut,
});

export const auditRouter = router({
  list: procedure("read")
    .input(
      periodInput
        .extend({
          action: lineSchema("An action", 80).optional(),
          actorId: idSchema.optional(),
          subject: lineSchema("A subject", 500).optional(),
          withoutWork: z.boolean().optional(),
          ...pageShape,
        })
        .prefault({}),
    )
    .output(pageOut(entryOut))
    .query(async ({ ctx: { core }, input: { range, utcOffsetH, cursor, ...query } }) => {
      const bounds = await readIdBounds(core.db.prisma, { range, utcOffsetH, cursor }, core.clock.now());
      return listAudit(core.db.prisma, { ...query, ...bounds });
    }),
  get: procedure("read")
    .input(z.object({ id: idSchema }))
    .output(entryOut.nullable())
    .query(({ ctx, input }) => ctx.core.db.prisma.auditEntry.findUnique({ where: input })),
  filters: procedure("read")
    .output(
      z.object({
        actions: z.array(z.string()),
        actors: z.array(z.object({ id: z.string(), name: z.string() })),
      }),
    )
    .query(({ ctx }) => auditFilters(ctx.core.db.prisma)),
});
