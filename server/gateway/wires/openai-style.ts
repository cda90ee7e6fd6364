import type { Problem } from "@/common/errors";
import type { RoutedModel } from "@/server/routing/policy";
import type { PassedBody } from "./pass-fields";
import { readErrorBody } from "./provider-error";
import type { ClientRequest, ProviderRequest } from "./wire";

/** A comment, since OpenAI's client takes no event ahead of a response's first. */
export const KEEP_ALIVE = ": keep-alive\n\n";

const BETA_HEADERS = ["openai-beta", "x-codex-beta-features"];

export function openaiErrorType(status: number): string {
  if (status === 401) return "authentication_error";
  if (status === 429) return "rate_limit_error";
  return status >= 500 ? "server_error" : "invalid_request_error";
}

/** In the provider's words, if there are any. */
export function openaiError({ message, status, code }: Problem, providerBody?: string) {
  const theirs = readErrorBody(providerBody);
  return {
    message: theirs.message || message,
    type: openaiErrorType(status),
    param: null,
    code: theirs.code || code,
  };
}

export function openaiErrorBody(problem: Problem): string {
  return JSON.stringify({ error: openaiError(problem) });
}

/** Built from nothing, so that neither the client's key nor any other header of its reaches the provider. */
export function bearerHeaders({ provider: { credential } }: RoutedModel): Record<string, string> {
  const headers: Record<string, string> = { "content-type": "application/json", "user-agent": "lanekeeper" };
  if (credential.state === "ready") headers.authorization = `Bearer ${credential.value}`;
  return headers;
}

/** A request that stays on its wire. Beta features are not known to cost nothing, so a free attempt asks for none. */
export function openaiRequest(
  path: string,
  model: RoutedModel,
  request: ClientRequest,
  { body, omitted }: PassedBody,
): ProviderRequest {
  const headers = bearerHeaders(model);
  for (const name of BETA_HEADERS) {
    const value = request.headers[name];
    if (value === undefined) continue;
    if (model.lane === "free") omitted.push(name);
    else headers[name] = String(value);
  }
  return { path, headers, body, omitted };
}
