import { toUsd } from "@/common/money";
import { until } from "../parts/until";

export const CENT = 10_000_000n;

/**
 * Sends a change to one server after another until one acknowledges it, and records that. `expected` turns the
 * reply into `{ mention, isStored }`: a text that the audit row must hold, and a question for the final ledger.
 */
export async function administer(site, dice, action, send, expected) {
  const sentAt = Date.now();
  let tries = 0;
  let server;
  const reply = await until(action, () => {
    server = dice.pick(site.servers);
    if (!server.isUp()) return undefined;
    tries++;
    return send(server.api);
  });
  site.journal.changes.push({ action, sentAt, ackedAt: Date.now(), ...expected(reply) });
  site.journal.count(`acknowledged ${action}`);
  site.journal.emit(`acknowledgement from ${server.name}`);
  return { ...reply, server, tries };
}

/** A new key, as a caller. */
export async function createCaller(site, dice, project, agent, ceilings = {}) {
  const { id, key } = await administer(
    site,
    dice,
    "key.create",
    (api) => api.keys.create.mutate({ project, agent, ceiling: ceilings.key }),
    ({ id }) => ({ mention: id, isStored: (ledger) => ledger.key.some((row) => row.id === id) }),
  );
  return { key, project, agent, credential: id, accounts: [`project:${project}`], ceilings };
}

export function setBudget(site, dice, project, limitNanos) {
  const [account, limitUsd] = [`project:${project}`, toUsd(limitNanos)];
  site.journal.allow(account, limitNanos);
  return administer(
    site,
    dice,
    "budget.set",
    (api) => api.budgets.set.mutate({ project, budget: { limitUsd, per: "total" } }),
    () => ({
      mention: `$${limitUsd} `,
      // Budgets only rise.
      isStored: (ledger) =>
        ledger.budget.some((row) => row.account === account && row.limitNanos >= limitNanos),
    }),
  );
}
