import { EventSourceParserStream } from "eventsource-parser/stream";
import { describe, expect, inject, test } from "vitest";
import { adminClient } from "@/cli/admin-client";
import { freePort } from "../scripts/free-port.mjs";
import { hubClient, testHub } from "./support/hub";
import { answers, streamsForever } from "./support/mock-provider";
import { startNginx } from "./support/nginx";
import { person, postSignIn } from "./support/people";
import { OWNER_TOKEN } from "./support/server";
import { serverProcess } from "./support/server-process";
import { emptyStorage } from "./support/storage";

const AS_OWNER = { authorization: `Bearer ${OWNER_TOKEN}` };
const times = (count, each) => Promise.all(Array.from({ length: count }, (_, index) => each(index)));

/** Three processes that start together on an empty database. `url` and `api` go through the proxy. */
async function behindNginx(dialect) {
  const storage = await emptyStorage(dialect);
  const [proxyPort, ...ports] = await times(4, freePort);
  await startNginx(proxyPort, ports);
  const args = ["--public-url", `https://127.0.0.1:${proxyPort}`, "--trust-proxy", "127.0.0.1"];
  const started = await Promise.all(ports.map((port) => serverProcess(dialect, { storage, port, args })));
  const replicas = started.map(({ stop }, index) => {
    const url = `http://127.0.0.1:${ports[index]}`;
    return { url, stop, api: adminClient(url, OWNER_TOKEN) };
  });
  return { ...started[0], replicas };
}

async function outcomeOf(response) {
  await response.text();
  return response.headers.get("x-lanekeeper-error") ?? "answered";
}

async function changesBindOnAll(fleet) {
  const { api, replicas } = fleet;
  const { id, key } = await api.keys.create.mutate({ project: "docs", agent: "bob" });
  const headers = { authorization: `Bearer ${key}` };
  const onEach = (body) => Promise.all(replicas.map(({ url }) => fleet.chat(body, { url, headers })));
  const allSay = (outcome, model) =>
    expect
      .poll(async () => Promise.all((await onEach({ model })).map(outcomeOf)))
      .toEqual(Array(3).fill(outcome));
  await allSay("answered", "paid:m");

  fleet.free.will(streamsForever());
  const streams = await onEach({ model: "free:m", stream: true });
  const hold = await fleet.hold({ scope: "project", project: "docs" });
  for (const stream of streams) expect(await stream.text()).toContain("placed a hold");
  await allSay("held", "local:m");
  await api.holds.release.mutate({ id: hold.id });

  await api.projects.set.mutate({ name: "docs", ceiling: "free" });
  await allSay("cost_lane_ceiling_exceeded", "paid:m");
  await allSay("answered", "local:m");
  await api.keys.revoke.mutate({ id });
  await allSay("unauthorized", "local:m");
}

async function budgetIsExact(fleet) {
  const { api, replicas } = fleet;
  await api.projects.set.mutate({ name: "thrifty", ceiling: "paid" });
  await api.budgets.set.mutate({ project: "thrifty", budget: { limitUsd: "1", per: "total" } });
  const money = (replica) => replica.api.projects.show.query({ name: "thrifty" }).catch(() => ({}));
  for (const replica of replicas)
    await expect.poll(() => money(replica)).toMatchObject({ budget: { limitUsd: "1.00" } });
  const headers = { authorization: `Bearer ${(await api.keys.create.mutate({ project: "thrifty" })).key}` };

  const sentBefore = fleet.paid.requests.length;
  fleet.paid.will(answers("Ten cents", { prompt_tokens: 0, completion_tokens: 1000 }));
  const outcomes = await times(45, () => fleet.chat({ model: "paid:m" }, { headers }).then(outcomeOf));
  expect(outcomes.sort()).toEqual([...Array(10).fill("answered"), ...Array(35).fill("budget_exhausted")]);
  expect(fleet.paid.requests.length - sentBefore).toBe(10);
  await expect.poll(() => money(fleet)).toMatchObject({ spentUsd: "1.00", reservedUsd: "0.00" });
}

async function leasesAreExact(fleet) {
  const ids = await times(12, () => fleet.addTask());
  const claims = await times(30, async (index) => ({ index, ...(await fleet.agent(`a${index}`).claim()) }));
  const won = claims.filter(({ outcome }) => outcome === "claimed");
  expect(won.map(({ task }) => task.id).sort()).toEqual(ids.sort());

  const [{ index, leaseToken, task }] = won;
  await Promise.all(
    fleet.replicas.map(({ url }) =>
      fleet.agent(`a${index}`, url).finish({ leaseToken, outcome: "completed", result: url }),
    ),
  );
  expect(await fleet.task(task.id)).toMatchObject({ state: "completed" });
  for (const { url } of fleet.replicas)
    await expect
      .poll(() => fleet.chat({}, { url, headers: { authorization: `Bearer ${leaseToken}` } }).then(outcomeOf))
      .toBe("lease_lost");
}

async function pagesHearEveryReplica({ url, replicas }) {
  const { body } = await fetch(`${url}/api/trpc/live.changes`, { headers: AS_OWNER });
  const events = body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  async function hear(topic) {
    while (!(await events.read()).value.data.includes(`"${topic}"`));
  }
  // The first event names every topic.
  await hear("people");
  for (const { api } of replicas) {
    await api.people.invite.mutate({ label: "someone", role: "viewer" });
    await hear("people");
  }
  await events.cancel();
}

async function loginsAreSafe(fleet) {
  const { email, headers } = await person(fleet, "viewer");
  const signIn = await postSignIn(fleet, email, undefined, { origin: fleet.url });
  expect(signIn.headers.getSetCookie()[0].split("; ")).toEqual(
    expect.arrayContaining([expect.stringMatching(/^__Secure-/), "Secure", "HttpOnly", "SameSite=Lax"]),
  );
  for (const { url } of fleet.replicas)
    expect((await (await fetch(`${url}/api/auth/get-session`, { headers })).json()).user.email).toBe(email);
  const overHttp = { origin: fleet.url.replace("https", "http") };
  expect((await postSignIn(fleet, email, undefined, overHttp)).status).toBe(403);

  const page = await fetch(fleet.url, { headers });
  expect([page.status, await page.text()]).toEqual([200, expect.stringContaining("Lanekeeper")]);
  for (const response of [signIn, page])
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "strict-transport-security": "max-age=31536000",
      "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
      "x-content-type-options": "nosniff",
    });
}

async function oneMayLeave(fleet) {
  expect((await fleet.replicas[1].stop()).exitCode).toBe(0);
  // Past nginx's own default limit on a body.
  const messages = [{ role: "user", content: "word ".repeat(300_000) }];
  for (let call = 0; call < 4; call++)
    expect(await fleet.chat({ model: "local:m", messages }).then(outcomeOf)).toBe("answered");
  expect((await hubClient(fleet.url, fleet.key).heartbeat()).status).toBe(200);
}

describe.skipIf(!inject("postgresUrl") || !inject("nginx"))("replicas behind nginx", () => {
  test("keep the promises of one server", { timeout: 180_000 }, async () => {
    const models = { paid: { price_in: 0, price_out: 100, max_output_tokens: 1000 } };
    const fleet = await testHub("postgresql", { start: behindNginx, models });
    await pagesHearEveryReplica(fleet);
    await changesBindOnAll(fleet);
    await budgetIsExact(fleet);
    await leasesAreExact(fleet);
    await loginsAreSafe(fleet);
    await oneMayLeave(fleet);
  });
});
