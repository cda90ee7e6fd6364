import { z } from "zod";
import { MAX_MODELS } from "@/common/registry/patch";
import type { Config } from "@/server/config";
import type { Row } from "@/server/db/types";
import { readCredential } from "@/server/registry/credential";
import { type Entry, entrySchema, type ListedModel, toListedModel } from "./listed-model";
import { ListingClient, unlisted } from "./listing-client";

const entries = z.array(z.unknown());
const pageSchema = z.union([
  z.object({
    data: entries.nullable(),
    has_more: z.boolean().nullish(),
    links: z.object({ next: z.string().nullish() }).nullish(),
  }),
  z.object({ models: entries.nullable() }).transform(({ models }) => ({ data: models })),
  entries.transform((data) => ({ data })),
]);
type Page = { data: unknown[] | null; has_more?: boolean | null; links?: { next?: string | null } | null };

const notAListing = () => unlisted("Its answer is not a list of models. Check its address.");

function nextPage(url: URL, { has_more, links }: Page, last: Entry | undefined): URL | undefined {
  if (links?.next) {
    if (!URL.canParse(links.next, url.href)) throw notAListing();
    return new URL(links.next, url);
  }
  if (!has_more) return undefined;
  if (!last?.id) throw notAListing();
  const next = new URL(url);
  // Only Anthropic's entries have this type.
  next.searchParams.set(last.type === "model" ? "after_id" : "after", last.id);
  return next;
}

async function readPages(client: ListingClient, first: URL): Promise<Entry[]> {
  let listed: Entry[] = [];
  for (let url: URL | undefined = first; url; ) {
    const page: Page | undefined = pageSchema.safeParse(await client.get(url)).data;
    if (listed.length + (page?.data?.length ?? 0) > MAX_MODELS)
      throw unlisted(`It lists more than ${MAX_MODELS} models.`);
    const found = page && z.array(entrySchema).safeParse(page.data ?? []).data;
    if (!page || !found) throw notAListing();
    listed = listed.concat(found);
    url = nextPage(url, page, found.at(-1));
  }
  return listed;
}

async function readEntries(client: ListingClient, name: string, base: URL): Promise<Entry[]> {
  const path = base.pathname.replace(/\/$/, "");
  const at = (pathname: string) => Object.assign(new URL(base), { pathname });
  // Only Ollama's own listing tells which models it relays to a cloud.
  const tags = () => readPages(client, at(`${path.replace(/\/v1$/, "")}/api/tags`));
  if (name === "ollama") return tags();
  const listed = await readPages(client, at(`${path}/models`));
  const isOllama = base.port === "11434" || listed.some(({ owned_by }) => owned_by === "library");
  return isOllama ? tags() : listed;
}

function headersFor(provider: Row.Provider, config: Config): Record<string, string> {
  const credential = readCredential(provider, config);
  if (credential.state === "missing")
    throw unlisted(
      provider.apiKeyEnv ? `${provider.apiKeyEnv} is unset on the server.` : "It needs a credential.",
    );
  const key = credential.state === "ready" && credential.value;
  const speaksMessages = provider.wires.includes("messages");
  return {
    accept: "application/json",
    "user-agent": "lanekeeper",
    ...(key && { authorization: `Bearer ${key}` }),
    ...(speaksMessages && { "anthropic-version": "2023-06-01", ...(key && { "x-api-key": key }) }),
  };
}

/** Every model that a provider lists, or a `Problem` that says why not. Never a part of the listing. */
export async function fetchListing(
  provider: Row.Provider,
  config: Config,
  signal: AbortSignal,
): Promise<ListedModel[]> {
  if (provider.retired) throw unlisted("It is retired.");
  if (!provider.baseUrl) throw unlisted("It has no address.");
  const base = new URL(provider.baseUrl);
  const client = new ListingClient(base.origin, headersFor(provider, config), signal);
  try {
    return (await readEntries(client, provider.name, base)).map(toListedModel);
  } finally {
    await client.close();
  }
}
