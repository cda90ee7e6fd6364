import { Readable } from "node:stream";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { Problem } from "@/common/errors";
import { authorize } from "@/server/access/actor";
import { identify } from "@/server/access/identify";
import { requireProject } from "@/server/access/require-project";
import { dayAt } from "@/server/ledger/periods";
import { crossingFilter } from "@/server/ledger/queries/crossing-filter";
import { EXPORT_FORMATS, exportCrossings } from "@/server/ledger/queries/export-crossings";
import { exportSpend } from "@/server/ledger/queries/export-spend";
import { spendFilter, withLastDay } from "@/server/ledger/queries/spend-groups";
import { describeIssues } from "./describe-issues";
import { givingWay } from "./give-way";
import { guardCookieRoutes } from "./guard-browser";
import type { Services } from "./services";
import { notSignedIn } from "./trpc/procedure";

// Strict, so that a misspelt filter does not pass for the whole history.
const crossingsQuery = z.strictObject({
  ...crossingFilter.shape,
  utcOffsetH: z.coerce.number().default(0).pipe(crossingFilter.shape.utcOffsetH.unwrap()),
  format: z.enum(["csv", "json"], "The format is csv or json.").default("csv"),
});

const spendQuery = z.strictObject({
  ...spendFilter.shape,
  days: z.coerce.number().optional().pipe(spendFilter.shape.days),
});

/** Downloads that are too large for a tRPC reply. */
export function exportRoutes(app: FastifyInstance, services: Services): void {
  const { db, clock } = services.core;
  guardCookieRoutes(app);

  async function readFilter<Filter extends { project?: string }>(
    request: FastifyRequest,
    schema: z.ZodType<Filter>,
  ) {
    const actor = await identify(services, request.headers);
    if (!actor) throw notSignedIn();
    authorize(actor, "read");
    const { data, error } = schema.safeParse(request.query);
    if (error) throw new Problem("invalid", describeIssues(error));
    if (data.project) await requireProject(db.prisma, data.project);
    return data;
  }

  function sendFile(
    reply: FastifyReply,
    name: string,
    format: keyof typeof EXPORT_FORMATS,
    text: AsyncIterable<string>,
  ) {
    return reply
      .type(EXPORT_FORMATS[format].type)
      .header("content-disposition", `attachment; filename="${name}.${format}"`)
      .send(Readable.from(givingWay(services.gateway, text), { objectMode: false }));
  }

  app.get("/api/crossings/export", { exposeHeadRoute: false }, async (request, reply) => {
    const { format, ...filter } = await readFilter(request, crossingsQuery);
    return sendFile(reply, "crossings", format, exportCrossings(db.prisma, filter, format, clock.now()));
  });

  app.get("/api/spend/export", { exposeHeadRoute: false }, async (request, reply) => {
    const filter = await readFilter(request, spendQuery);
    const today = dayAt(clock.now(), services.policy.current.timeZone);
    const text = exportSpend(db.prisma, await withLastDay(db.prisma, filter, today));
    return sendFile(reply, `spend-by-${filter.by}`, "csv", text);
  });
}
