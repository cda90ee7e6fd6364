import type { Failure } from "@/common/causes";
import type { ChainSettings } from "@/server/routing/policy";
import type { Miss } from "./step";

const FIRST_BACKOFF_MS = 500;

interface Handling {
  /** `retry` tries the same model first; `return` gives the provider's error to the client. */
  next: "retry" | "fail_over" | "return";
  /** Whether it says something about the model rather than about this request. */
  isUnhealthy: boolean;
}

const RETRY: Handling = { next: "retry", isUnhealthy: true };
const FAIL_OVER: Handling = { next: "fail_over", isUnhealthy: true };
const TRY_ANOTHER: Handling = { next: "fail_over", isUnhealthy: false };
const RETURN: Handling = { next: "return", isUnhealthy: false };

export const HANDLING: Record<Failure, Handling> = {
  rate_limited: RETRY,
  server_error: RETRY,
  unreachable: RETRY,
  connection_lost: RETRY,
  timeout: FAIL_OVER,
  stalled: FAIL_OVER,
  bad_reply: FAIL_OVER,
  empty_reply: FAIL_OVER,
  provider_denied: FAIL_OVER,
  model_not_found: FAIL_OVER,
  context_overflow: TRY_ANOTHER,
  reply_too_large: TRY_ANOTHER,
  contract_broken: TRY_ANOTHER,
  content_refused: RETURN,
  bad_request: RETURN,
  cut: RETURN,
  abandoned: RETURN,
};

const OUTAGES = new Set<string | null>([
  "all_models_failed",
  "unavailable",
  "budget_busy",
  ...Object.entries(HANDLING).flatMap(([failure, { isUnhealthy }]) => (isUnhealthy ? failure : [])),
]);

/** Whether the cause that ended a call is no fault of its task's, which may then fail without using an attempt. */
export function isOutage(cause: string | null): boolean {
  return OUTAGES.has(cause);
}

/** How long to wait before trying the model of the last miss again, or undefined to give up on it. */
export function retryDelayMs(
  misses: readonly Miss[],
  settings: ChainSettings,
  random: number,
): number | undefined {
  const last = misses.at(-1);
  if (!last || HANDLING[last.error.failure].next !== "retry") return undefined;
  const retried = misses.filter(({ model }) => model.id === last.model.id).length - 1;
  const maxWaitMs = settings.maxWaitS * 1000;
  if (retried >= settings.retries || (last.retryAfterMs ?? 0) > maxWaitMs) return undefined;
  return last.retryAfterMs ?? Math.min(maxWaitMs, (FIRST_BACKOFF_MS * 2 ** retried * (1 + random)) / 2);
}
