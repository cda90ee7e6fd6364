import type { IncomingHttpHeaders } from "node:http";
import { Problem } from "@/common/errors";
import { agentNameOf, type Caller, identifyCaller } from "@/server/access/caller";
import type { Services } from "@/server/api/services";
import type { Row } from "@/server/db/types";
import { holdsOn } from "@/server/holds/active-holds";
import type { AgentId } from "@/server/hub/presence";

type Speaker = AgentId & { taskId?: string };
export type HubCaller = Caller & Speaker;

export async function identifyAgent(
  { core, keys }: Services,
  headers: IncomingHttpHeaders,
): Promise<HubCaller> {
  if (!core.events.isCurrent)
    throw new Problem("unavailable", "The hub cannot reach its database. Try again shortly.");
  const caller = await identifyCaller(keys, headers);
  return { ...caller, agent: agentNameOf(caller), taskId: caller.grant.lease?.taskId };
}

/** Holds as an agent is shown them. Being shown one is what acknowledges it. */
export function tellOfHolds({ presence }: Services, agent: AgentId, holds: Row.Hold[]) {
  presence.toldOfHolds(
    agent,
    holds.map(({ id }) => id),
  );
  return holds.map((hold) => ({
    ...hold,
    placedAt: hold.placedAt.toISOString(),
    expiresAt: hold.expiresAt?.toISOString() ?? null,
  }));
}

export function tellIfHeld(services: Services, target: Speaker) {
  const holds = holdsOn(services.policy.current.holds, target, services.core.clock.now());
  return { held: holds.length > 0, holds: tellOfHolds(services, target, holds) };
}
