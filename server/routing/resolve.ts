import { Problem } from "@/common/errors";
import { splitModelId } from "@/common/model-id";
import { didYouMean } from "@/common/near-names";
import { blankModel } from "@/server/registry/blank-model";
import { routeModel } from "./build-policy";
import type { Policy, RoutedChain, RoutedModel } from "./policy";

const MAX_QUOTED_LENGTH = 120;

/** Scans from the left and never backtracks, so no pattern can stall the process. */
function matchesAlias(name: string, parts: readonly string[]): boolean {
  const [first = "", ...rest] = parts;
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let from = first.length;
  for (const part of rest) {
    const at = name.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return name.length - from >= last.length && name.endsWith(last);
}

function unknownModel(policy: Policy, name: string): Problem {
  const quoted = JSON.stringify(name.slice(0, MAX_QUOTED_LENGTH));
  const sharing = policy.modelsByName.get(name);
  if (sharing)
    return new Problem(
      "unknown_model",
      `Several providers serve ${quoted}. Name one: ${sharing.map(({ id }) => id).join(", ")}.`,
    );
  const known = [...policy.chains.keys(), ...policy.executorChains.keys(), ...policy.models.keys()];
  const near = didYouMean(name, known) || didYouMean(name, policy.modelsByName.keys());
  return new Problem(
    "unknown_model",
    `No chain or model is named ${quoted}.${near || " GET /v1/models lists them."}`,
  );
}

/** One model: by id, by a bare name that only it has, or as an uncurated name on a known provider. */
export function resolveModel(policy: Policy, name: string): RoutedModel {
  const sharing = policy.modelsByName.get(name);
  const model = policy.models.get(name) ?? (sharing?.length === 1 ? sharing[0] : undefined);
  if (model) return model;
  const provider = policy.providers.get(splitModelId(name)?.provider ?? "");
  if (!provider) throw unknownModel(policy, name);
  return routeModel(blankModel(name, provider.row.name), provider);
}

/** What a request's `model` means. Names match exactly: a near miss inherits no lane and no price. */
export function resolveTarget(policy: Policy, name: string): RoutedChain | RoutedModel {
  return (
    policy.chains.get(name) ??
    policy.models.get(name) ??
    policy.executorChains.get(name) ??
    policy.aliases.find(({ parts }) => matchesAlias(name, parts))?.chain ??
    resolveModel(policy, name)
  );
}

/** For a name from history, which may mean nothing by now. */
export function findTarget(policy: Policy, name: string): RoutedChain | RoutedModel | undefined {
  try {
    return resolveTarget(policy, name);
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
