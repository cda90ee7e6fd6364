import { Readable } from "node:stream";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { Problem } from "@/common/errors";
import { authorize } from "@/server/access/actor";
import { identify } from "@/server/access/identify";
import { requireProject } from "@/server/access/require-project";
import { crossingFilter } from "@/server/ledger/queries/crossing-filter";
import { EXPORT_FORMATS, exportCrossings } from "@/server/ledger/queries/export-crossings";
import { describeIssues } from "./describe-issues";
import { guardCookieRoutes } from "./guard-browser";
import type { Services } from "./services";
import { notSignedIn } from "./trpc/procedure";

// Strict, so that a misspelt filter does not pass for the whole history.
const exportQuery = z.strictObject({
  ...crossingFilter.shape,
  utcOffsetH: z.coerce.number().default(0).pipe(crossingFilter.shape.utcOffsetH.unwrap()),
  format: z.enum(["csv", "json"], "The format is csv or json.").default("csv"),
});

/** Downloads that are too large for a tRPC reply. */
export function exportRoutes(app: FastifyInstance, services: Services): void {
  const { db, clock } = services.core;
  guardCookieRoutes(app);
  app.get("/api/crossings/export", { exposeHeadRoute: false }, async (request, reply) => {
    const actor = await identify(services, request.headers);
    if (!actor) throw notSignedIn();
    authorize(actor, "read");
    const { data, error } = exportQuery.safeParse(request.query);
    if (error) throw new Problem("invalid", describeIssues(error));
    const { format, ...filter } = data;
    if (filter.project) await requireProject(db.prisma, filter.project);
    const text = exportCrossings(db.prisma, filter, format, clock.now());
    return reply
      .type(EXPORT_FORMATS[format].type)
      .header("content-disposition", `attachment; filename="crossings.${format}"`)
      .send(Readable.from(text, { objectMode: false }));
  });
}
