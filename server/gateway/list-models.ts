import type { IncomingHttpHeaders } from "node:http";
import { executorFor, policyOf } from "@/common/hints/hint";
import type { Caller } from "@/server/access/caller";
import { planRoute } from "@/server/routing/plan-route";
import type { Policy } from "@/server/routing/policy";
import { ownCeilings } from "./read-request";

/**
 * The chains and models that this caller could call now. Each has the fields of both OpenAI's list and
 * Anthropic's. A chain's lane and limits are those of the first model that it would try.
 */
export function listModels(policy: Policy, caller: Caller, headers: IncomingHttpHeaders) {
  const request = { project: caller.project, agent: caller.agent, ceilings: ownCeilings(caller, headers) };
  return [...policy.chains.keys(), ...policy.executorChains.keys(), ...policy.models.keys()].flatMap((id) => {
    const { chain, candidates } = planRoute(policy, { ...request, model: id });
    const first = candidates.find(({ dropped }) => !dropped)?.model;
    if (!first) return [];
    return {
      id,
      object: "model",
      created: 0,
      owned_by: chain ? "lanekeeper" : first.row.provider,
      type: "model",
      display_name: id,
      created_at: new Date(0).toISOString(),
      max_input_tokens: first.row.contextWindow,
      max_tokens: first.row.maxOutputTokens,
      lane: first.lane,
      preferredExecutor: chain ? null : executorFor(first.row, policy.hints.takers),
      executionPolicy: chain ? null : policyOf(first.row),
    };
  });
}
