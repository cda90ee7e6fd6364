import { explainDrop } from "./explain-route";
import { planRoute } from "./plan-route";
import type { Policy } from "./policy";

/** A project's pins, each with the reason why routes drop it, if they do. */
export function listPins(policy: Policy, project: string) {
  const pins = [...(policy.projects.get(project)?.pins ?? [])].flatMap(([chain, byAgent]) =>
    [...byAgent].map(([agent, model]) => {
      const { ceiling, candidates } = planRoute(policy, { model: model.id, project });
      const reason = candidates[0]?.dropped;
      const droppedWhy = reason ? explainDrop(model, reason, ceiling) : null;
      return { chain, agent: agent || null, model: model.id, lane: model.lane, droppedWhy };
    }),
  );
  return pins.sort((a, b) => a.chain.localeCompare(b.chain) || (a.agent ?? "").localeCompare(b.agent ?? ""));
}
