import { LRUCache } from "lru-cache";
import type { JsonBody } from "@/server/gateway/json-body";
import type { ProviderRequest } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";

/** Anywhere but as a key of the quoted request. */
const NAMES_THE_FIELD = /max_completion_tokens(?!\\?["']\s*:)/;

const objectors = new LRUCache<string, true>({ max: 10_000, ttl: 3_600_000 });

/**
 * A reservation relies on the output cap, and many servers ignore `max_completion_tokens`, so `max_tokens` repeats it.
 * A server that objects to the pair knows the client's field, and is asked again with only that.
 */
export function repeatCap(
  model: RoutedModel,
  { value }: JsonBody,
  replaced: Map<string, unknown>,
): ProviderRequest["adaptTo"] {
  if (value.max_tokens != null) return undefined;
  const key = `${model.provider.address?.origin} ${model.id}`;
  if (objectors.has(key)) return undefined;
  replaced.set("max_tokens", replaced.get("max_completion_tokens") ?? value.max_completion_tokens);
  return ({ failure, body = "" }) => {
    const objects = failure === "bad_request" && NAMES_THE_FIELD.test(body);
    if (objects) objectors.set(key, true);
    return objects;
  };
}
