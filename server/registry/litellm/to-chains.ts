import { Problem } from "@/common/errors";
import { groupBy } from "@/common/group-by";
import { MAX_CHAIN_MODELS } from "@/common/registry/fields";
import { MAX_ENTRIES } from "@/common/registry/patch";
import type { Deployment } from "./read-deployments";

type Groups = Map<string, Deployment[]>;

const SERVED_MODES = ["chat", "completion", "responses", "embedding"];

/** An embedding or a transcription cannot fall back to a chat model, whatever `*` says. */
const purposeOf = ({ mode }: Deployment) => (["completion", "responses"].includes(mode) ? "chat" : mode);

/** LiteLLM follows a fallback's own fallbacks before the next in its list. Each group is tried once, which ends a cycle. */
function flatten(start: string, groups: Groups, fallbacks: Map<string, string[]>): Deployment[] {
  const [tried, models] = [new Set<string>(), new Map<string, Deployment>()];
  const purposes = new Set(groups.get(start)?.map(purposeOf));
  function visit(group: string): void {
    const deployments = groups.get(group)?.filter((one) => purposes.has(purposeOf(one))) ?? [];
    if (deployments.length === 0) return;
    tried.add(group);
    for (const one of deployments) if (!models.has(one.id)) models.set(one.id, one);
    for (const next of fallbacks.get(group) ?? fallbacks.get("*") ?? []) {
      if (Math.max(models.size, tried.size) > MAX_CHAIN_MODELS) return;
      if (!tried.has(next)) visit(next);
    }
  }
  visit(start);
  return [...models.values()];
}

/** For each group, its own deployments and then those of its fallbacks, in the order of trying. */
export function toChains(
  deployments: Deployment[],
  given: Map<string, string[]>,
  notes: Set<string>,
): Groups {
  const groups: Groups = groupBy(deployments, ({ group }) => group);
  if (groups.size > MAX_ENTRIES)
    throw new Problem("too_large", `The registry holds at most ${MAX_ENTRIES} chains.`);
  for (const members of groups.values()) members.sort((a, b) => a.order - b.order);
  const fallbacks = new Map(
    [...given].map(([group, names]) => [group, [...new Set(names)].filter((name) => groups.has(name))]),
  );
  const chains = [...groups.keys()].map((group) => [group, flatten(group, groups, fallbacks)] as const);

  const namesOf = (entries: (readonly [string, Deployment[]])[], is: (members: Deployment[]) => boolean) =>
    entries.filter(([, members]) => is(members)).map(([group]) => group);
  const findings = {
    "Load balancing. These groups try their deployments in order": namesOf(
      [...groups],
      ({ length }) => length > 1,
    ),
    "Fallbacks from or to names that are no group": [...new Set([...given].flat(2))].filter(
      (name) => name !== "*" && !groups.has(name),
    ),
    "Audio, images and the like. These groups become chains, but the gateway serves only text and embeddings":
      namesOf([...groups], (members) => members.some(({ mode }) => !SERVED_MODES.includes(mode))),
    [`Fallbacks past ${MAX_CHAIN_MODELS} models, in`]: namesOf(
      chains,
      ({ length }) => length > MAX_CHAIN_MODELS,
    ),
  };
  for (const [what, names] of Object.entries(findings))
    if (names.length > 0) notes.add(`${what}: ${names.join(", ")}.`);
  return new Map(chains.map(([group, members]) => [group, members.slice(0, MAX_CHAIN_MODELS)]));
}
