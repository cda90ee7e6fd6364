export const CALL_OUTCOMES = ["running", "answered", "failed", "refused", "cut", "abandoned"] as const;
export type CallOutcome = (typeof CALL_OUTCOMES)[number];
