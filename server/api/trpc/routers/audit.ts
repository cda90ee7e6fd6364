import { z } from "zod";
import { idSchema, lineSchema, pageOut, pageShape, timeOut } from "@/common/schemas";
import { auditFilters, listAudit } from "@/server/access/read-audit";
import { procedure, router } from "@/server/api/trpc/procedure";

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
      z
        .object({
          action: lineSchema("An action", 80).optional(),
          actorId: idSchema.optional(),
          subject: lineSchema("A subject", 500).optional(),
          since: z.iso.datetime({ offset: true }).optional(),
          until: z.iso.datetime({ offset: true }).optional(),
          ...pageShape,
        })
        .prefault({}),
    )
    .output(pageOut(entryOut))
    .query(({ ctx, input }) => listAudit(ctx.core.db.prisma, input)),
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
