import { mockProvider } from "@/tests/support/fleet";
import { fails, openStream, sendJson } from "@/tests/support/mock-provider";
import { onWire } from "@/tests/support/mock-wires";
import { OUTPUT_TOKENS, readFacts } from "../load/call.mjs";

/** Not the product's own order, which is among the things on trial. */
export const RANK = { local: 0, free: 1, paid: 2 };

const INPUT_TOKENS = 12;
const NANOS = { input: 100n, output: 1_000_000n };
const FAILURE_SHARE = { local: 0.6, free: 0.5, paid: 0.1 };
const TEXT = " w0w".repeat(OUTPUT_TOKENS);

function reply(request) {
  if (request.path.endsWith("/embeddings"))
    return { body: { data: [{ index: 0, embedding: [1] }], usage: { prompt_tokens: INPUT_TOKENS } } };
  const usage = request.path.endsWith("/completions")
    ? { prompt_tokens: INPUT_TOKENS, completion_tokens: OUTPUT_TOKENS }
    : { input_tokens: INPUT_TOKENS, output_tokens: OUTPUT_TOKENS };
  return onWire({ text: TEXT, usage }, request);
}

/** Logs each request as it arrives. The paid one charges for each token that it writes, and uses the whole cap. */
function behaviour(lane, journal, failures, dice) {
  return async (response, request) => {
    // Its sender died before the body was through.
    if (!request.text) return response.destroy();
    const facts = readFacts(request.text);
    const failure = failures.get(facts.tag);
    // A later attempt cannot have been sent before the one ahead of it had failed.
    const notBefore = failure?.atMs ?? facts.issuedAt;
    const isCrossing = facts.chain === "ladder" && RANK[lane] > RANK[failure?.lane ?? "local"];
    if (isCrossing) journal.count(`crossings to ${lane}`);
    const entry = { facts, lane, isCrossing, notBefore, arrivedAt: Date.now(), chargedNanos: 0n };
    journal.requests.push(entry);
    journal.count(`${lane} requests`);
    journal.emit(`${lane} request from ${facts.server}`, facts);
    const charge = (tokens) => {
      if (lane === "paid")
        entry.chargedNanos = BigInt(INPUT_TOKENS) * NANOS.input + BigInt(tokens) * NANOS.output;
    };

    const luck = dice.fork(`${facts.tag}/${Boolean(failure)}`);
    if (luck.chance(FAILURE_SHARE[lane])) {
      await luck.pause(0, 150);
      failures.set(facts.tag, { lane, atMs: Date.now() });
      return fails(luck.pick([429, 500, 503]))(response);
    }
    const { body, events } = reply(request);
    if (!request.json.stream) {
      charge(events ? OUTPUT_TOKENS : 0);
      await luck.pause(0, 200);
      return sendJson(response, 200, body);
    }
    const opening = events.splice(0, 7).join("");
    charge(opening.split("w0w").length - 1);
    openStream(response).write(opening);
    if (facts.aborts) return;
    await luck.pause(0, 300);
    if (response.destroyed || luck.chance(0.05)) return response.destroy();
    charge(OUTPUT_TOKENS);
    response.end(events.join(""));
  };
}

/** Starts a provider in each lane, and returns the registry file that names them. */
export async function startProviders(journal, dice) {
  const failures = new Map();
  const wires = ["chat", "messages", "responses"];
  const providers = {};
  for (const lane of ["local", "free", "paid"]) {
    const { url } = await mockProvider(behaviour(lane, journal, failures, dice.fork(lane)));
    providers[lane] = { base_url: url, wires: lane === "local" ? ["chat"] : wires };
  }
  const prices = { price_in: Number(NANOS.input) / 1000, price_out: Number(NANOS.output) / 1000 };
  const models = Object.keys(providers).map((lane) => ({
    id: `${lane}:m`,
    provider: lane,
    cost_lane: lane,
    ...(lane === "paid" && prices),
  }));
  const chain = (name, lanes, retries) => [
    name,
    { models: lanes.map((lane) => `${lane}:m`), aliases: [`${name}-*`], retries, cooldown_s: 1 },
  ];
  const chains = [
    chain("ladder", ["local", "free", "paid"], 0),
    chain("free", ["free"], 0),
    chain("paid", ["paid"], 1),
  ];
  return JSON.stringify({ version: 1, providers, models, chains: Object.fromEntries(chains) });
}
