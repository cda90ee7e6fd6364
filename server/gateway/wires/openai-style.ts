import type { Problem } from "@/common/errors";
import type { RoutedModel } from "@/server/routing/policy";

function errorType(status: number): string {
  if (status === 401) return "authentication_error";
  if (status === 429) return "rate_limit_error";
  return status >= 500 ? "server_error" : "invalid_request_error";
}

export function openaiErrorBody({ message, status, code }: Problem): string {
  return JSON.stringify({ error: { message, type: errorType(status), param: null, code } });
}

/** Built from nothing, so that neither the client's key nor any other header of its reaches the provider. */
export function bearerHeaders({ provider: { credential } }: RoutedModel): Record<string, string> {
  const headers: Record<string, string> = { "content-type": "application/json", "user-agent": "lanekeeper" };
  if (credential.state === "ready") headers.authorization = `Bearer ${credential.value}`;
  return headers;
}
