import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { onTestFinished } from "vitest";
import { startMockProvider } from "./mock-provider";
import { testServer } from "./server";

export const MESSAGES = [{ role: "user", content: "Hello" }];

export async function mockProvider(...behaviours) {
  const mock = await startMockProvider(...behaviours);
  onTestFinished(mock.close);
  return mock;
}

/**
 * A server with one mock provider and one model in each lane (`local:m`, `free:m`, `paid:m`; paid costs $1 in and
 * $2 out a million), the chain `main`, the project `docs`, and a key for its agent `ada`.
 * `models` and `providers` add to a lane's entry in the registry file, `settings` to the chain's, and `file` to the file.
 * `wires` is what every provider speaks. `start` makes the server: with `serverProcess`, nothing can read its tables.
 */
export async function testFleet(
  dialect,
  {
    ceiling = "paid",
    chain = ["local:m", "paid:m"],
    wires,
    settings,
    models,
    providers,
    moreModels = [],
    file,
    start = testServer,
    ...options
  } = {},
) {
  const server = await start(dialect, options);
  const mocks = { local: await mockProvider(), free: await mockProvider(), paid: await mockProvider() };
  const lanes = Object.keys(mocks);
  const prices = { paid: { price_in: 1, price_out: 2 } };
  const registry = {
    version: 1,
    providers: Object.fromEntries(
      lanes.map((lane) => [lane, { base_url: mocks[lane].url, wires, ...providers?.[lane] }]),
    ),
    models: [
      ...lanes.map((lane) => ({
        id: `${lane}:m`,
        provider: lane,
        cost_lane: lane,
        ...prices[lane],
        ...models?.[lane],
      })),
      ...moreModels,
    ],
    chains: { main: { models: chain, retries: 0, ...settings } },
    ...file,
  };
  await server.api.registry.applyImport.mutate({ text: JSON.stringify(registry) });
  await server.api.projects.set.mutate({ name: "docs", ceiling });
  const { id: keyId, key } = await server.api.keys.create.mutate({ project: "docs", agent: "ada" });

  /** A raw request with the agent's key. A string body is sent as it is. */
  const post = (path, body, { headers, url = server.url, ...init } = {}) =>
    fetch(url + path, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
      ...init,
    });

  /** A table's rows, oldest first, once the ledger has committed what it holds. */
  const rows = (table, orderBy) => async () => {
    await server.ledger.commit();
    return server.prisma[table].findMany({ orderBy });
  };

  return {
    ...server,
    ...mocks,
    key,
    keyId,
    post,
    chat: (body, options) =>
      post("/v1/chat/completions", { model: "main", messages: MESSAGES, ...body }, options),
    openai: (options) => new OpenAI({ baseURL: `${server.url}/v1`, apiKey: key, maxRetries: 0, ...options }),
    anthropic: (options) =>
      new Anthropic({ baseURL: server.url, apiKey: key, authToken: null, maxRetries: 0, ...options }),
    calls: rows("call", { id: "asc" }),
    attempts: rows("attempt", [{ callId: "asc" }, { number: "asc" }]),
    crossings: rows("crossing", { id: "asc" }),
  };
}

/** The text of an official client's Chat stream. */
export async function readText(stream) {
  let text = "";
  for await (const part of await stream) text += part.choices[0]?.delta.content ?? "";
  return text;
}
