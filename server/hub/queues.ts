import type { Row } from "@/server/db/types";

// Tasks that the same agents may claim share a queue, so that a claim reads the heads of a few index ranges and
// never steps over work that is not for it.

type Placed = Pick<Row.Task, "project" | "executor" | "ceiling" | "budgetNanos">;

/** What an agent can take. */
export interface Abilities {
  project: string;
  executor: string | null;
  ownLogin: boolean;
}

export function queueOf({ project, executor, ceiling, budgetNanos }: Placed): string {
  const isCapped = (ceiling ?? "paid") !== "paid" || budgetNanos !== null;
  return `${project}\n${executor ?? ""}\n${isCapped ? "capped" : "paid"}`;
}

/** Any agent may take a task without an executor. One on its own login is beyond a task's ceiling and budget. */
export function queuesFor({ project, executor, ownLogin }: Abilities): string[] {
  const ceilings = ownLogin ? (["paid"] as const) : (["paid", "free"] as const);
  return [...new Set([null, executor || null])].flatMap((each) =>
    ceilings.map((ceiling) => queueOf({ project, executor: each, ceiling, budgetNanos: null })),
  );
}
