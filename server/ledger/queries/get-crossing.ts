import { Problem } from "@/common/errors";
import type { Tx } from "@/server/db/types";
import { withCostUsd } from "./list-crossings";

export async function getCrossing(tx: Tx, id: string) {
  const crossing = await tx.crossing.findUnique({ where: { id } });
  if (!crossing) throw new Problem("not_found", `There is no crossing ${id}.`);
  return withCostUsd(crossing);
}
