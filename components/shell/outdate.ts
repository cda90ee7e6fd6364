import type { QueryClient } from "@tanstack/react-query";
import type { Topic } from "@/common/topics";

const MIN_REST_MS = 300;
const MAX_REST_MS = 5000;
/** Resting this many times as long as a refresh took keeps a storm from saturating the tab or the server. */
const REST_FACTOR = 4;

const POLICY = ["audit", "routing", "budgets", "spend"];

/** The routers that a topic outdates, besides its own and `overview`. */
const ALSO_OUTDATES: Record<Topic, string[]> = {
  registry: [...POLICY, "projects", "hints"],
  projects: POLICY,
  keys: [...POLICY, "projects", "agents"],
  holds: [...POLICY, "agents", "tasks"],
  people: ["audit", "session", "tokens"],
  tokens: ["audit"],
  agents: [],
  tasks: ["agents", "audit", "hints"],
  runs: ["audit"],
  calls: ["runs", "tasks"],
  crossings: ["audit"],
  alerts: [],
  webhooks: ["audit"],
  hints: [],
};

/** Returns a function that refreshes what topics outdate: at once when quiet, and never losing the last change of a storm. */
export function createOutdater(client: QueryClient): (topics: readonly Topic[]) => void {
  const due = new Set<string>();
  const refreshing = new Set<string>();

  async function refresh(router: string) {
    const filters = { queryKey: [[router]] };
    refreshing.add(router);
    while (due.delete(router)) {
      // A request under way is left to finish, but may have read before the change.
      if (client.isFetching(filters) > 0) due.add(router);
      const startedAtMs = Date.now();
      await client.invalidateQueries(filters, { cancelRefetch: false });
      const restMs = Math.min(Math.max((Date.now() - startedAtMs) * REST_FACTOR, MIN_REST_MS), MAX_REST_MS);
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    refreshing.delete(router);
  }

  return (topics) => {
    for (const router of new Set(topics.flatMap((topic) => [topic, "overview", ...ALSO_OUTDATES[topic]]))) {
      due.add(router);
      if (!refreshing.has(router)) void refresh(router);
    }
  };
}
