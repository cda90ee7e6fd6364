import { SYSTEM } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import { createLink, needsOwner } from "./links";

/** While there is no owner, the path of a link that creates one. Every such link dies with the first owner. */
export async function offerSetup({ db, clock }: Core): Promise<string | undefined> {
  if (!(await needsOwner(db.prisma))) return undefined;
  return (await createLink(db.prisma, new Date(clock.now()), SYSTEM, { purpose: "setup", role: "owner" }))
    .path;
}
