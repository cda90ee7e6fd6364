import type { BulkTable } from "@/server/db/bulk";
import type { Database } from "@/server/db/database";
import { newId } from "@/server/db/ids";
import type { Row, Tx } from "@/server/db/types";
import type { Actor } from "./actor";

export interface AuditFacts {
  /** Only where it is not the action of the change as a whole. */
  action?: string;
  /** What was changed, as a person would name it. */
  subject: string;
  /** Everyone who may read can see these, so they hold no secret and no hash of one. */
  before?: unknown;
  after?: unknown;
}

type AuditRow = Omit<Row.AuditEntry, "at"> & { at: number };

const AUDIT: BulkTable<AuditRow> = {
  name: "AuditEntry",
  columns: {
    id: ["text", "key"],
    at: ["time", "keep"],
    actorId: ["text", "keep"],
    actor: ["text", "keep"],
    action: ["text", "keep"],
    subject: ["text", "keep"],
    before: ["text", "keep"],
    after: ["text", "keep"],
  },
};

function toJson(value: unknown): string | null {
  return value == null
    ? null
    : JSON.stringify(value, (_, item) => (typeof item === "bigint" ? item.toString() : item));
}

export function toAuditRow(
  now: Date,
  actor: Pick<Actor, "id" | "name">,
  action: string,
  { action: ownAction, subject, before, after }: AuditFacts,
): AuditRow {
  return {
    id: newId(now.getTime()),
    at: now.getTime(),
    actorId: actor.id,
    actor: actor.name,
    action: ownAction ?? action,
    subject,
    before: toJson(before),
    after: toJson(after),
  };
}

export async function writeAudit(db: Database, tx: Tx, rows: AuditRow[]): Promise<void> {
  await db.upsertMany(tx, AUDIT, rows);
}
