import type { adminClient } from "@/cli/admin-client";
import type { Lane } from "@/common/lanes";

export type Admin = ReturnType<typeof adminClient>;

export interface DemoAgent {
  project: string;
  key: string;
  chain: string;
}

/** Each project's ceiling, and the chain that each of its agents calls. */
const PROJECTS: Record<string, { ceiling: Lane; agents: Record<string, string> }> = {
  storefront: { ceiling: "paid", agents: { builder: "coder", reviewer: "review", triage: "summarize" } },
  analytics: { ceiling: "paid", agents: { analyst: "research", "query-writer": "coder" } },
  docs: { ceiling: "free", agents: { writer: "coder", translator: "research", crawler: "research" } },
  "private-notes": { ceiling: "local", agents: { indexer: "summarize", tagger: "coder" } },
};

/** Sets the fleet up through the same API as the dashboard and the CLI. */
export async function createFleet(admin: Admin, registry: object): Promise<DemoAgent[]> {
  await admin.registry.applyImport.mutate({ text: JSON.stringify(registry) });
  const fleet: DemoAgent[] = [];
  for (const [project, { ceiling, agents }] of Object.entries(PROJECTS)) {
    await admin.projects.set.mutate({ name: project, ceiling });
    for (const [agent, chain] of Object.entries(agents))
      fleet.push({ project, key: (await admin.keys.create.mutate({ project, agent })).key, chain });
  }
  await admin.projects.setPin.mutate({ project: "docs", chain: "research", model: "free-cloud:open-70b" });
  await admin.budgets.set.mutate({ budget: { limitUsd: 5000, per: "month" } });
  await admin.budgets.set.mutate({ project: "analytics", budget: { limitUsd: 25, per: "day" } });
  return fleet;
}

export async function holdOneAgent(admin: Admin): Promise<void> {
  const reason = "It keeps fetching the same pages. Release this hold to see it go on.";
  await admin.holds.place.mutate({ scope: "agent", project: "docs", agent: "crawler", reason });
}
