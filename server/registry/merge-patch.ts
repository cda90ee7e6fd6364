import { NO_HINT } from "@/common/hints/hint";
import {
  type ChainFields,
  DEFAULT_CHAIN_SETTINGS,
  type ModelFields,
  yieldsToAddress,
} from "@/common/registry/fields";
import type { Patch } from "@/common/registry/patch";
import { PRESETS } from "@/common/registry/presets";
import { seal, unseal } from "@/server/access/sealing";
import { blankModel } from "./blank-model";
import { modelFieldsOf, providerOf, type Registry, type StoredProvider } from "./rows";

const BLANK_MODEL = modelFieldsOf(blankModel("", ""));
const BLANK_CHAIN: ChainFields = { models: [], aliases: [], ...DEFAULT_CHAIN_SETTINGS };

function blankProvider(name: string): StoredProvider {
  const preset = PRESETS.get(name);
  return {
    baseUrl: preset?.baseUrl ?? null,
    wires: preset?.wires ?? ["chat"],
    ownHardware: false,
    apiKeyEnv: null,
    apiKeySealed: null,
    maxConcurrent: null,
    rpm: null,
    discoverEveryH: null,
    retired: false,
  };
}

function mergeProvider(stored: StoredProvider, set: Patch["providers"][number]["set"], secret: string) {
  const { apiKey, ...fields } = set;
  const moved = fields.baseUrl !== undefined && fields.baseUrl !== stored.baseUrl;
  // A credential is for one address, and a provider has one credential.
  const cleared = moved || apiKey || fields.apiKeyEnv ? { apiKeyEnv: null, apiKeySealed: null } : {};
  const merged: StoredProvider = { ...stored, ...cleared, ...fields };
  if (apiKey === undefined) return merged;
  // Every sealing differs, so a file that is imported again would otherwise always show a change.
  const isSame = !moved && stored.apiKeySealed && unseal(secret, stored.apiKeySealed) === apiKey;
  merged.apiKeySealed = apiKey && (isSame ? stored.apiKeySealed : seal(secret, apiKey));
  return merged;
}

/** The free and local models whose provider has another address in `after`. A charge or a price outranks that. */
export function movedModels(before: Registry, after: Registry): string[] {
  return [...before.models].flatMap(([id, was]) => {
    const [provider, now] = [providerOf(id), after.models.get(id)];
    const moved = before.providers.get(provider)?.baseUrl !== after.providers.get(provider)?.baseUrl;
    const vouchedFor = [was, now].every((model) => model?.lane && model.lane !== "paid");
    return moved && vouchedFor && yieldsToAddress(now?.suspension ?? null) ? [id] : [];
  });
}

/** A `set` of null removes its entry. */
function mergeRemovable<Fields>(
  stored: Map<string, Fields>,
  blank: NoInfer<Fields>,
  edits: { id: string; set: Partial<Fields> | null }[],
): Map<string, Fields> {
  const entries = new Map(stored);
  for (const { id, set } of edits)
    if (set) entries.set(id, { ...(entries.get(id) ?? blank), ...set });
    else entries.delete(id);
  return entries;
}

/** The registry as a patch would leave it. It writes nothing. */
export function mergePatch(before: Registry, patch: Patch, today: string, secret: string): Registry {
  const [providers, models] = [new Map(before.providers), new Map(before.models)];
  const fleet = new Map(before.fleet);
  const chains = mergeRemovable(before.chains, BLANK_CHAIN, patch.chains);
  const executors = mergeRemovable(before.executors, { classes: [], description: null }, patch.executors);
  const tools = mergeRemovable(before.tools, NO_HINT, patch.tools);
  const after = { providers, models, chains, fleet, executors, tools };
  for (const { id, set } of patch.providers)
    providers.set(id, mergeProvider(providers.get(id) ?? blankProvider(id), set, secret));
  for (const { id, set } of patch.models) {
    const provider = providerOf(id);
    if (!providers.has(provider) && PRESETS.has(provider)) providers.set(provider, blankProvider(provider));
    models.set(id, { ...(models.get(id) ?? BLANK_MODEL), ...set });
  }
  for (const { id, set } of patch.fleet) fleet.set(id, { backupChain: null, ...fleet.get(id), ...set });

  const verdict: Partial<ModelFields> = patch.reconfirm
    ? { suspension: null, verifiedOn: today }
    : { suspension: "address_changed" };
  for (const id of movedModels(before, after))
    models.set(id, { ...(models.get(id) ?? BLANK_MODEL), ...verdict });
  return after;
}
