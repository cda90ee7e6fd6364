import { z } from "zod";
import { hintOut } from "@/common/hints/api";
import { entryChangeOut, laneCountsOut, laneReasonOut } from "@/common/registry/changes";
import { DELIVERIES, STATUSES, SUSPENSIONS } from "@/common/registry/fields";
import { laneOut, timeOut } from "@/common/schemas";
import { WIRE_NAMES } from "@/common/wires";
import { fromRows, keyTag, modelFieldsOf } from "@/server/registry/rows";
import type { PolicyStore } from "@/server/routing/policy-store";

const text = z.string().nullable();
const number = z.number().nullable();

const providerOut = z.object({
  name: z.string(),
  baseUrl: text,
  wires: z.array(z.enum(WIRE_NAMES)),
  ownHardware: z.boolean(),
  apiKeyEnv: text,
  /** Null when no credential is stored. */
  storedKeyTag: text,
  credential: z.enum(["none", "missing", "ready"]),
  maxConcurrent: number,
  rpm: number,
  discoverEveryH: number,
  retired: z.boolean(),
});

const modelOut = z.object({
  id: z.string(),
  provider: z.string(),
  lane: laneOut.nullable(),
  effectiveLane: laneOut,
  laneReason: laneReasonOut,
  status: z.enum(STATUSES),
  evidence: text,
  verifiedOn: text,
  suspension: z.enum(SUSPENSIONS).nullable(),
  vanishedOn: text,
  remoteHost: text,
  capability: text,
  ...hintOut.shape,
  priceIn: text,
  priceOut: text,
  priceCacheRead: text,
  priceCacheWrite: text,
  priceLongIn: text,
  priceLongOut: text,
  longContextTokens: number,
  contextWindow: number,
  maxOutputTokens: number,
  maxConcurrent: number,
  rpm: number,
  firstTokenTimeoutS: number,
  idleTimeoutS: number,
  timeoutS: number,
});

const chainOut = z.object({
  name: z.string(),
  models: z.array(z.string()),
  aliases: z.array(z.string()),
  delivery: z.enum(DELIVERIES),
  retries: z.number(),
  maxWaitS: z.number(),
  cooldownS: z.number(),
});

export const registryOut = z.object({
  providers: z.array(providerOut),
  models: z.array(modelOut),
  chains: z.array(chainOut),
  backupChain: text,
});

export const listingOut = z.object({
  provider: z.string(),
  triedAt: timeOut,
  problem: text,
  listedAt: timeOut.nullable(),
});

export const planOut = z.object({
  changes: z.array(entryChangeOut),
  lanes: laneCountsOut,
  moved: z.array(z.string()),
  digest: z.string(),
});

const gainOut = z.object({ model: z.string(), lane: laneOut, chain: text });

export const previewOut = planOut.extend({
  gains: z.array(z.object({ ceiling: laneOut, projects: z.array(z.string()), gained: z.array(gainOut) })),
});

export function listRegistry({ rows, current }: PolicyStore): z.input<typeof registryOut> {
  const { providers, chains } = fromRows({ ...rows, models: [] });
  return {
    providers: [...providers].map(([name, { apiKeySealed, ...fields }]) => ({
      ...fields,
      name,
      storedKeyTag: keyTag(apiKeySealed),
      credential: current.providers.get(name)?.credential.state ?? "none",
    })),
    models: [...current.models.values()].map(({ id, row, lane, laneReason }) => ({
      ...modelFieldsOf(row),
      id,
      provider: row.provider,
      effectiveLane: lane,
      laneReason,
    })),
    chains: [...chains].map(([name, fields]) => ({ ...fields, name })),
    backupChain: rows.fleet.backupChain,
  };
}
