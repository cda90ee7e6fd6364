import { groupBy } from "@/common/group-by";
import { didYouMean } from "@/common/near-names";
import type { Patch, Section } from "@/common/registry/patch";
import { PRESETS } from "@/common/registry/presets";
import { providerOf, type Registry } from "./rows";

/** Looking for a near name reads every name, so only the first few mistakes get one. */
const MAX_SUGGESTIONS = 20;

export interface PatchFault {
  /** The section and the id, then perhaps a field and an index in it. */
  at: [Section, string, ...(string | number)[]];
  message: string;
}

type Suggest = typeof didYouMean;

function* checkProviders(before: Registry, patch: Patch): Generator<PatchFault> {
  for (const { id, set } of patch.providers) {
    const at: PatchFault["at"] = ["providers", id];
    if (!before.providers.has(id) && !PRESETS.has(id) && !("baseUrl" in set))
      yield { at, message: `The new provider ${id} needs an address (base_url).` };
    if (set.apiKey && set.apiKeyEnv)
      yield { at, message: `Give ${id} a credential or the name of a variable, not both.` };
  }
}

function* checkModels(after: Registry, patch: Patch, suggest: Suggest): Generator<PatchFault> {
  const reported = new Set<string>();
  for (const { id } of patch.models) {
    const [at, provider]: [PatchFault["at"], string] = [["models", id], providerOf(id)];
    if (after.chains.has(id))
      yield { at, message: `${id} is the name of a chain, which would hide the model.` };
    if (after.providers.has(provider) || reported.has(provider)) continue;
    reported.add(provider);
    const near = suggest(provider, new Set([...after.providers.keys(), ...PRESETS.keys()]));
    yield { at, message: `No provider is named ${provider}.${near || " Add it, with its address."}` };
  }
}

function* checkChains(after: Registry, patch: Patch, suggest: Suggest): Generator<PatchFault> {
  const aliases = [...after.chains].flatMap(([name, chain]) =>
    chain.aliases.map((alias) => ({ alias, name })),
  );
  const owners = groupBy(aliases, ({ alias }) => alias);
  for (const { id, set } of patch.chains) {
    if (set && after.models.has(id))
      yield { at: ["chains", id], message: `A chain cannot be named ${id}: it would hide that model.` };
    for (const [index, model] of (set?.models ?? []).entries())
      if (!after.models.has(model))
        yield {
          at: ["chains", id, "models", index],
          message: `The chain ${id} lists ${model}, which is not in the registry.${suggest(model, after.models.keys())}`,
        };
    for (const [index, alias] of (set?.aliases ?? []).entries()) {
      const other = owners.get(alias)?.find(({ name }) => name !== id);
      if (other)
        yield {
          at: ["chains", id, "aliases", index],
          message: `${alias} is also an alias of ${other.name}.`,
        };
    }
  }
  const backup = after.fleet.get("fleet")?.backupChain;
  if (backup && !after.chains.has(backup))
    yield {
      at: ["fleet", "fleet"],
      message: `The backup chain would be ${backup}, and no chain would have that name.${suggest(backup, after.chains.keys())}`,
    };
}

function* checkExecutors(after: Registry, patch: Patch): Generator<PatchFault> {
  for (const { id, set } of patch.executors)
    for (const taken of set?.classes ?? []) {
      const [other] =
        [...after.executors].find(([name, { classes }]) => name !== id && classes.includes(taken)) ?? [];
      if (other)
        yield {
          at: ["executors", id, "classes"],
          message: `${other} takes the class ${taken} too. A class has one executor.`,
        };
    }
}

/** What is wrong between entries. Each value by itself was checked when the patch was read. */
export function checkPatch(before: Registry, patch: Patch, after: Registry): PatchFault[] {
  let suggestions = 0;
  const suggest: Suggest = (name, known) => (suggestions++ < MAX_SUGGESTIONS ? didYouMean(name, known) : "");
  return [
    ...checkProviders(before, patch),
    ...checkModels(after, patch, suggest),
    ...checkChains(after, patch, suggest),
    ...checkExecutors(after, patch),
  ];
}
