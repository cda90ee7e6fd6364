import { LRUCache } from "lru-cache";
import type { JsonObject } from "@/server/gateway/json";
import type { ProviderError } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";
import type { ChatMessage } from "./conversation";

export type ChatBody = JsonObject & { messages: ChatMessage[] };

/** A change to a translation that some models need, and the rejection by which a model asks for it. */
interface Adaptation {
  /** What the attempt's record says was left out. */
  omits?: string;
  wording: RegExp;
  /** What in this body a model could object to, if anything. */
  subject(body: ChatBody): unknown;
  changes(body: ChatBody): Partial<ChatBody>;
}

/** Remembered by value: a model may reject one level of a setting, and take the others. */
function withoutSetting(name: string, wording: RegExp): Adaptation {
  return { omits: name, wording, subject: (body) => body[name], changes: () => ({ [name]: undefined }) };
}

/** Google's own marker for a call whose signature is not at hand. Neither of the other wires has a place to keep one. */
const UNSIGNED = { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } };

/** No list could say which model needs which, so each is made only once a model has asked for it. */
const ADAPTATIONS: Adaptation[] = [
  {
    wording: /max_completion_tokens/,
    subject: (body) => body.max_tokens !== undefined || undefined,
    changes: (body) => ({ max_tokens: undefined, max_completion_tokens: body.max_tokens }),
  },
  {
    omits: "reasoning_content",
    wording: /reasoning_content/,
    subject: ({ messages }) => messages.some((message) => message.reasoning_content) || undefined,
    changes: ({ messages }) => ({
      messages: messages.map((message) => ({ ...message, reasoning_content: undefined })),
    }),
  },
  {
    omits: "thought_signature",
    wording: /thought.?signature/i,
    subject: ({ messages }) => messages.some((message) => message.tool_calls) || undefined,
    changes: ({ messages }) => ({
      messages: messages.map((message) => ({
        ...message,
        tool_calls: message.tool_calls?.map((call) => ({ ...call, ...UNSIGNED })),
      })),
    }),
  },
  withoutSetting("reasoning_effort", /reasoning.?effort|support (thinking|reasoning)/i),
  withoutSetting("top_k", /top_k/),
  withoutSetting("verbosity", /verbosity/),
];

const REJECTION =
  /support|unknown|unrecognized|unexpected|not (permitted|allowed|enabled)|extra|invalid (value|option)|must be one of|missing a thought/i;
const EXAMINED_CHARS = 4000;
const MAX_SUBJECT_LENGTH = 40;
const REMEMBERED_MS = 3_600_000;

const askedFor = new LRUCache<string, true>({ max: 10_000, ttl: REMEMBERED_MS });

/** Makes the changes that this model has asked for, in place. Returns the function that learns of another from an error. */
export function adapt(
  body: ChatBody,
  model: RoutedModel,
  omitted: string[],
): (error: ProviderError) => boolean {
  const untried: { key: string; wording: RegExp }[] = [];
  for (const [index, { omits, wording, subject, changes }] of ADAPTATIONS.entries()) {
    const value = JSON.stringify(subject(body))?.slice(0, MAX_SUBJECT_LENGTH);
    if (value === undefined) continue;
    const key = `${model.provider.address?.origin} ${model.id} ${index} ${value}`;
    if (askedFor.has(key)) {
      Object.assign(body, changes(body));
      if (omits) omitted.push(omits);
    } else untried.push({ key, wording });
  }
  return ({ failure, body: errorBody = "" }) => {
    const text = errorBody.slice(0, EXAMINED_CHARS);
    const isRejection = failure === "bad_request" && REJECTION.test(text);
    const wanted = isRejection ? untried.find(({ wording }) => wording.test(text)) : undefined;
    if (wanted) askedFor.set(wanted.key, true);
    return wanted !== undefined;
  };
}
