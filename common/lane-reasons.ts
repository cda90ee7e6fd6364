/** Why a model has its effective lane. Every reason but `curated` makes it paid. */
export const LANE_REASONS = {
  curated: "As curated.",
  uncurated: "Nobody has curated its lane.",
  remote_provider: "Curated local, but its provider is neither on loopback nor marked as own hardware.",
  cloud_relay: "Curated local, but it is relayed to a metered cloud.",
  priced: "It has a price above zero.",
  charged: "Suspended: its provider reported a charge since the lane was verified.",
  address_changed: "Suspended: its provider's address changed since the lane was verified.",
  listed_price: "Suspended: its provider lists a price for it.",
} as const;
export type LaneReason = keyof typeof LANE_REASONS;
