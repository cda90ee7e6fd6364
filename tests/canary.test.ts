import { expect, test } from "vitest";
import { CLIENTS } from "./faults/paths";
import { testFleet } from "./support/fleet";
import { chunk, says, streams } from "./support/mock-provider";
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

const BEHAVIOURS = [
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

onBothDatabases("prompts, answers, reasoning and provider credentials", (dialect) => {
  test("reach no table, log, export or other caller", async () => {
    const keyed = { api_key_env: "PROVIDER_KEY" };
    const fleet = await testFleet(dialect, {
      chain: ["free:m", "paid:m"],
      settings: { cooldown_s: 0 },
      providers: { free: { ...keyed, wires: ["chat", "messages", "responses"] }, paid: keyed },
      env: { PROVIDER_KEY: CREDENTIAL },
    });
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
    for (const text of [PROMPT, TURN.reasoning, "[redacted]"]) expect(ownReplies).toContain(text);
    expect(ownReplies).not.toContain("yellowbird");

    const { key } = await fleet.api.keys.create.mutate({ project: "docs", agent: "bob" });
    for (const mock of [fleet.free, fleet.paid]) mock.will((response) => response.destroy());
    const othersError = await fleet.chat({}, { headers: { authorization: `Bearer ${key}` } });
    await fleet.ledger.commit();
    await fleet.watchdog.makeRounds();
    const asOwner = { headers: { authorization: `Bearer ${OWNER_TOKEN}` } };
    const download = async (path) => (await fetch(fleet.url + path, asOwner)).text();
    const places = [
      [await everyRow(fleet.prisma), "provider_denied"],
      [JSON.stringify(fleet.logs), "lane crossing"],
      [await download("/api/crossings/export"), "paid:m"],
      [(await fleet.api.registry.export.query({})).text, "PROVIDER_KEY"],
      [await othersError.text(), "free:m"],
    ];
    for (const [text, proof] of places) {
      expect(text).toContain(proof);
      expect(text.match(/.{0,80}(canary|yellowbird).{0,40}/i)?.[0]).toBeUndefined();
    }
  });
});
