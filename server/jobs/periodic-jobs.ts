import type { Core } from "@/server/access/core";
import { expireHolds } from "@/server/holds/expire-holds";
import type { PolicyStore } from "@/server/routing/policy-store";
import { pruneEvents } from "./prune-events";
import type { Job } from "./scheduler";

export function periodicJobs(core: Core, policy: PolicyStore): Job[] {
  return [
    { name: "expire holds", everyMs: 1000, run: () => expireHolds(core, policy.current.holds) },
    { name: "prune events", everyMs: 60_000, run: () => pruneEvents(core) },
  ];
}
