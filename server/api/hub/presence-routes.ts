import type { FastifyInstance } from "fastify";
import { heartbeatRequest, progressRequest, standingReply } from "@/common/hub-api";
import { hashToken } from "@/server/access/tokens";
import type { Services } from "@/server/api/services";
import { openNudges } from "@/server/hub/stalls";
import { type HubCaller, tellIfHeld } from "./hub-caller";
import { hubRoute } from "./route";

export function presenceRoutes(app: FastifyInstance, services: Services): void {
  const { hub, presence, quotas } = services;

  /** Renews the lease if there is one, which then says who is speaking. */
  async function checkIn(caller: HubCaller, leaseToken: string | undefined, isActive: boolean) {
    const lease = leaseToken ? await hub.renew({ caller, hash: hashToken(leaseToken), isActive }) : undefined;
    const { project, agent, taskId } = lease ?? caller;
    const speaker = { project, agent, taskId };
    return {
      speaker,
      standing: { ...tellIfHeld(services, speaker), nudges: lease ? openNudges(lease) : [] },
    };
  }

  hubRoute(app, {
    method: "POST",
    url: "/heartbeat",
    summary: "Say that this agent is alive, renew its lease, and collect holds and nudges",
    body: heartbeatRequest,
    reply: standingReply,
    async handle({ caller, body: { leaseToken, active = false, recovering = false } }) {
      const { speaker, standing } = await checkIn(caller, leaseToken, active);
      presence.sawHeartbeat(speaker, recovering);
      return standing;
    },
  });

  hubRoute(app, {
    method: "POST",
    url: "/progress",
    summary: "Report that an execution has started or finished",
    body: progressRequest,
    reply: standingReply,
    async handle({ caller, body: { leaseToken, phase, ...figures } }) {
      const { speaker, standing } = await checkIn(caller, leaseToken, true);
      // Past the quota it still renews the lease and sets the agent's state.
      const isKept = !quotas.progress.objection({ ...caller, ...speaker });
      await presence.sawProgress({ ...speaker, ...figures, kind: phase }, isKept);
      return standing;
    },
  });
}
