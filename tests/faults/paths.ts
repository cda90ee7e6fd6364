import Anthropic from "@anthropic-ai/sdk";
import { MESSAGES, mockProvider, testFleet } from "@/tests/support/fleet";
import { answers } from "@/tests/support/mock-provider";

/** Each way from a client's wire to a provider's. */
export const PATHS = [
  { client: "chat", provider: "chat" },
  { client: "messages", provider: "messages" },
  { client: "responses", provider: "responses" },
  { client: "messages", provider: "chat" },
  { client: "responses", provider: "chat" },
];

export const FALLBACK_TEXT = "The fallback's whole answer";

/** What a request looks like on each wire, and how to read the official client's reply and events. */
export const CLIENTS = {
  chat: {
    route: "/v1/chat/completions",
    body: { messages: MESSAGES },
    endpoint: (fleet) => fleet.openai().chat.completions,
    textOf: (reply) => reply.choices[0].message.content,
    deltaOf: (event) => event.choices[0]?.delta.content,
    opens: (event) => event.choices[0]?.delta.role,
    finishes: (event) => event.choices[0]?.finish_reason,
  },
  messages: {
    route: "/v1/messages",
    body: { messages: MESSAGES, max_tokens: 100 },
    endpoint: (fleet) => new Anthropic({ baseURL: fleet.url, apiKey: fleet.key, maxRetries: 0 }).messages,
    textOf: (reply) => reply.content[0]?.text,
    deltaOf: (event) => event.delta?.text,
    opens: (event) => event.type === "message_start",
    finishes: (event) => event.type === "message_stop",
  },
  responses: {
    route: "/v1/responses",
    body: { input: "Hello" },
    endpoint: (fleet) => fleet.openai().responses,
    textOf: (reply) => reply.output_text,
    deltaOf: (event) => (event.type === "response.output_text.delta" ? event.delta : ""),
    opens: (event) => event.type === "response.created",
    finishes: (event) => event.type === "response.completed",
  },
};

/** Everything that the official client makes of one call. It never rejects. */
async function ask(fleet, client, body, { signal, onText } = {}) {
  const seen = { text: "", openings: 0, isFinished: false, error: undefined, headers: undefined };
  try {
    const request = client.endpoint(fleet).create({ ...client.body, ...body }, { signal });
    const { data, response } = await request.withResponse();
    seen.headers = response.headers;
    if (!body.stream) return { ...seen, text: client.textOf(data), isFinished: true };
    for await (const event of data) {
      seen.text += client.deltaOf(event) ?? "";
      if (seen.text) onText?.();
      if (client.opens(event)) seen.openings++;
      if (client.finishes(event)) seen.isFinished = true;
    }
  } catch (error) {
    seen.error = error;
    seen.headers ??= error.headers;
  }
  return seen;
}

/**
 * One server for many trials. Each gets a chain of two paid models on mocks of their own, so they can run at once.
 * A trial's `primary` and `fallback` are behaviours; `model`, `provider` and `settings` add to the registry file.
 */
export async function startTrials(path, specs) {
  const file = { version: 1, providers: {}, models: [], chains: {} };
  const trials = [];
  for (const [index, spec] of specs.entries()) {
    const chain = `trial-${index}`;
    const mocks = {
      primary: await mockProvider(...(spec.primary ?? [])),
      fallback: await mockProvider(...(spec.fallback ?? [answers(FALLBACK_TEXT)])),
    };
    const ids = {};
    for (const [role, mock] of Object.entries(mocks)) {
      const provider = `${role}-${index}`;
      const own = role === "primary" ? spec : {};
      ids[role] = `${provider}:m`;
      file.providers[provider] = { base_url: mock.url, wires: [path.provider], ...own.provider };
      file.models.push({
        id: ids[role],
        provider,
        cost_lane: "paid",
        price_in: 1,
        price_out: 2,
        ...own.model,
      });
    }
    file.chains[chain] = {
      models: Object.values(ids),
      delivery: spec.delivery ?? "stream",
      ...spec.settings,
    };
    trials.push({ spec, chain, ids, ...mocks });
  }
  const fleet = await testFleet("sqlite", { file });
  const client = CLIENTS[path.client];
  return trials.map((trial) => {
    const body = { model: trial.chain, stream: trial.spec.stream ?? true, ...trial.spec.body };
    return {
      ...trial,
      fleet,
      ask: (options) => ask(fleet, client, body, options),
      post: (options) => fleet.post(client.route, { ...client.body, ...body }, options),
      /** The ledger's record of its calls, oldest first. */
      async calls() {
        await fleet.ledger.commit();
        return (await fleet.api.calls.list.query({ model: trial.ids.primary })).items.reverse();
      },
    };
  });
}

/** A trial three times: as a plain call, and as a stream with each delivery. */
export function inEachMode(spec) {
  return [
    ...(spec.needsStream ? [] : [{ mode: "plain", stream: false }]),
    { mode: "stream", delivery: "stream" },
    { mode: "whole", delivery: "whole" },
  ].map((mode) => ({ ...spec, ...mode, label: `${spec.name} (${mode.mode})` }));
}
