import { Problem } from "@/common/errors";
import type { Caller } from "@/server/access/caller";
import type { Row } from "@/server/db/types";

/** A request that presents a lease's token. */
export interface LeaseUse {
  caller: Caller;
  hash: string;
}

/** Why this caller may not use a lease, even with its token. Agents that share a project key trust each other. */
export function refuseStranger(
  { grant }: Caller,
  lease: Pick<Row.Lease, "project" | "agent">,
): Problem | undefined {
  if (grant.project !== lease.project)
    return new Problem("forbidden", "This lease is on another project's task.");
  if (grant.agent !== null && grant.agent !== lease.agent)
    return new Problem("forbidden", "This lease belongs to another agent.");
  return undefined;
}
