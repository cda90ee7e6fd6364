import { groupBy } from "@/common/group-by";
import type { Lane } from "@/common/lanes";
import type { Config } from "@/server/config";
import { type Registry, toRows } from "@/server/registry/rows";
import { buildPolicy } from "./build-policy";
import { effectiveCeiling } from "./ceiling";
import { planRoute } from "./plan-route";
import type { Policy, RoutedModel } from "./policy";
import type { PolicyRows } from "./policy-rows";

interface Gain {
  model: string;
  lane: Lane;
  /** The chain in which a paid model is new, or is reached sooner. Null when a call may newly name the model. */
  chain: string | null;
}

function kept(policy: Policy, model: string, project: string): RoutedModel[] {
  const known = policy.chains.has(model) || policy.models.has(model) || policy.executorChains.has(model);
  const candidates = known ? planRoute(policy, { model, project }).candidates : [];
  return candidates.filter(({ dropped }) => !dropped).map((candidate) => candidate.model);
}

/** For each paid model of a chain, how many that cost nothing are tried before it. */
function unpaidAhead(policy: Policy, chain: string, project: string): Map<string, number> {
  const ahead = new Map<string, number>();
  for (const [index, { id, lane }] of kept(policy, chain, project).entries())
    if (lane === "paid") ahead.set(id, index - ahead.size);
  return ahead;
}

function gainsOf(before: Policy, after: Policy, project: string): Gain[] {
  const inChains = [...after.chains.keys(), ...after.executorChains.keys()].flatMap((chain) => {
    const was = unpaidAhead(before, chain, project);
    return [...unpaidAhead(after, chain, project)]
      .filter(([model, ahead]) => ahead < (was.get(model) ?? Number.POSITIVE_INFINITY))
      .map(([model]): Gain => ({ model, lane: "paid", chain }));
  });
  const byName = [...after.models.values()]
    // Listing a paid model allows nothing: a call could already name it, as an uncurated one.
    .filter(
      ({ id, lane, row }) => before.models.has(id) || lane !== "paid" || !before.providers.has(row.provider),
    )
    .filter(({ id }) => kept(after, id, project).length > kept(before, id, project).length)
    .map(({ id, lane }): Gain => ({ model: id, lane, chain: null }));
  return [...inChains, ...byName];
}

/** What projects could use under a changed registry that they cannot now. Those with one ceiling gain alike. */
export function previewGains(rows: PolicyRows, config: Config, registry: Registry) {
  const changed = toRows(registry);
  // A pin puts a model first in both policies; what it may newly reach shows as a gain by name.
  const before = buildPolicy({ ...rows, pins: [] }, config);
  const after = buildPolicy(
    { ...rows, ...changed, fleet: { ...rows.fleet, ...changed.fleet }, pins: [] },
    config,
  );
  const byCeiling = groupBy(
    [...before.projects.keys()].sort(),
    (name) => effectiveCeiling(before, name).lane,
  );
  return [...byCeiling]
    .map(([ceiling, projects]) => ({ ceiling, projects, gained: gainsOf(before, after, projects[0] ?? "") }))
    .filter(({ gained }) => gained.length > 0);
}
