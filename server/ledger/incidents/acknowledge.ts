import { z } from "zod";
import { Problem } from "@/common/errors";
import { idSchema, lineSchema } from "@/common/schemas";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { noSuchIncident, toIncidentOut } from "./get-incident";

const KIND = {
  action: "incident.acknowledge",
  permission: "incidents:acknowledge",
  topic: "crossings",
} as const;
const MAX_AT_ONCE = 200;

export const acknowledgeInput = z.object({
  ids: z
    .array(idSchema)
    .min(1, "Name at least one incident.")
    .max(MAX_AT_ONCE, `At most ${MAX_AT_ONCE} incidents can be acknowledged at once.`),
  note: lineSchema("A note", 500).optional(),
});

/** Closes the open ones among these incidents, until each recurs. */
export function acknowledgeIncidents(
  core: Core,
  actor: Actor,
  { ids, note }: z.infer<typeof acknowledgeInput>,
) {
  const { sql } = core.db;
  return change(core, actor, KIND, async (tx, now) => {
    // In the ledger's own order, so that neither waits for the other in a circle.
    await tx.$queryRaw`SELECT id FROM "Incident" WHERE id ${sql.isAnyOf(ids)} ORDER BY id ${sql.forUpdate}`;
    const rows = await tx.incident.findMany({ where: { id: { in: ids } } });
    const missing = ids.find((id) => !rows.some((row) => row.id === id));
    if (missing) throw noSuchIncident(missing);
    const open = rows.filter(({ openingId }) => openingId);
    if (open.length === 0)
      throw new Problem("conflict", `${rows[0]?.acknowledgedBy} has already acknowledged this.`);

    await tx.$executeRaw`
      UPDATE "Incident" SET "openingId" = NULL, "reviewedCount" = count, "reviewedCostNanos" = "costNanos",
        "acknowledgedAt" = ${now}, "acknowledgedBy" = ${actor.name}, note = ${note ?? null}
      WHERE id ${sql.isAnyOf(open.map(({ id }) => id))}`;
    const audit = open
      .map(toIncidentOut)
      .map(({ id, project, fromModel, toModel, outcome, cause, opening }) => {
        const facts = { id, outcome, cause, crossings: opening?.count, costUsd: opening?.costUsd };
        return {
          subject: `${project}: ${fromModel ? `${fromModel} to ` : ""}${toModel}`,
          before: { ...facts, state: "open" },
          after: { ...facts, state: "acknowledged", note },
        };
      });
    return { result: { acknowledged: open.length }, audit };
  });
}
