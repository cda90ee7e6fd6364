import { numberOf } from "@/server/gateway/json";
import type { JsonBody } from "@/server/gateway/json-body";
import type { RoutedModel } from "@/server/routing/policy";
import { exactJson } from "./exact-items";
import type { ProviderRequest } from "./wire";

/** Fields by which routers and proxies (OpenRouter, LiteLLM, Azure) pick another model, address or paid feature. */
const SELECTS_ANOTHER_MODEL = new Set([
  "models",
  "route",
  "fallbacks",
  "context_window_fallbacks",
  "content_policy_fallbacks",
  "plugins",
  "preset",
  "model_list",
  "user_config",
  "custom_llm_provider",
  "api_base",
  "base_url",
  "deployment_id",
  "engine",
  "extra_body",
]);

const NAME = /^[\w$.-]{1,64}$/;
export const NOT_A_NAME = "(not a name)";
const COMMA = Buffer.from(",");
const CLOSE = Buffer.from("}");

function isAllowed(name: string, model: RoutedModel, costless: ReadonlySet<string>): boolean {
  if (costless.has(name)) return true;
  if (model.lane === "free") return false;
  // Go servers, Ollama among them, match names without regard to case: to them `MODEL` is `model`.
  const folded = name.toUpperCase().toLowerCase();
  return !SELECTS_ANOTHER_MODEL.has(folded) && !costless.has(folded);
}

export type PassedBody = Pick<ProviderRequest, "body" | "omitted">;

/** A name that a client chose, as an attempt's record keeps it. Anything that is no name may be a prompt. */
export function recordedName(name: string): string {
  return NAME.test(name) ? name : NOT_A_NAME;
}

/**
 * The client's body for a provider that speaks its wire. A field is passed on as it was written, so large integers
 * survive. A free attempt carries only the `costless` fields; the others also carry fields that we do not know.
 */
export function passFields(
  body: JsonBody,
  model: RoutedModel,
  costless: ReadonlySet<string>,
  replaced: ReadonlyMap<string, unknown>,
): PassedBody {
  let text = `{"model":${JSON.stringify(model.name)}`;
  const omitted: string[] = [];
  for (const [name, value] of replaced) text += `,"${name}":${exactJson(value)}`;
  const pieces: Buffer[] = [Buffer.from(text)];
  for (const [name, member] of body.members) {
    if (name === "model" || replaced.has(name)) continue;
    if (isAllowed(name, model, costless)) pieces.push(COMMA, member);
    else omitted.push(recordedName(name));
  }
  pieces.push(CLOSE);
  return { body: Buffer.concat(pieces), omitted };
}

/** The client's output caps that are above the model's limit, lowered to it. */
export function loweredCaps(
  body: JsonBody,
  model: RoutedModel,
  names: readonly string[],
): Map<string, unknown> {
  const lowered = new Map<string, unknown>();
  const limit = model.row.maxOutputTokens;
  for (const name of names)
    if (limit !== null && numberOf(body.value[name]) > limit) lowered.set(name, limit);
  return lowered;
}
