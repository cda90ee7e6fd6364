import { Problem } from "@/common/errors";
import { splitModelId } from "@/common/model-id";
import { didYouMean } from "@/common/near-names";
import type { Discovery } from "@/common/registry/discovery";
import { type Actor, authorize } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import type { Row } from "@/server/db/types";
import { applyPatch } from "@/server/registry/apply-patch";
import { propose, today } from "@/server/registry/plan";
import { fetchListing } from "./fetch-listing";
import { LISTING_TIMEOUT_MS, unlisted } from "./listing-client";
import { listingPatch } from "./listing-patch";

async function findProvider({ db }: Core, name: string): Promise<Row.Provider> {
  const providers = await db.prisma.provider.findMany();
  const provider = providers.find((row) => row.name === name);
  if (provider) return provider;
  const near = didYouMean(
    name,
    providers.map((row) => row.name),
  );
  throw new Problem("not_found", `No provider is named ${name}.${near || " Add it to the registry first."}`);
}

async function note(core: Core, provider: string, facts: Partial<Row.Listing>): Promise<void> {
  const update = { triedAt: new Date(core.clock.now()), ...facts };
  await core.db.prisma.listing.upsert({ where: { provider }, create: { provider, ...update }, update });
  core.events.announce("registry");
}

async function applyListing(core: Core, actor: Actor, provider: Row.Provider, signal: AbortSignal) {
  const { name, baseUrl } = provider;
  const all = await fetchListing(provider, core.config, signal);
  const usable = all.filter((model) => splitModelId(`${name}:${model.name}`));
  const listed = [...new Map(usable.map((model) => [model.name, model])).values()];
  if (listed.length === 0) throw unlisted("It lists no models.");
  const { changes } = await applyPatch(core, actor, "registry.discover", (before) => {
    if (before.providers.get(name)?.baseUrl !== baseUrl) throw unlisted("Its address changed meanwhile.");
    return propose({ models: listingPatch(before, name, listed, today(core)) });
  });
  const listedAt = new Date(core.clock.now());
  await note(core, name, { problem: null, listedAt, baseUrl, models: JSON.stringify(listed) });
  return { listed: listed.length, skipped: all.length - usable.length, changes };
}

/** Asks a provider for its models, and brings the registry into line. A listing that fails is a result, not an error. */
export async function discover(
  core: Core,
  actor: Actor,
  name: string,
  stopping?: AbortSignal,
): Promise<Discovery> {
  authorize(actor, "policy:manage");
  const provider = await findProvider(core, name);
  const limit = new AbortController();
  const abort = () => limit.abort();
  const timer = setTimeout(abort, LISTING_TIMEOUT_MS);
  stopping?.addEventListener("abort", abort);
  try {
    return { provider: name, problem: null, ...(await applyListing(core, actor, provider, limit.signal)) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const problem = stopping?.aborted ? "The server stopped before the listing arrived." : error.message;
    core.log.warn({ provider: name, problem }, "discovery changed nothing");
    await note(core, name, { problem });
    return { provider: name, problem, listed: 0, skipped: 0, changes: [] };
  } finally {
    clearTimeout(timer);
    stopping?.removeEventListener("abort", abort);
  }
}
