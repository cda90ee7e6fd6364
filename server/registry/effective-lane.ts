import { isLoopbackUrl } from "@/common/addresses";
import type { LaneReason } from "@/common/lane-reasons";
import type { Lane } from "@/common/lanes";
import type { Row } from "@/server/db/types";

export interface EffectiveLane {
  lane: Lane;
  reason: LaneReason;
}

/** Ollama on localhost relays these to its metered cloud. */
export function isCloudRelay(id: string, remoteHost: string | null | undefined): boolean {
  return Boolean(remoteHost) || /[:-]cloud$/i.test(id);
}

function reasonToPay(model: Row.Model, provider: Row.Provider): LaneReason | undefined {
  if (model.lane === null) return "uncurated";
  if (model.lane === "paid") return "curated";
  if (model.suspension) return model.suspension;
  const prices = [
    model.priceInNanos,
    model.priceOutNanos,
    model.priceCacheReadNanos,
    model.priceCacheWriteNanos,
    model.priceLongInNanos,
    model.priceLongOutNanos,
  ];
  if (prices.some((price) => price !== null && price > 0n)) return "priced";
  if (model.lane === "free") return undefined;
  if (isCloudRelay(model.id, model.remoteHost)) return "cloud_relay";
  if (!provider.ownHardware && !isLoopbackUrl(provider.baseUrl)) return "remote_provider";
  return undefined;
}

/** The lane that ceilings go by: the curated one, unless a fact speaks against it. Then it is paid. */
export function effectiveLane(model: Row.Model, provider: Row.Provider): EffectiveLane {
  const reason = reasonToPay(model, provider);
  return reason || !model.lane
    ? { lane: "paid", reason: reason ?? "uncurated" }
    : { lane: model.lane, reason: "curated" };
}
