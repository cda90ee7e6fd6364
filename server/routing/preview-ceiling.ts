import { groupBy } from "@/common/group-by";
import type { Lane } from "@/common/lanes";
import type { Config } from "@/server/config";
import { buildPolicy } from "./build-policy";
import { effectiveCeiling } from "./ceiling";
import { planRoute } from "./plan-route";
import type { Policy } from "./policy";
import type { PolicyRows } from "./policy-rows";

/** Without `project`, the fleet's ceiling. */
export interface Proposal {
  project?: string;
  ceiling: Lane;
}

function applyProposal(rows: PolicyRows, { project, ceiling }: Proposal): PolicyRows {
  if (!project) return { ...rows, fleet: { ...rows.fleet, ceiling } };
  return {
    ...rows,
    projects: rows.projects.map((row) => (row.name === project ? { ...row, ceiling } : row)),
  };
}

function countAboveCeiling(policy: Policy, model: string, project: string): number {
  return planRoute(policy, { model, project }).candidates.filter(({ dropped }) => dropped === "above_ceiling")
    .length;
}

/** The models that `loose` allows the project and `tight` does not. */
function modelsWithheld(loose: Policy, tight: Policy, project: string) {
  return [...loose.models.values()]
    .filter(({ id }) => countAboveCeiling(tight, id, project) > countAboveCeiling(loose, id, project))
    .map(({ id, lane }) => ({ model: id, lane }));
}

function chainsEmptied(before: Policy, after: Policy, project: string): string[] {
  return [...after.chains.keys(), ...after.executorChains.keys()].filter(
    (model) =>
      planRoute(after, { model, project }).candidates.every(({ dropped }) => dropped) &&
      countAboveCeiling(after, model, project) > countAboveCeiling(before, model, project),
  );
}

/** What a new ceiling would do. Projects that move between the same two lanes gain or lose the same models. */
export function previewCeiling(rows: PolicyRows, config: Config, proposal: Proposal) {
  const before = buildPolicy(rows, config);
  const after = buildPolicy(applyProposal(rows, proposal), config);
  const moved = [...before.projects.keys()]
    .sort()
    .map((name) => ({
      name,
      from: effectiveCeiling(before, name).lane,
      to: effectiveCeiling(after, name).lane,
    }))
    .filter(({ from, to }) => from !== to);

  return [...groupBy(moved, ({ from, to }) => `${from} ${to}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ name: example, from, to }) => ({
      from,
      to,
      gained: modelsWithheld(after, before, example),
      lost: modelsWithheld(before, after, example),
      projects: group.map(({ name }) => ({ name, emptiedChains: chainsEmptied(before, after, name) })),
    })),
  );
}
