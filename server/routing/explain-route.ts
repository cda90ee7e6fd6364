import { DROP_REASONS, type DropReason } from "@/common/causes";
import { LANE_REASONS } from "@/common/lane-reasons";
import { holdsOn } from "@/server/holds/active-holds";
import type { Ceiling } from "./ceiling";
import { type Availability, planRoute, type RouteRequest } from "./plan-route";
import type { Policy, RoutedModel } from "./policy";

/** Why a candidate is dropped, in sentences. */
export function explainDrop(model: RoutedModel, reason: DropReason, ceiling: Ceiling): string {
  if (reason !== "above_ceiling") return `It ${DROP_REASONS[reason]}.`;
  const above = `It is ${model.lane}, above the ${ceiling.lane} ceiling set by ${ceiling.setBy}.`;
  return model.laneReason === "curated" ? above : `${above} ${LANE_REASONS[model.laneReason]}`;
}

/** What the gateway would do with this request now, without sending anything. */
export function explainRoute(
  policy: Policy,
  request: RouteRequest,
  nowMs: number,
  availability?: Availability,
) {
  const { chain, ceiling, candidates } = planRoute(policy, request, availability);
  const holds = holdsOn(policy.holds, { project: request.project, agent: request.agent ?? null }, nowMs);
  return {
    chain: chain ?? null,
    ceiling: ceiling.lane,
    setBy: ceiling.setBy,
    kept: candidates.flatMap(({ model, source, dropped }) =>
      dropped ? [] : { model: model.id, lane: model.lane, source },
    ),
    dropped: candidates.flatMap(({ model, source, dropped: reason }) =>
      reason
        ? { model: model.id, lane: model.lane, source, reason, why: explainDrop(model, reason, ceiling) }
        : [],
    ),
    // A drain lets calls through.
    holds: holds.filter(({ mode }) => mode === "stop"),
  };
}
