import type { IncomingHttpHeaders } from "node:http";
import { bearerHeaders } from "@/server/gateway/wires/openai-style";
import { recordedName } from "@/server/gateway/wires/pass-fields";
import type { RoutedModel } from "@/server/routing/policy";

const COSTLESS_BETA =
  /^(claude-code|interleaved-thinking|fine-grained-tool-streaming|context-management|structured-outputs|prompt-caching|token-counting|token-efficient-tools|advanced-tool-use|effort|per-turn-control|redact-thinking|thinking|mid-conversation)-/;
const NAMES_A_CREDENTIAL = /key|token|auth/;

function isAllowedBeta(beta: string, model: RoutedModel): boolean {
  return model.lane === "free" ? COSTLESS_BETA.test(beta) : !beta.startsWith("server-side-fallback");
}

/** The provider's own credential, and the client's `anthropic-*` headers. Adds those that it leaves out to `omitted`. */
export function messagesHeaders(model: RoutedModel, given: IncomingHttpHeaders, omitted: string[]) {
  const headers = bearerHeaders(model);
  const { credential } = model.provider;
  // Anthropic reads this header, and most others who speak its wire read the bearer token.
  if (credential.state === "ready") headers["x-api-key"] = credential.value;
  headers["anthropic-version"] = "2023-06-01";
  for (const name in given) {
    if (!name.startsWith("anthropic-")) continue;
    const value = String(given[name]);
    if (name === "anthropic-beta") {
      const kept: string[] = [];
      for (const beta of value.split(",")) {
        if (isAllowedBeta(beta.trim(), model)) kept.push(beta);
        else omitted.push(`${name}: ${recordedName(beta.trim())}`);
      }
      if (kept.length > 0) headers[name] = kept.join(",");
    } else if (name === "anthropic-version" || (model.lane !== "free" && !NAMES_A_CREDENTIAL.test(name)))
      headers[name] = value;
    else omitted.push(recordedName(name));
  }
  return headers;
}
