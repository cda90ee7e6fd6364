import { sql } from "@/server/db/sql";
import type { Row } from "@/server/db/types";
import { endExecutions } from "./end-executions";
import { lockExecutions } from "./lock-executions";
import { agentAuthor, type Turn } from "./task-audit";

type Named = Pick<Row.Lease, "keyId" | "agent" | "claimId">;

const nameOf = ({ keyId, agent, claimId }: Named) => `${keyId}\n${agent}\n${claimId}`;

/**
 * A claim that repeats an id says that the reply to the first never arrived. Its lease is given back, where it would
 * otherwise expire and use an attempt. Returns the claims that nobody waits for any more, which must take nothing.
 */
export async function settleRepeats<Claim extends Named>(turn: Turn, claims: Claim[]): Promise<Claim[]> {
  const named = claims.filter(({ claimId }) => claimId !== null);
  if (named.length === 0) return [];
  const { core, tx } = turn;
  const latest = new Map(named.map((claim) => [nameOf(claim), claim]));
  const live = await tx.lease.findMany({
    where: { claimId: { in: named.flatMap(({ claimId }) => claimId ?? []) }, ending: null },
    select: { id: true, keyId: true, agent: true, claimId: true, claimedAt: true, renewedAt: true },
  });
  const unheard: string[] = [];
  for (const lease of live) {
    // A renewal shows that a reply did arrive, and that this claim is the one that was held up.
    if (lease.renewedAt > lease.claimedAt) latest.delete(nameOf(lease));
    else if (latest.has(nameOf(lease))) unheard.push(lease.id);
  }
  if (unheard.length > 0) {
    const executions = await lockExecutions(turn, sql`l.id ${core.db.sql.isAnyOf(unheard)}`);
    await endExecutions(
      turn,
      executions.map((execution) => ({ execution, by: agentAuthor(execution), ending: "given_back" })),
    );
  }
  return named.filter((claim) => latest.get(nameOf(claim)) !== claim);
}
