/** Every code that Lanekeeper itself answers with, and its HTTP status. */
const STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,

  // Policy refusals are 400, the one status that every coding agent shows and none retries.
  cost_lane_ceiling_exceeded: 400,
  invalid_ceiling: 400,
  held: 400,
  budget_exhausted: 400,
  price_unknown: 400,
  lease_lost: 400,
  unknown_model: 400,
  unsupported_field: 400,

  budget_busy: 503,
  provider_rejected: 400,
  all_models_failed: 502,
  stream_interrupted: 502,
} as const;

export type ProblemCode = keyof typeof STATUS;

/** The one error type whose message is written for the caller. Each transport formats it; any other error stays inside. */
export class Problem extends Error {
  override readonly name = "Problem";

  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly status: number = STATUS[code],
  ) {
    super(message);
  }
}
