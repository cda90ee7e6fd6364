import type { ExecutorFields, HintFields } from "@/common/hints/fields";
import { splitModelId } from "@/common/model-id";
import { parseUsd, toUsd } from "@/common/money";
import type { ChainFields, FleetFields, ModelFields, ProviderFields } from "@/common/registry/fields";
import type { Row } from "@/server/db/types";

export type StoredProvider = ProviderFields & Pick<Row.Provider, "apiKeySealed">;

/** The registry in the terms that files, patches and pages use. It holds sealed credentials. */
export interface Registry {
  providers: Map<string, StoredProvider>;
  models: Map<string, ModelFields>;
  chains: Map<string, ChainFields>;
  /** One entry, so that the fleet's settings are patched and compared like the rest. */
  fleet: Map<string, FleetFields>;
  executors: Map<string, ExecutorFields>;
  tools: Map<string, HintFields>;
}

interface RegistryRows {
  providers: Row.Provider[];
  models: Row.Model[];
  chains: Row.Chain[];
  fleet: FleetFields;
  executors: Row.Executor[];
  tools: Row.ToolHint[];
}

const usd = (nanos: bigint | null) => (nanos === null ? null : toUsd(nanos));
const nanos = (amount: string | null) => (amount === null ? null : (parseUsd(amount) ?? null));

/** Tells one stored credential from the next, and nothing about either: it is part of the cipher's random nonce. */
export function keyTag(sealed: unknown): string | null {
  return typeof sealed === "string" ? sealed.slice(0, 8) : null;
}

export function providerOf(modelId: string): string {
  return splitModelId(modelId)?.provider ?? "";
}

function providerRow(name: string, fields: StoredProvider): Row.Provider {
  return { ...fields, name, wires: JSON.stringify(fields.wires) };
}

function chainRow(name: string, fields: ChainFields): Row.Chain {
  return { ...fields, name, models: JSON.stringify(fields.models), aliases: JSON.stringify(fields.aliases) };
}

/** An entry is never altered, only replaced, so one that a patch leaves alone need not be converted again. */
const modelRows = new WeakMap<ModelFields, Row.Model>();

function modelRow(id: string, fields: ModelFields): Row.Model {
  const known = modelRows.get(fields);
  if (known) return known;
  const { priceIn, priceOut, priceCacheRead, priceCacheWrite, priceLongIn, priceLongOut, ...rest } = fields;
  const row = {
    id,
    provider: providerOf(id),
    priceInNanos: nanos(priceIn),
    priceOutNanos: nanos(priceOut),
    priceCacheReadNanos: nanos(priceCacheRead),
    priceCacheWriteNanos: nanos(priceCacheWrite),
    priceLongInNanos: nanos(priceLongIn),
    priceLongOutNanos: nanos(priceLongOut),
    ...rest,
  };
  modelRows.set(fields, row);
  return row;
}

export function modelFieldsOf(row: Row.Model): ModelFields {
  const {
    id,
    provider,
    priceInNanos,
    priceOutNanos,
    priceCacheReadNanos,
    priceCacheWriteNanos,
    priceLongInNanos,
    priceLongOutNanos,
    ...rest
  } = row;
  const fields = {
    ...rest,
    priceIn: usd(priceInNanos),
    priceOut: usd(priceOutNanos),
    priceCacheRead: usd(priceCacheReadNanos),
    priceCacheWrite: usd(priceCacheWriteNanos),
    priceLongIn: usd(priceLongInNanos),
    priceLongOut: usd(priceLongOutNanos),
  };
  modelRows.set(fields, row);
  return fields;
}

/** Sorted here, because the two dialects sort text differently. */
function byId<Fields>(entries: [string, Fields][]): Map<string, Fields> {
  return new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function fromRows({ providers, models, chains, fleet, executors, tools }: RegistryRows): Registry {
  return {
    providers: byId(providers.map(({ name, ...row }) => [name, { ...row, wires: JSON.parse(row.wires) }])),
    models: byId(models.map((row) => [row.id, modelFieldsOf(row)])),
    chains: byId(
      chains.map(({ name, ...row }) => [
        name,
        { ...row, models: JSON.parse(row.models), aliases: JSON.parse(row.aliases) },
      ]),
    ),
    fleet: new Map([["fleet", { backupChain: fleet.backupChain }]]),
    executors: byId(
      executors.map(({ name, ...row }) => [name, { ...row, classes: JSON.parse(row.classes) }]),
    ),
    tools: byId(tools.map(({ id, ...row }) => [id, row])),
  };
}

export function toRows(registry: Registry): RegistryRows {
  return {
    providers: [...registry.providers].map((entry) => providerRow(...entry)),
    models: [...registry.models].map((entry) => modelRow(...entry)),
    chains: [...registry.chains].map((entry) => chainRow(...entry)),
    fleet: { backupChain: registry.fleet.get("fleet")?.backupChain ?? null },
    executors: [...registry.executors].map(([name, fields]) => ({
      ...fields,
      name,
      classes: JSON.stringify(fields.classes),
    })),
    tools: [...registry.tools].map(([id, fields]) => ({ ...fields, id })),
  };
}
