import { NO_HINT } from "@/common/hints/hint";
import type { Row } from "@/server/db/types";

/** A model that nobody has said anything about: uncurated, so paid, at an unknown price. */
export function blankModel(id: string, provider: string): Row.Model {
  return {
    id,
    provider,
    lane: null,
    evidence: null,
    verifiedOn: null,
    suspension: null,
    status: "active",
    vanishedOn: null,
    remoteHost: null,
    capability: null,
    ...NO_HINT,
    priceInNanos: null,
    priceOutNanos: null,
    priceCacheReadNanos: null,
    priceCacheWriteNanos: null,
    priceLongInNanos: null,
    priceLongOutNanos: null,
    longContextTokens: null,
    contextWindow: null,
    maxOutputTokens: null,
    maxConcurrent: null,
    rpm: null,
    firstTokenTimeoutS: null,
    idleTimeoutS: null,
    timeoutS: null,
  };
}
