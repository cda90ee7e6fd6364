import { Problem } from "@/common/errors";
import { MAX_ENTRIES, type Patch } from "@/common/registry/patch";
import { PRESETS } from "@/common/registry/presets";
import { defined } from "@/server/registry/facts";
import type { Registry } from "@/server/registry/rows";
import { type Endpoint, providerNameFor } from "./read-endpoint";

type Entry = Patch["providers"][number];

/** Makes one provider of each address and credential. It never moves a provider that the registry already has. */
export class Providers {
  private readonly byEndpoint = new Map<string, Entry>();
  private readonly taken = new Set<string>(["executor"]);

  constructor(
    private readonly before: Registry,
    private readonly notes: Set<string>,
  ) {}

  get entries(): Entry[] {
    return [...this.byEndpoint.values()];
  }

  nameOf(endpoint: Endpoint): string {
    const wanted = providerNameFor(endpoint);
    const address = endpoint.baseUrl ?? endpoint.variable ?? PRESETS.get(wanted)?.baseUrl;
    const key = JSON.stringify([wanted, address, endpoint.credential]);
    const entry = this.byEndpoint.get(key) ?? this.add(wanted, endpoint);
    this.byEndpoint.set(key, entry);
    return entry.id;
  }

  private freeName(wanted: string, { baseUrl }: Endpoint): string {
    for (let count = 1; ; count++) {
      const name = count === 1 ? wanted : `${wanted}-${count}`;
      const stored = this.before.providers.get(name);
      const isElsewhere = stored?.baseUrl && baseUrl && stored.baseUrl !== baseUrl;
      if (!this.taken.has(name) && !isElsewhere) return name;
    }
  }

  private add(wanted: string, endpoint: Endpoint): Entry {
    if (this.byEndpoint.size === MAX_ENTRIES)
      throw new Problem("too_large", `The registry holds at most ${MAX_ENTRIES} providers.`);
    const { kind, variable, credential } = endpoint;
    const [id, preset] = [this.freeName(wanted, endpoint), PRESETS.get(wanted)];
    this.taken.add(id);
    const stored = this.before.providers.get(id);
    const baseUrl = endpoint.baseUrl ?? stored?.baseUrl ?? (variable ? null : (preset?.baseUrl ?? null));
    if (!baseUrl)
      this.notes.add(
        `The address of ${id}: ${variable ? `the file takes it from ${variable}` : `none is known for ${kind}`}. Calls skip it until you give it one that speaks Chat Completions.`,
      );
    else if (!stored && !PRESETS.has(kind) && !["azure", "unknown"].includes(kind))
      this.notes.add(
        `LiteLLM's translation for ${kind}: ${id} is sent Chat Completions, so check its address.`,
      );
    const hasCredential =
      credential.apiKey || credential.apiKeyEnv || stored?.apiKeyEnv || stored?.apiKeySealed;
    if (preset?.keyEnv && !hasCredential)
      this.notes.add(
        `The credential of ${id}: the file names none, and ${preset.keyEnv} is read only once you name it.`,
      );
    return { id, set: defined({ baseUrl, wires: stored ? undefined : preset?.wires, ...credential }) };
  }
}
