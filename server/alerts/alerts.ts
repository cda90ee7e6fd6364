import { isNotice } from "@/common/alerts";
import type { Core } from "@/server/access/core";
import type { BulkTable } from "@/server/db/bulk";
import { newId } from "@/server/db/ids";
import type { Row } from "@/server/db/types";
import { queueDeliveries } from "./webhooks/queue";

export interface Finding
  extends Pick<Row.Alert, "kind" | "message">,
    Partial<Pick<Row.Alert, "project" | "model" | "callId" | "incidentId">> {
  /** Tells it from the other findings of its kind. */
  which: string;
}

type NewAlert = Omit<Finding, "which"> & { id: string; key: string; at: number; closedAt: number | null };

const MAX_REMEMBERED = 10_000;

const ALERTS: BulkTable<NewAlert> = {
  name: "Alert",
  columns: {
    key: ["text", "key"],
    id: ["text", "keep"],
    kind: ["text", "keep"],
    at: ["time", "keep"],
    message: ["text", "keep"],
    project: ["text", "keep"],
    model: ["text", "keep"],
    callId: ["text", "keep"],
    incidentId: ["text", "keep"],
    closedAt: ["time", "keep"],
  },
};

/** Stores, logs and queues for webhooks each finding once, however often it is raised and on however many replicas. */
export class Alerts {
  private readonly stored = new Set<string>();
  private readonly unwritten = new Map<string, NewAlert>();

  constructor(private readonly core: Core) {}

  /** Writes nothing yet, so that a call may use it. */
  raise({ which, ...finding }: Finding): void {
    const key = `${finding.kind}:${which}`;
    if (this.stored.has(key) || this.unwritten.has(key)) return;
    const at = this.core.clock.now();
    this.unwritten.set(key, {
      ...finding,
      id: newId(at),
      key,
      at,
      closedAt: isNotice(finding.kind) ? at : null,
    });
  }

  /** What cannot be written now is kept for the next time. */
  async write(): Promise<void> {
    const { db, events, log } = this.core;
    if (this.stored.size > MAX_REMEMBERED) this.stored.clear();
    for (const [key, alert] of this.unwritten) {
      const isFirst = await db.transaction(async (tx) => {
        if (await tx.alert.findUnique({ where: { key } })) return false;
        await db.upsertMany(tx, ALERTS, [alert]);
        // Another replica may have come between the two.
        const first = await tx.alert.findUniqueOrThrow({ where: { key } });
        if (first.id === alert.id) await queueDeliveries(tx, first);
        return first.id === alert.id;
      });
      this.stored.add(key);
      this.unwritten.delete(key);
      if (!isFirst) continue;
      const { kind, project, model, callId } = alert;
      log.warn({ alert: kind, project, model, callId }, alert.message);
      events.announce("alerts");
    }
  }
}
