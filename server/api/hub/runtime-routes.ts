import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { Problem } from "@/common/errors";
import { executorFor } from "@/common/hints/hint";
import { callReply, crossingsReply, crossingsRequest, policyReply } from "@/common/hub-api";
import { idSchema } from "@/common/schemas";
import type { Services } from "@/server/api/services";
import { reportCrossings } from "@/server/hub/report-crossings";
import { getCall } from "@/server/ledger/queries/get-call";
import { ceilingsOf, effectiveCeiling } from "@/server/routing/ceiling";
import { planRoute } from "@/server/routing/plan-route";
import type { Policy } from "@/server/routing/policy";
import { type HubCaller, tellIfHeld } from "./hub-caller";
import { hubRoute } from "./route";

const CROSSINGS_LIMIT_BYTES = 128 * 1024;

function describePolicy(policy: Policy, { grant, project, agent }: HubCaller) {
  const ceilings = ceilingsOf(grant);
  const ceiling = effectiveCeiling(policy, project, ceilings);
  const models = Array.from(policy.models.values(), ({ id, lane, row }) => ({
    ...row,
    id,
    lane,
    preferredExecutor: executorFor(row, policy.hints.takers),
  }));
  const chains = Array.from(policy.chains.keys(), (name) => {
    const { candidates } = planRoute(policy, { model: name, project, agent, ceilings });
    const idsOf = (...reasons: (string | undefined)[]) =>
      candidates.filter(({ dropped }) => reasons.includes(dropped)).map(({ model }) => model.id);
    // Such a runtime has addresses and credentials of its own.
    return {
      name,
      models: idsOf(undefined, "no_address", "no_credential"),
      withheld: idsOf("above_ceiling"),
    };
  });
  return {
    revision: policy.revision,
    project,
    ceiling: ceiling.lane,
    ceilingSetBy: ceiling.setBy,
    models,
    chains,
  };
}

export function runtimeRoutes(app: FastifyInstance, services: Services): void {
  const { core, policy, ledger, quotas } = services;

  hubRoute(app, {
    method: "GET",
    url: "/policy",
    summary: "Read this agent's registry, ceiling and holds, for a runtime that routes for itself",
    reply: policyReply,
    handle: ({ caller }) => ({ ...describePolicy(policy.current, caller), ...tellIfHeld(services, caller) }),
  });

  hubRoute(app, {
    method: "POST",
    url: "/crossings",
    summary: "Report moves to a dearer lane that did not go through the gateway",
    body: crossingsRequest,
    reply: crossingsReply,
    bodyLimitBytes: CROSSINGS_LIMIT_BYTES,
    async handle({ caller, body }) {
      const { grant, project, agent, taskId = null } = caller;
      quotas.crossings.charge(caller, body.lane_crossings.length);
      const { lane: ceiling } = effectiveCeiling(policy.current, project, ceilingsOf(grant));
      const reporter = { project, agent, taskId, ceiling, revision: policy.current.revision };
      return { recorded: await reportCrossings(core, reporter, body) };
    },
  });

  hubRoute(app, {
    method: "GET",
    url: "/calls/:id",
    summary: "Read the attempts and crossings of a call made with this key, by its x-lanekeeper-call-id",
    params: z.object({ id: idSchema }),
    reply: callReply,
    async handle({ caller: { grant, taskId }, params: { id } }) {
      await ledger.commit();
      const isOwn = await core.db.prisma.call.count({ where: { id, keyId: grant.keyId, taskId } });
      if (!isOwn) throw new Problem("not_found", `This key has made no call ${id}.`);
      return getCall(core.db.prisma, id);
    },
  });
}
