import { LRUCache } from "lru-cache";
import type { ProviderError } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";

/**
 * Fields of a translation that some models need and others reject, with how a rejection reads. No list could say
 * which model does which, so each is sent until the model objects to it. The more specific wording comes first.
 */
const WORDINGS = {
  max_tokens: /max_completion_tokens/,
  reasoning_content: /reasoning_content/,
  reasoning_effort: /reasoning.?effort|support (thinking|reasoning)/i,
  top_k: /top_k/,
  verbosity: /verbosity/,
};
export type Objection = keyof typeof WORDINGS;
export const OBJECTIONS = Object.keys(WORDINGS) as Objection[];

const REJECTION =
  /support|unknown|unrecognized|unexpected|not (permitted|allowed|enabled)|extra|invalid (value|option)|must be one of/i;
const EXAMINED_CHARS = 4000;
const REMEMBERED_MS = 3_600_000;

const objections = new LRUCache<string, ReadonlySet<Objection>>({ max: 10_000, ttl: REMEMBERED_MS });
const keyOf = ({ id, provider }: RoutedModel) => `${provider.address?.origin} ${id}`;

export function objectionsOf(model: RoutedModel): ReadonlySet<Objection> {
  return objections.get(keyOf(model)) ?? new Set();
}

/** Whether the error rejects one of the fields that were `sent`. If so, it is remembered. */
export function noteObjection(
  model: RoutedModel,
  sent: Objection[],
  { failure, body = "" }: ProviderError,
): boolean {
  const text = body.slice(0, EXAMINED_CHARS);
  if (failure !== "bad_request" || !REJECTION.test(text)) return false;
  const field = sent.find((name) => WORDINGS[name].test(text));
  if (field) objections.set(keyOf(model), new Set([...objectionsOf(model), field]));
  return field !== undefined;
}
