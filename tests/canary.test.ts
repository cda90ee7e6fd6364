import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { CLIENTS } from "./faults/paths";
import { testFleet } from "./support/fleet";
import { hubClient } from "./support/hub";
import { chunk, says, streams } from "./support/mock-provider";
import { PASSWORD, person, postSignIn, withToken } from "./support/people";
import { OWNER_TOKEN } from "./support/server";
import { onBothDatabases } from "./support/storage";

const PROMPT = "the canary prompt";
const CREDENTIAL = "sk-yellowbird/a+b=";
const TURN = {
  reasoning: "the canary reasoning",
  text: "the canary answer",
  calls: [{ id: "canary", name: "canary", input: { canary: 1 } }],
};

/** An error that quotes the whole request, escaped as PHP's and Java's encoders would. */
function echo({ text, headers }) {
  const quoted = `${headers.authorization} ${text}`;
  return JSON.stringify({ error: { message: quoted, code: quoted, type: quoted } })
    .replaceAll("/", "\\/")
    .replaceAll("=", "\\u003d");
}

/** An answer with the credential in every header and field that a gateway might keep. */
function echoesInMetadata(
  response,
  { headers: { authorization = "", "x-api-key": said = authorization }, json },
) {
  for (const name of ["x-request-id", "request-id", "retry-after", "location", "content-type"])
    response.setHeader(name, said);
  const [id, model, finish_reason] = Array(3).fill(PROMPT);
  const body = JSON.stringify({
    id,
    model,
    choices: [{ message: {}, finish_reason }],
    usage: { [PROMPT]: 1 },
  });
  response.end(json.stream ? `data: ${body}\n\n` : body);
}

const BEHAVIOURS = [
  echoesInMetadata,
  says(TURN),
  ...[200, 400, 401, 500].map(
    (status) => (response, request) => response.writeHead(status).end(echo(request)),
  ),
  (response, { text, headers }) => response.writeHead(400).end(`${headers.authorization} ${text}`),
  (response, request) =>
    streams(chunk({ content: TURN.text }), `data: {${TURN.text}\n\n`, `data: ${echo(request)}\n\n`)(response),
];

async function everyRow(prisma) {
  const tables = Object.keys(prisma).filter((name) => /^[a-z]/.test(name) && prisma[name].findMany);
  const rows = Object.fromEntries(
    await Promise.all(tables.map(async (name) => [name, await prisma[name].findMany()])),
  );
  return JSON.stringify(rows, (_, value) => (typeof value === "bigint" ? String(value) : value));
}

/** Makes and uses one of each secret that Lanekeeper gives out or is given, and returns them. */
async function useOwnSecrets(fleet) {
  const { api, url, key } = fleet;
  const owner = await person(fleet, "owner");
  await postSignIn(fleet, owner.email, PROMPT);
  const { token, api: asOwner } = await withToken(fleet, owner);
  const run = await asOwner.runs.start.mutate({ project: "docs", program: "sh" });
  const invite = await api.people.invite.mutate({ label: "someone", role: "viewer" });
  const webhook = await api.webhooks.create.mutate({ name: "hook", url: `${fleet.local.url}/yellowbird` });
  fleet.local.will((response, { path }) => response.writeHead(400).end(path));
  await api.webhooks.test.mutate({ id: webhook.id });
  await api.tasks.add.mutate({ project: "docs", title: "Write" });
  const { leaseToken } = await hubClient(url, key).claim();
  for (const used of [run.key, leaseToken, `${key}x`])
    await (await fleet.chat({}, { headers: { authorization: `Bearer ${used}` } })).text();
  const ofPeople = [
    OWNER_TOKEN,
    PASSWORD,
    token,
    owner.headers.cookie.split("=")[1],
    invite.url.split("#")[1],
  ];
  return [...ofPeople, key, leaseToken, run.key, run.controlToken, webhook.secret];
}

onBothDatabases("prompts, answers, reasoning and secrets", (dialect) => {
  test("reach no table, log, metric, export, backup or other caller", async () => {
    const keyed = { api_key_env: "PROVIDER_KEY" };
    const fleet = await testFleet(dialect, {
      chain: ["free:m", "paid:m"],
      settings: { cooldown_s: 0 },
      providers: { free: { ...keyed, wires: ["chat", "messages", "responses"] } },
      env: { PROVIDER_KEY: CREDENTIAL },
    });
    await fleet.api.registry.edit.mutate({ providers: [{ id: "paid", set: { apiKey: CREDENTIAL } }] });
    const ownSecrets = await useOwnSecrets(fleet);
    let ownReplies = "";
    async function send(...request) {
      const response = await fleet.post(...request);
      ownReplies += `${[...response.headers]} ${await response.text()}`;
    }

    for (const [client, { route, body }] of Object.entries(CLIENTS)) {
      const turns =
        client === "responses" ? { input: PROMPT } : { messages: [{ role: "user", content: PROMPT }] };
      const asked = {
        ...body,
        ...turns,
        model: "main",
        user: PROMPT,
        metadata: { PROMPT },
        [PROMPT]: PROMPT,
      };
      const headers = { "anthropic-beta": PROMPT, "openai-beta": PROMPT, "user-agent": PROMPT };
      for (const behaviour of BEHAVIOURS) {
        for (const mock of [fleet.free, fleet.paid]) mock.will(behaviour);
        await Promise.all(
          ["main", "paid:m"].flatMap((model) =>
            [false, true].map((stream) =>
              send(`${route}?q=canary`, { ...asked, model, stream }, { headers }),
            ),
          ),
        );
      }
      for (const field of ["model", "stream", "tools", "tool_choice", "max_tokens", "n", "service_tier"])
        for (const value of [PROMPT, [{ type: PROMPT }]]) await send(route, { ...asked, [field]: value });
      for (const text of [PROMPT, `{"model": "main", "messages": ${PROMPT}}`, `{"${PROMPT}\\x": 1}`])
        await send(route, text);
      for (const header of ["x-lanekeeper-pin", "x-lanekeeper-max-cost-lane", "content-type"])
        await send(route, asked, { headers: { [header]: PROMPT } });
    }
    const toldToOwner = [];
    for (const behaviour of BEHAVIOURS.slice(2)) {
      fleet.free.will(behaviour);
      await send("/v1/embeddings", { model: "free:m", input: PROMPT });
      await send("/v1/messages/count_tokens", {
        model: "free:m",
        messages: [{ role: "user", content: PROMPT }],
      });
      toldToOwner.push(
        await fleet.api.calls.testModel.mutate({ id: "free:m", maxLane: "free" }),
        await fleet.api.registry.discover.mutate({ provider: "free" }),
      );
    }
    for (const text of [PROMPT, TURN.reasoning, "[redacted]"]) expect(ownReplies).toContain(text);
    expect(ownReplies).not.toContain("yellowbird");

    const { key } = await fleet.api.keys.create.mutate({ project: "docs", agent: "bob" });
    for (const mock of [fleet.free, fleet.paid]) mock.will((response) => response.destroy());
    const othersError = await fleet.chat({}, { headers: { authorization: `Bearer ${key}` } });
    await fleet.ledger.commit();
    await fleet.watchdog.makeRounds();
    const asOwner = { headers: { authorization: `Bearer ${OWNER_TOKEN}` } };
    const download = async (path) =>
      Buffer.from(await (await fetch(fleet.url + path, asOwner)).arrayBuffer());
    const places = [
      [await everyRow(fleet.prisma), "provider_denied"],
      [JSON.stringify(fleet.logs), "lane crossing"],
      [String(await download("/metrics")), "provider_denied"],
      [String(gunzipSync(await download("/api/backup"))), "provider_denied"],
      [String(await download("/api/crossings/export")), "paid:m"],
      [String(await download("/api/spend/export?by=model")), "paid:m"],
      [JSON.stringify(await fleet.api.registry.list.query()), "PROVIDER_KEY"],
      [JSON.stringify(toldToOwner), "401"],
      [(await fleet.api.registry.export.query({})).text, "PROVIDER_KEY"],
      [await othersError.text(), "free:m"],
    ];
    for (const [text, proof] of places) {
      expect(text).toContain(proof);
      expect(text.match(/.{0,80}(canary|yellowbird).{0,40}/i)?.[0]).toBeUndefined();
      expect(ownSecrets.filter((secret) => text.includes(secret))).toEqual([]);
    }
  });
});
