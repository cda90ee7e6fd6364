import type { Core } from "@/server/access/core";
import type { BulkTable } from "@/server/db/bulk";
import { newId } from "@/server/db/ids";
import type { Row } from "@/server/db/types";

export interface Finding
  extends Pick<Row.Alert, "kind" | "message">,
    Partial<Pick<Row.Alert, "project" | "model" | "callId">> {
  /** Tells it from the other findings of its kind. */
  which: string;
}

type NewAlert = Omit<Finding, "which"> & { id: string; key: string; at: number };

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
  },
};

/** Stores and logs each finding once, however often it is raised and on however many replicas. */
export class Alerts {
  private readonly stored = new Set<string>();
  private readonly unwritten = new Map<string, NewAlert>();

  constructor(private readonly core: Core) {}

  /** Writes nothing yet, so that a call may use it. */
  raise({ which, ...finding }: Finding): void {
    const key = `${finding.kind}:${which}`;
    if (this.stored.has(key) || this.unwritten.has(key)) return;
    const at = this.core.clock.now();
    this.unwritten.set(key, { ...finding, id: newId(at), key, at });
  }

  /** What cannot be written now is kept for the next time. */
  async write(): Promise<void> {
    const { db, events, log } = this.core;
    if (this.stored.size > MAX_REMEMBERED) this.stored.clear();
    for (const [key, alert] of this.unwritten) {
      await db.upsertMany(db.prisma, ALERTS, [alert]);
      const first = await db.prisma.alert.findUnique({ where: { key } });
      this.stored.add(key);
      if (!this.unwritten.delete(key) || first?.id !== alert.id) continue;
      const { kind, project, model, callId } = alert;
      log.warn({ alert: kind, project, model, callId }, alert.message);
      events.announce("alerts");
    }
  }
}
