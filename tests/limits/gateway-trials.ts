import { Readable } from "node:stream";
import { request } from "undici";
import { expect } from "vitest";
import { MESSAGES } from "@/tests/support/fleet";
import { answers, chunk, hangs, openStream, sendJson } from "@/tests/support/mock-provider";
import {
  bearer,
  filling,
  list,
  nested,
  newKey,
  outcomeOf,
  padded,
  post,
  QUIETLY,
  send,
  text,
  unless,
} from "./trial";

const MB = 2 ** 20;
const CHAT = "/v1/chat/completions";
const CALL = { model: "local:m", messages: MESSAGES };
const named = (key, name) => ({ ...bearer(key), "x-lanekeeper-agent": name });
/** Every size is even. */
const isPast = (n) => n % 2 === 1;
/** For a size that a test cannot hit to the byte. */
const roughly = (n, slack) => (isPast(n) ? n : n - slack);
const withRaw = (json) => `{"model":"local:m","messages":[],"more":${json}}`;

/** Calls that announce their bodies and send none, beside one that makes up `bytes`. `callerOf` takes each call's index. */
async function inFlight(rig, bytes, callerOf) {
  const LAST_BYTES = MB;
  const silent = [];
  for (let left = (Math.floor(bytes / MB) - 1) * MB; left > 0; left -= 32 * MB)
    silent.push(await rig.announce(CHAT, callerOf(silent.length), Math.min(left, 32 * MB)));
  // With no length given, it is counted as it arrives.
  const body = Readable.from([padded(CALL, LAST_BYTES + (bytes % MB))]);
  const outcome = await post(rig, CHAT, body, callerOf(silent.length));
  await Promise.all(silent.map((leave) => leave()));
  return outcome;
}

const recordedRefusals = (nameOf) =>
  filling(async (rig) => {
    const { id, key } = await rig.api.keys.create.mutate({ project: "docs" });
    const where = `"keyId" = '${id}'`;
    return {
      each: (index) => ({ path: CHAT, headers: named(key, nameOf(index)), body: { ...CALL, model: "?" } }),
      check: async (n) => ((await rig.count("Call", where)) === n ? undefined : QUIETLY),
    };
  });

function reply(rig, behaviour, body) {
  rig.local.will(behaviour);
  return post(rig, CHAT, { ...CALL, ...body });
}

/** One event of exactly this many characters, with its blank line. */
const eventOf = (length) => chunk({ content: text(length - chunk({ content: "" }).length) });
const FINISH = chunk({}, "stop");

/** Past the limit it never ends, since an end that came in the same read would still be accepted. */
const streamOf = (n, events, end) => (response) =>
  Readable.from(isPast(n) ? events : [...events, end]).pipe(openStream(response), { end: !isPast(n) });

async function listing(rig, answer) {
  rig.free.will((response, { path }) => response.end(answer(Number(/after=(\d+)/.exec(path)?.[1] ?? 0))));
  // Ids with a space are listed and skipped, which spares the registry.
  return unless("lists no models", (await rig.api.registry.discover.mutate({ provider: "free" })).problem);
}

export const GATEWAY_TRIALS = {
  // Node counts the path, names and values, and a client adds some of its own.
  "Its headers": (n, rig) => {
    const pad = text(roughly(n, 200));
    return request(`${rig.url}/healthz`, { headers: { pad }, reset: true }).then(outcomeOf);
  },
  "An agent's name, in characters": async (n, rig) =>
    post(rig, CHAT, CALL, named(await newKey(rig), text(n))),
  "New agent names from one key, a day": filling(async (rig) => {
    const key = await newKey(rig);
    const each = (index) => ({ path: "/v1/none", headers: named(key, `agent-${index}`), body: {} });
    const step = async (index) =>
      unless("has no POST route", await post(rig, "/v1/none", {}, each(index).headers));
    return { each, check: async (n) => (await step(0)) ?? step(n - 1) };
  }),
  "A call's body": (n, rig) => post(rig, CHAT, withRaw(`"${text(n - withRaw('""').length)}"`)),
  "Levels of nesting in it": (n, rig) => post(rig, CHAT, withRaw(nested(n - 1))),
  "Its top-level fields": (n, rig) =>
    post(rig, CHAT, { ...CALL, ...Object.fromEntries(list(n - 2, (index) => [`f${index}`, 0])) }),
  "Its values": (n, rig) => post(rig, CHAT, withRaw(`[${"0,".repeat(n - 5)}0]`)),
  "Its `model`, in characters": async (n, rig) =>
    unless("unknown_model", await post(rig, CHAT, { ...CALL, model: text(n) })),
  "Bodies in flight of one agent": (n, rig) => inFlight(rig, n, () => bearer(rig.key)),
  "Bodies in flight of one key": async (n, rig) => {
    const key = await newKey(rig);
    return inFlight(rig, n, (index) => named(key, `agent-${index}`));
  },
  "Bodies in flight of one server": async (n, rig) => {
    const keys = await Promise.all(list(5, () => newKey(rig)));
    return inFlight(rig, n, (index) => bearer(keys[index]));
  },
  "One agent's calls waiting for a model": async (n, rig) => {
    const headers = bearer(await newKey(rig));
    const body = { ...CALL, model: "local:busy" };
    rig.local.will(hangs());
    const leave = rig.abandoned(CHAT, headers, body, n + 1);
    const ended = () => rig.count("Call", "requested = 'local:busy' AND outcome = 'refused'");
    const running = () => rig.count("Call", "outcome = 'running'");
    await expect.poll(async () => (await running()) + (await ended())).toBe(n + 1);
    const outcome = (await ended()) > 0 ? await post(rig, CHAT, body, headers) : undefined;
    leave();
    await expect.poll(running).toBe(0);
    return outcome;
  },
  "Recorded refusals of one agent and code, an hour": recordedRefusals(() => "noisy"),
  "Recorded refusals of one key, an hour": recordedRefusals((index) => `noisy-${index % 20}`),
  "An output contract's schema": async (n, rig) => {
    const schema = { type: "array", title: text(n - '{"type":"array","title":""}'.length) };
    const outcome = await reply(rig, answers("{}"), {
      response_format: { type: "json_schema", json_schema: { schema } },
    });
    return outcome ? unless("did not give the JSON", outcome) : QUIETLY;
  },

  "A plain reply": (n, rig) =>
    reply(rig, (response) =>
      response.end(padded({ choices: [{ message: { content: "Hi" }, finish_reason: "stop" }] }, n)),
    ),
  "A stream that is held back": (n, rig) => {
    const events = [...list(63, () => eventOf(MB)), eventOf(roughly(n, FINISH.length) - 63 * MB)];
    return reply(rig, streamOf(n, events, FINISH), { model: "whole", stream: true });
  },
  "One streamed event": (n, rig) =>
    reply(rig, streamOf(n, [eventOf(n + 2).trimEnd()], `\n\n${FINISH}`), { stream: true }),
  "An error's body": async (n, rig) => {
    // It is read a piece at a time, so the last piece may pass the limit.
    const error = { message: text(isPast(n) ? 8 * n : n - 64) };
    rig.local.will((response) => sendJson(response, 400, { error }));
    const { message } = (await (await send(rig, CHAT, CALL, bearer(rig.key))).body.json()).error;
    return message === error.message ? undefined : QUIETLY;
  },
  "A listing of models": (n, rig) => listing(rig, () => padded({ data: [] }, n)),
  "Its pages": (n, rig) =>
    listing(rig, (page) => JSON.stringify({ data: [{ id: `${page + 1} x` }], has_more: page + 1 < n })),
  "Its models": (n, rig) =>
    listing(rig, () => JSON.stringify({ data: list(n, (index) => ({ id: `m ${index}` })) })),
};
