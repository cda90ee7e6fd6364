import { z } from "zod";
import type { LaneReason } from "@/common/lane-reasons";
import type { Lane } from "@/common/lanes";
import type { Tx } from "@/server/db/types";
import type { Policy } from "@/server/routing/policy";

const NAMED_MODELS = 3;

const modelsOut = z.object({ count: z.number(), examples: z.array(z.string()) });

export const fleetStateOut = z.object({
  /** The steps of the first run that are done. */
  setup: z.object({ model: z.boolean(), project: z.boolean(), key: z.boolean(), call: z.boolean() }),
  /** A local model, else a free one: a first call that costs nothing. */
  cheapestModel: z.string().nullable(),
  suspended: modelsOut,
  /** Curated as local or free, but paid for a reason other than a suspension. */
  contradicted: modelsOut,
  uncurated: modelsOut,
  /** Some uncurated model is of a provider that discovery has asked, so a lane may be suggested for it. */
  hasDiscovered: z.boolean(),
});

export async function readFleetState(tx: Tx, policy: Policy): Promise<z.infer<typeof fleetStateOut>> {
  const [key, traffic, listings] = await Promise.all([
    tx.key.findFirst({ where: { revokedAt: null }, select: { id: true } }),
    // A refused or failed call shows that the set-up is not finished.
    tx.trafficRollup.findFirst({ where: { stepS: 3600, answered: { gt: 0 } }, select: { start: true } }),
    tx.listing.findMany({ select: { provider: true } }),
  ]);
  const inUse = [...policy.models.values()].filter(
    ({ row, provider }) => row.status !== "deprecated" && !provider.row.retired,
  );
  const listed = new Set(listings.map(({ provider }) => provider));
  const inLane = (lane: Lane) => inUse.find((model) => model.lane === lane);
  function paidBecause(...reasons: LaneReason[]) {
    const ids = inUse.filter(({ laneReason }) => reasons.includes(laneReason)).map(({ id }) => id);
    return { count: ids.length, examples: ids.slice(0, NAMED_MODELS) };
  }
  return {
    setup: {
      model: inUse.length > 0,
      project: policy.projects.size > 0,
      key: key !== null,
      call: traffic !== null,
    },
    cheapestModel: (inLane("local") ?? inLane("free"))?.id ?? null,
    suspended: paidBecause("charged", "address_changed", "listed_price"),
    contradicted: paidBecause("priced", "cloud_relay", "remote_provider"),
    uncurated: paidBecause("uncurated"),
    hasDiscovered: inUse.some(
      ({ laneReason, provider }) => laneReason === "uncurated" && listed.has(provider.row.name),
    ),
  };
}
