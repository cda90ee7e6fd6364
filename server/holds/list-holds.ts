import { newestFirst, toPage } from "@/server/db/page";
import type { Row, Tx } from "@/server/db/types";

interface HoldQuery {
  state?: "active" | "released" | "expired" | "ended";
  scope?: Row.Hold["scope"];
  project?: string;
  agent?: string;
  cursor?: string | null;
  limit: number;
}

const STATES = {
  active: { releasedAt: null },
  ended: { releasedAt: { not: null } },
  released: { releasedBy: { not: null } },
  expired: { releasedAt: { not: null }, releasedBy: null },
};

export async function listHolds(tx: Tx, { state, cursor, limit, ...target }: HoldQuery) {
  const page = newestFirst(cursor, limit);
  const where = { ...page.where, ...target, ...(state && STATES[state]) };
  return toPage(await tx.hold.findMany({ ...page, where }), limit);
}
