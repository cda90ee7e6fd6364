export const ALERT_KINDS = [
  "budget_low",
  "budget_exhausted",
  "unusual_spend",
  "free_model_charged",
  "charge_past_reservation",
  "lanes_unverified",
] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];
