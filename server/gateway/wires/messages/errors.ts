import type { ProblemCode } from "@/common/errors";

const BY_STATUS: Record<number, string> = {
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** Claude Code sends a 400 of any other type three more times, with fewer features each time. */
const BY_CODE: Partial<Record<ProblemCode, string>> = {
  cost_lane_ceiling_exceeded: "billing_error",
  budget_exhausted: "billing_error",
  price_unknown: "billing_error",
  held: "policy_blocked",
  lease_lost: "policy_blocked",
  invalid_ceiling: "policy_blocked",
  unknown_model: "policy_blocked",
};

export function messagesErrorBody(
  { status, code, message }: { status: number; code?: ProblemCode; message: string },
  providerMessage?: string,
): string {
  const type =
    (code && BY_CODE[code]) ?? BY_STATUS[status] ?? (status >= 500 ? "api_error" : "invalid_request_error");
  return JSON.stringify({ type: "error", error: { type, message: providerMessage || message } });
}
