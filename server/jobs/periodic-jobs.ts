import type { Core } from "@/server/access/core";
import { raiseNotices } from "@/server/alerts/raise-notices";
import type { Watchdog } from "@/server/alerts/watchdog";
import { deliverDue } from "@/server/alerts/webhooks/deliver";
import type { Gateway } from "@/server/gateway/gateway";
import { expireHolds } from "@/server/holds/expire-holds";
import type { Hub } from "@/server/hub/hub";
import { wakeFunded } from "@/server/hub/wake-funded";
import { dayAt } from "@/server/ledger/periods";
import { discoverDue } from "@/server/registry/discovery/discover-due";
import { cappedProjects } from "@/server/routing/ceiling";
import type { PolicyStore } from "@/server/routing/policy-store";
import { prune } from "./prune";
import { pruneWork } from "./prune-work";
import type { Job } from "./scheduler";

export function periodicJobs(
  core: Core,
  policy: PolicyStore,
  hub: Hub,
  gateway: Gateway,
  watchdog: Watchdog,
  sweepOrphans: () => Promise<void>,
): Job[] {
  const today = () => dayAt(core.clock.now(), policy.current.timeZone);
  return [
    { name: "expire holds", everyMs: 1000, run: () => expireHolds(core, policy.current.holds) },
    { name: "sweep leases", everyMs: 2000, run: () => hub.sweeper.sweep(cappedProjects(policy.current)) },
    { name: "note running calls", everyMs: 60_000, run: async () => gateway.showLeasesAtWork() },
    {
      name: "wake funded tasks",
      everyMs: 2000,
      run: () => wakeFunded(core, policy.current.projects, today()),
    },
    { name: "watch spend and lanes", everyMs: 2000, run: () => watchdog.makeRounds() },
    { name: "raise notices", everyMs: 5000, run: () => raiseNotices(core, policy.current, watchdog.alerts) },
    { name: "deliver alerts", everyMs: 2000, run: (stopping) => deliverDue(core, stopping) },
    { name: "settle orphans", everyMs: 2000, run: sweepOrphans },
    { name: "discover models", everyMs: 30_000, run: (stopping) => discoverDue(core, stopping) },
    { name: "prune history", everyMs: 60_000, run: (stopping) => prune(core, stopping) },
    { name: "prune finished work", everyMs: 3_600_000, run: (stopping) => pruneWork(core, stopping) },
  ];
}
