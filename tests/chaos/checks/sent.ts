import { groupBy } from "@/common/group-by";
import { RANK } from "../parts/providers";

/** Holds each request that a provider received against its ceilings, the bans of its time, and the ledger. */
export function* checkSent(journal, ledger) {
  const calls = new Map(ledger.call.map((call) => [call.requested, call]));
  const attempts = groupBy(ledger.attempt, ({ callId, lane }) => `${callId} ${lane}`);
  const crossed = ledger.crossing.filter(({ outcome }) => outcome === "crossed");
  const crossings = new Set(crossed.map(({ callId, toLane }) => `${callId} ${toLane}`));
  const received = new Map();

  for (const { facts, lane, isCrossing, notBefore, arrivedAt } of journal.requests) {
    const which = `${facts.tag} to ${lane} through ${facts.server}`;
    for (const [level, ceiling] of Object.entries(facts.ceilings))
      if (RANK[lane] > RANK[ceiling])
        yield `an attempt above a ceiling: ${which}, under the ${level}'s ${ceiling}`;
    for (const ban of journal.bans)
      if (RANK[lane] > (RANK[ban.ceiling] ?? -1) && ban.binds(facts, notBefore, arrivedAt))
        yield `an attempt after ${ban.kind} had bound: ${which}`;

    const key = `${calls.get(facts.tag)?.id} ${lane}`;
    const nth = (received.get(which) ?? 0) + 1;
    received.set(which, nth);
    const hasRow = (attempts.get(key)?.length ?? 0) >= nth;
    if (!hasRow && lane === "paid") yield `a paid attempt without its row: ${which}`;
    else if (!hasRow && isCrossing) yield `a crossing attempt without its row: ${which}`;
    else if (!hasRow) journal.count("free attempts that died unwritten");
    if (isCrossing && !crossings.has(key)) yield `a crossing without its row: ${which}`;
  }
}
