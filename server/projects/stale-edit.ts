import { Problem } from "@/common/errors";
import type { Tx } from "@/server/db/types";

/** The refusal of an edit made from an outdated view. `deed` completes a sentence that starts with its author. */
export async function staleEdit(tx: Tx, action: string, subject: string, deed: string): Promise<Problem> {
  const last = await tx.auditEntry.findFirst({
    where: { subject, action },
    orderBy: { id: "desc" },
  });
  return new Problem(
    "conflict",
    `${last?.actor ?? "Someone"} ${deed} while you were editing. Nothing was saved.`,
  );
}
