import { FLEET } from "@/server/access/core";
import { readCount } from "@/server/db/counters";
import type { Row, Tx } from "@/server/db/types";
import { readUnreleasedHolds } from "@/server/holds/active-holds";

/** The part of a policy that can be large, and that most changes leave alone. */
export interface RegistryRows {
  providers: Row.Provider[];
  models: Row.Model[];
  chains: Row.Chain[];
  executors: Row.Executor[];
  tools: Row.ToolHint[];
}

/** The stored form of a policy. To preview a change, alter a copy and give it to `buildPolicy`. */
export interface PolicyRows extends RegistryRows {
  revision: number;
  registryRevision: number;
  fleet: Row.Fleet;
  projects: Row.Project[];
  pins: Row.Pin[];
  budgets: Row.Budget[];
  holds: Row.Hold[];
}

async function readRegistryRows(tx: Tx): Promise<RegistryRows> {
  const [providers, models, chains, executors, tools] = await Promise.all([
    tx.provider.findMany(),
    tx.model.findMany(),
    tx.chain.findMany(),
    tx.executor.findMany(),
    tx.toolHint.findMany(),
  ]);
  return { providers, models, chains, executors, tools };
}

/**
 * Takes from `known` whatever has not changed since. Reads again when a change commits in between, so that all the
 * rows are of one revision.
 */
export async function readPolicyRows(tx: Tx, known?: PolicyRows): Promise<PolicyRows> {
  const revision = await readCount(tx, "revision");
  if (revision === known?.revision) return known;
  const registryRevision = await readCount(tx, "registry");
  const [registry, fleet, projects, pins, budgets, holds] = await Promise.all([
    registryRevision === known?.registryRevision ? known : readRegistryRows(tx),
    tx.fleet.findUniqueOrThrow({ where: FLEET }),
    tx.project.findMany(),
    tx.pin.findMany(),
    tx.budget.findMany(),
    readUnreleasedHolds(tx),
  ]);
  if ((await readCount(tx, "revision")) !== revision) return readPolicyRows(tx, known);
  return { ...registry, revision, registryRevision, fleet, projects, pins, budgets, holds };
}
