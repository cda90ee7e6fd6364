// Providers' own messages can quote a prompt, so what is stored and logged is one of these codes and a status.
// Each text completes a sentence that starts with a model's id.

/** Why an attempt gave no answer. */
export const FAILURES = {
  rate_limited: "was rate limited",
  server_error: "answered with a server error",
  unreachable: "could not be reached",
  connection_lost: "dropped the connection",
  timeout: "did not answer in time",
  stalled: "went silent in the middle of its answer",
  bad_reply: "sent a reply that could not be read",
  empty_reply: "sent an empty reply",
  reply_too_large: "sent a reply past the size limit",
  provider_denied: "refused the provider credential or account",
  model_not_found: "is not served at its provider's address",
  context_overflow: "could not fit the request in its context window",
  contract_broken: "did not give the JSON that the request declared",
  content_refused: "refused the content",
  bad_request: "rejected the request as malformed",
  cut: "was cut off by a hold, a ceiling, a revoked key or a shutdown",
  abandoned: "was left by the client",
} as const;
export type Failure = keyof typeof FAILURES;

/** Why a candidate that the ceiling allows cannot take a call now. Skipping one for a dearer one is a crossing. */
export const UNAVAILABLE = {
  quarantined: "is quarantined",
  no_address: "has no provider address",
  no_credential: "has no provider credential",
  cooling_down: "is cooling down after repeated failures",
  cannot_serve: "cannot serve this kind of request",
} as const;
export type Unavailable = keyof typeof UNAVAILABLE;

/** Why a setting keeps a call from a candidate. When nothing else answers, that is a blocked crossing. */
export const WITHHELD = {
  above_ceiling: "is above the ceiling",
  budget_exhausted: "could cost more than its budget has left",
  price_unknown: "has no known worst-case cost, which a budget needs",
} as const;
export type Withheld = keyof typeof WITHHELD;

/** Why the planner leaves a candidate out. */
export const DROP_REASONS = {
  ...UNAVAILABLE,
  ...WITHHELD,
  retired: "is retired",
  other_model: "is not the first candidate's model, so its vectors would not match",
  not_a_chain: "is pinned, but the request names one model",
} as const;
export type DropReason = keyof typeof DROP_REASONS;

export const CAUSES = {
  ...FAILURES,
  ...DROP_REASONS,
  reported: "was left for a dearer model, as a runtime that routes for itself reported",
  orphaned: "was running when its server died",
  lane_suspended: "has had its lane suspended",
} as const;
export type Cause = keyof typeof CAUSES;
