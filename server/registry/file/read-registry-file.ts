import { z } from "zod";
import { toolIdSchema } from "@/common/hints/api";
import {
  chainFields,
  chainNameSchema,
  fleetFields,
  modelIdSchema,
  providerNameSchema,
} from "@/common/registry/fields";
import type { Patch, Section } from "@/common/registry/patch";
import { quote, scalar } from "@/common/registry/values";
import { executorNameSchema } from "@/common/schemas";
import type { Proposal } from "@/server/registry/plan";
import { providerOf } from "@/server/registry/rows";
import { pairsAt, readFields, unknownField } from "./read-entries";
import type { Path, Source } from "./source";
import { isManifest, manifestTools } from "./surface-manifest";

const versionSchema = scalar("The version must be 1", (text) => Number(text) === 1 || undefined);
const modelListSchema = z
  .array(z.unknown(), "The models must be a list, each starting with - id:.")
  .nullable();

/** Turns each section into a patch's entries, and remembers where each came from. */
class Reader {
  readonly patch: Patch = {
    providers: [],
    models: [],
    chains: [],
    fleet: [],
    executors: [],
    tools: [],
    reconfirm: false,
  };
  readonly origins = new Map<string, Path>();

  constructor(private readonly source: Source) {}

  private add(section: Section, path: Path, id: string | undefined, fields: Record<string, unknown>): void {
    if (id === undefined) return;
    const first = this.origins.get(`${section} ${id}`);
    if (first) {
      this.source.fault(path, `${id} is a duplicate: line ${this.source.lineOf(first)} has it too.`);
      return;
    }
    this.origins.set(`${section} ${id}`, path);
    // A wrong address still counts as given, or it would be reported a second time as missing.
    if ("baseUrl" in fields) fields.baseUrl ??= null;
    const set = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
    const entries: { id: string; set: unknown }[] = this.patch[section];
    entries.push({ id, set });
  }

  private named(key: string, value: unknown, read: (path: Path, name: string, entry: unknown) => void): void {
    for (const [name, entry] of pairsAt(this.source, [key], value, key)) read([key, name], name, entry);
  }

  private byName(
    section: "providers" | "executors" | "tools",
    idSchema: z.ZodType<string>,
    value: unknown,
  ): void {
    this.named(section, value, (path, name, entry) => {
      const pairs = pairsAt(this.source, path, entry, `The ${section.slice(0, -1)} ${quote(name)}`);
      const set = readFields(this.source, path, section, pairs);
      this.add(section, path, this.source.read(path, idSchema, name), set);
    });
  }

  private model(path: Path, entry: unknown): void {
    const { source } = this;
    const pairs = pairsAt(source, path, entry, "A model");
    // A model's own `tiers` only repeats the top-level lists, which also give the order.
    const set = readFields(source, path, "models", pairs, ["id", "provider", "tiers"]);
    // A file can suspend a lane, but only a person lifts a suspension.
    set.suspension ??= undefined;
    // A status without this date is a person's, which no relisting undoes.
    if (set.status) set.vanishedOn ??= null;
    const given = new Map(pairs);
    if (pairs.length > 0 && !given.has("id")) source.fault(path, "This model has no id.");
    const id = given.has("id") ? source.read([...path, "id"], modelIdSchema, given.get("id")) : undefined;
    const provider = given.get("provider");
    const agrees =
      typeof provider === "string" && provider.trim().toLowerCase() === providerOf(id ?? "").toLowerCase();
    if (id && provider && !agrees)
      source.fault(
        [...path, "provider"],
        `The provider is ${quote(provider)}, but the id ${id} starts with ${providerOf(id)}.`,
      );
    this.add("models", path, id, set);
  }

  private chain(path: Path, name: string, entry: unknown): void {
    const { source } = this;
    const set = Array.isArray(entry)
      ? { models: source.read(path, chainFields.shape.models, entry) }
      : readFields(source, path, "chains", pairsAt(source, path, entry, `The chain ${quote(name)}`));
    this.add("chains", path, source.read(path, chainNameSchema, name), set);
  }

  manifest(toolRegistry: unknown): void {
    const { source } = this;
    for (const { path, name, pairs } of manifestTools(source, toolRegistry))
      this.add(
        "tools",
        path,
        source.read([...path, "name"], toolIdSchema, name),
        readFields(source, path, "tools", pairs),
      );
  }

  readonly sections: Record<string, (value: unknown) => void> = {
    version: (value) => this.source.read(["version"], versionSchema, value),
    providers: (value) => this.byName("providers", providerNameSchema, value),
    executors: (value) => this.byName("executors", executorNameSchema, value),
    tools: (value) => this.byName("tools", toolIdSchema, value),
    models: (value) => {
      for (const [index, entry] of (this.source.read(["models"], modelListSchema, value) ?? []).entries())
        this.model(["models", index], entry);
    },
    chains: (value) => this.named("chains", value, (path, name, entry) => this.chain(path, name, entry)),
    tiers: (value) =>
      this.named("tiers", value, (path, tier, entry) => this.chain(path, `tier-${tier}`, entry)),
    special: (value) =>
      this.named("special", value, (path, name, entry) => this.chain(path, name, [entry].flat())),
    backup_chain: (value) => {
      const backupChain = this.source.read(["backup_chain"], fleetFields.shape.backupChain, value);
      this.add("fleet", ["backup_chain"], "fleet", { backupChain });
    },
  };
}

/** Reads a registry file or a surface manifest into a patch. It reads on past a fault, so that the refusal lists them all. */
export function readRegistryFile(source: Source, reconfirm = false): Proposal {
  const reader = new Reader(source);
  const { sections, patch, origins } = reader;
  if (source.data == null) source.fault([], "The file is empty.");
  if (isManifest(source.data)) reader.manifest(source.data.tool_registry);
  else
    for (const [key, value] of pairsAt(source, [], source.data, "A registry file"))
      if (Object.hasOwn(sections, key)) sections[key]?.(value);
      else if (!key.startsWith("x-")) unknownField(source, [], key, Object.keys(sections));
  return {
    patch: { ...patch, reconfirm },
    refusal(faults) {
      for (const { at, message } of faults) {
        const [section, id, ...within] = at;
        source.fault([...(origins.get(`${section} ${id}`) ?? []), ...within], message);
      }
      return source.refusal();
    },
  };
}
