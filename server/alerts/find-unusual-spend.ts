import { accountOf, FLEET_ACCOUNT, projectOf } from "@/common/budgets";
import { groupBy } from "@/common/group-by";
import type { Tx } from "@/server/db/types";
import { daysUpTo } from "@/server/ledger/periods";
import type { Finding } from "./alerts";
import { spenderOf } from "./budget-findings";
import { dollars } from "./dollars";

const CENT = 10_000_000n;
const USUAL_DAYS = 14;
const FACTOR = 4n;
const NOTABLE_NANOS = 100n * CENT;
/** For whoever has no usual level. */
const NOTABLE_AT_FIRST_NANOS = 500n * CENT;

/** The usual level is the median of the recent days with any spend, so neither a weekend nor one bad day moves it. */
export async function findUnusualSpend(tx: Tx, projects: string[], today: string): Promise<Finding[]> {
  const accounts = [FLEET_ACCOUNT, ...projects.map(accountOf)];
  const notable = await tx.spend.findMany({
    where: { account: { in: accounts }, period: today, spentNanos: { gte: NOTABLE_NANOS } },
  });
  if (notable.length === 0) return [];
  const earlier = await tx.spend.findMany({
    where: {
      account: { in: notable.map(({ account }) => account) },
      period: { in: daysUpTo(today, USUAL_DAYS + 1).slice(0, -1) },
      spentNanos: { gt: 0 },
    },
    orderBy: { spentNanos: "asc" },
  });
  const daysOf = groupBy(earlier, ({ account }) => account);

  const findings = notable.flatMap(({ account, spentNanos }): Finding[] => {
    const days = daysOf.get(account) ?? [];
    const usualNanos = days[Math.floor(days.length / 2)]?.spentNanos;
    if (spentNanos < (usualNanos ? usualNanos * FACTOR : NOTABLE_AT_FIRST_NANOS)) return [];
    const usual = usualNanos
      ? `against a usual ${dollars(usualNanos)} a day`
      : `and nothing in the ${USUAL_DAYS} days before`;
    const message = `${spenderOf(account)} passed ${dollars(spentNanos)} on ${today}, ${usual}.`;
    return [{ kind: "unusual_spend", which: `${today}:${account}`, project: projectOf(account), message }];
  });
  // A project that stands out explains the fleet's figure.
  return findings.length > 1 ? findings.filter(({ project }) => project !== null) : findings;
}
