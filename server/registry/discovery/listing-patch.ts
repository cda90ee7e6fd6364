import type { ModelFields } from "@/common/registry/fields";
import { yieldsToAddress } from "@/common/registry/fields";
import type { Patch } from "@/common/registry/patch";
import { providerOf, type Registry } from "@/server/registry/rows";
import type { ListedModel } from "./listed-model";

/** What providers accept in a name, or in place of it, but do not list. */
const UNLISTED_SUFFIX = /(?::latest|-latest|-\d{8})$/;
const ROUTING_VARIANT = /:(?:nitro|floor|online|exacto)$/;

/** Finds the entry that a model's name reaches: `qwen3` reaches `qwen3:latest`. A `:free` name reaches only itself. */
export function listedFinder(listed: ListedModel[]): (name: string) => ListedModel | undefined {
  const exact = new Map(listed.map((model) => [model.name, model]));
  const byStem = new Map(listed.map((model) => [model.name.replace(UNLISTED_SUFFIX, ""), model]));
  return (name) =>
    exact.get(name) ??
    byStem.get(name.replace(/-latest$/, "")) ??
    exact.get(name.replace(ROUTING_VARIANT, ""));
}

function whenListed(
  stored: ModelFields | undefined,
  { remoteHost, pricing }: ListedModel,
): Partial<ModelFields> {
  const isUnpaid = stored?.lane && stored.lane !== "paid";
  return {
    ...(remoteHost && { remoteHost }),
    ...(stored?.vanishedOn && { vanishedOn: null }),
    ...(stored?.vanishedOn && stored.status === "quarantined" && { status: "active" }),
    ...(isUnpaid &&
      pricing === "priced" &&
      yieldsToAddress(stored.suspension) && { suspension: "listed_price" }),
  };
}

/** What a listing changes. It adds models and takes trust away; lanes, prices and limits wait for a person. */
export function listingPatch(
  before: Registry,
  provider: string,
  listed: ListedModel[],
  today: string,
): Patch["models"] {
  const find = listedFinder(listed);
  const known = [...before.models].flatMap(([id, stored]): Patch["models"] => {
    if (providerOf(id) !== provider) return [];
    const entry = find(id.slice(provider.length + 1));
    if (entry) return [{ id, set: whenListed(stored, entry) }];
    const vanishes = stored.status === "active" && !stored.vanishedOn;
    return vanishes ? [{ id, set: { status: "quarantined", vanishedOn: today } }] : [];
  });
  const added = listed
    .map((entry) => ({ id: `${provider}:${entry.name}`, set: whenListed(undefined, entry) }))
    .filter(({ id }) => !before.models.has(id) && !before.chains.has(id));
  return [...known, ...added];
}
