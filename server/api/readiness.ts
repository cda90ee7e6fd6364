import type { Services } from "./services";

/** Why this process should get no calls. Empty when it should. */
export function reasonsNotReady({ drain, core, ledger }: Services): string[] {
  const reasons = {
    stopping: drain.isStopping,
    policy_unconfirmed: !core.events.isCurrent,
    ledger_failing: ledger.isFailing,
  };
  return Object.entries(reasons).flatMap(([reason, applies]) => (applies ? reason : []));
}
