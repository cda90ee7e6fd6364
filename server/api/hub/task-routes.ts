import type { FastifyInstance } from "fastify";
import { Problem } from "@/common/errors";
import { claimReply, claimRequest, finishReply, finishRequest } from "@/common/hub-api";
import { MAX_FINISH_BYTES } from "@/common/tasks";
import { hashToken } from "@/server/access/tokens";
import type { Services } from "@/server/api/services";
import { ceilingsOf, effectiveCeiling } from "@/server/routing/ceiling";
import { tellIfHeld, tellOfHolds } from "./hub-caller";
import { hubRoute } from "./route";

export function taskRoutes(app: FastifyInstance, services: Services): void {
  const { hub, ledger, policy, presence } = services;

  hubRoute(app, {
    method: "POST",
    url: "/claim",
    summary: "Take the next task, under a lease",
    body: claimRequest,
    reply: claimReply,
    async handle({ caller: { grant, project, agent }, body }) {
      const { id, maxCostLane, executor, ownLogin = false } = body;
      if (grant.lease || grant.runId)
        throw new Problem(
          "forbidden",
          "A lease token or a run's key cannot claim a task. Use a project or agent key.",
        );
      if (executor && grant.executor && executor !== grant.executor)
        throw new Problem("forbidden", `This key is for the executor ${grant.executor}, not ${executor}.`);
      const claim = {
        project,
        agent,
        keyId: grant.keyId,
        claimId: id ?? null,
        executor: executor ?? grant.executor,
        ownLogin,
        ceiling: maxCostLane ?? null,
      };
      presence.sawClaim(claim);

      if (ownLogin) {
        const asked = maxCostLane ? [{ lane: maxCostLane, setBy: "the claim" }] : [];
        const { lane, setBy } = effectiveCeiling(policy.current, project, [...ceilingsOf(grant), ...asked]);
        if (lane !== "paid") {
          const { held, holds } = tellIfHeld(services, claim);
          const reason = `A worker on its own login claims only under the ceiling paid. The ceiling is ${lane}, set by ${setBy}.`;
          return held ? { outcome: "held" as const, holds } : { outcome: "empty" as const, reason };
        }
      }
      const reply = await hub.claim(claim);
      return reply.outcome === "held"
        ? { ...reply, holds: tellOfHolds(services, claim, reply.holds) }
        : reply;
    },
  });

  hubRoute(app, {
    method: "POST",
    url: "/finish",
    summary: "End an execution, with its result. Repeating this is harmless",
    body: finishRequest,
    reply: finishReply,
    bodyLimitBytes: MAX_FINISH_BYTES,
    async handle({ caller, body: { leaseToken, outcome, result = null } }) {
      // Whether a failure uses an attempt depends on how the execution's last call ended.
      if (outcome === "failed") await ledger.commit();
      return hub.finish({ caller, hash: hashToken(leaseToken), outcome, result: JSON.stringify(result) });
    },
  });
}
