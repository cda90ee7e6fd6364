import { requireProject } from "@/server/access/require-project";
import { newestFirst, toPage } from "@/server/db/page";
import type { Tx } from "@/server/db/types";

interface KeyQuery {
  project?: string;
  withRevoked: boolean;
  cursor?: string | null;
  limit: number;
}

export async function listKeys(tx: Tx, { project, withRevoked, cursor, limit }: KeyQuery) {
  if (project) await requireProject(tx, project);
  const page = newestFirst(cursor, limit);
  const where = { ...page.where, project, revokedAt: withRevoked ? undefined : null };
  return toPage(await tx.key.findMany({ ...page, where, omit: { hash: true } }), limit);
}
