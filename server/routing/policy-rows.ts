import { FLEET } from "@/server/access/core";
import { readCount } from "@/server/db/counters";
import type { Row, Tx } from "@/server/db/types";
import { readUnreleasedHolds } from "@/server/holds/active-holds";

/** The stored form of a policy. To preview a change, alter a copy and give it to `buildPolicy`. */
export interface PolicyRows {
  revision: number;
  fleet: Row.Fleet;
  providers: Row.Provider[];
  models: Row.Model[];
  chains: Row.Chain[];
  projects: Row.Project[];
  pins: Row.Pin[];
  budgets: Row.Budget[];
  holds: Row.Hold[];
  executors: Row.Executor[];
  tools: Row.ToolHint[];
}

/** Reads again when a change commits in between, so that all the rows are of one revision. */
export async function readPolicyRows(tx: Tx): Promise<PolicyRows> {
  const revision = await readCount(tx, "revision");
  const [fleet, providers, models, chains, projects, pins, budgets, holds, executors, tools] =
    await Promise.all([
      tx.fleet.findUniqueOrThrow({ where: FLEET }),
      tx.provider.findMany(),
      tx.model.findMany(),
      tx.chain.findMany(),
      tx.project.findMany(),
      tx.pin.findMany(),
      tx.budget.findMany(),
      readUnreleasedHolds(tx),
      tx.executor.findMany(),
      tx.toolHint.findMany(),
    ]);
  if ((await readCount(tx, "revision")) !== revision) return readPolicyRows(tx);
  return { revision, fleet, providers, models, chains, projects, pins, budgets, holds, executors, tools };
}
