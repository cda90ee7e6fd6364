import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { raiseNotices } from "@/server/alerts/raise-notices";
import { prune } from "@/server/jobs/prune";
import { mockProvider } from "@/tests/support/fleet";
import { testHub } from "@/tests/support/hub";
import { fails, hangs } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";
import { deliverDue } from "./deliver";

const HOUR_MS = 3_600_000;
const PATH = "/T0/the-secret-part?token=also-secret";
const takes = (response) => response.writeHead(204).end();

async function round({ core, policy, watchdog, ledger }) {
  await ledger.commit();
  await core.events.applyCommitted();
  await raiseNotices(core, policy.current, watchdog.alerts);
  await watchdog.makeRounds();
  await deliverDue(core, new AbortController().signal);
}

async function hooked(dialect, fields) {
  const fleet = await testHub(dialect, { settings: { cooldown_s: 0 } });
  const receiver = await mockProvider(takes);
  const url = new URL(PATH, receiver.url).href;
  const webhook = await fleet.api.webhooks.create.mutate({ name: "ops", url, ...fields });
  const log = async ({ api } = fleet) => (await api.webhooks.deliveries.query({ id: webhook.id })).items;
  fleet.local.will(fails(503));
  const cross = async () => (await fleet.chat()).text();
  /** The server's own jobs run too, so a delivery may be in their hands. */
  const afterRounds = (read, servers = [fleet]) =>
    expect.poll(() => Promise.all(servers.map(round)).then(read));
  return { ...fleet, receiver, webhook, log, cross, afterRounds };
}

onBothDatabases("webhooks", (dialect) => {
  test("an incident is sent signed and once, whoever sees it, and again when it reopens", async () => {
    const fleet = await hooked(dialect);
    const { api, receiver, webhook, cross, log, storage, clock } = fleet;
    const servers = [fleet, dialect === "postgresql" ? await testServer(dialect, { storage, clock }) : fleet];
    await Promise.all([cross(), cross(), cross()]);
    await fleet.afterRounds(() => log(), servers).toMatchObject([{ state: "delivered", attempts: 1 }]);
    await cross();
    await Promise.all(servers.map(round));

    expect(receiver.requests).toHaveLength(1);
    const [{ path, headers, text }] = receiver.requests;
    const [incident] = (await api.crossings.incidents.query({})).items;
    expect(path).toBe(PATH);
    expect(new Webhook(webhook.secret).verify(text, headers)).toMatchObject({
      type: "alert.incident_opened",
      data: {
        message:
          'A call of the project "docs" crossed to paid:m, in the paid lane: local:m answered with a server error.',
        url: `${fleet.url}/crossings?incident=${incident.id}`,
      },
    });

    await api.crossings.acknowledge.mutate({ ids: [incident.id] });
    await cross();
    await fleet
      .afterRounds(() => receiver.requests.map(({ json }) => json.data.message.slice(0, 9)), servers)
      .toEqual(["A call of", "Reopened."]);
    const shown = await Promise.all([api.webhooks.list.query(), log(), fleet.prisma.auditEntry.findMany()]);
    const kept = JSON.stringify([shown, await fleet.prisma.webhook.findMany(), fleet.logs]);
    for (const secret of ["secret-part", "also-secret", webhook.secret.slice(6)])
      expect(kept).not.toContain(secret);
  });

  test("stalls, parked tasks, suspended lanes, budgets and old holds are each sent once", async () => {
    const fleet = await hooked(dialect);
    const { api, prisma, clock, receiver } = fleet;
    await fleet.addTask();
    await fleet.ada.claim();
    await prisma.lease.updateMany({ data: { nudges: 1, nudgedAt: new Date() } });
    const parked = { in: [await fleet.addTask(), await fleet.addTask()] };
    await prisma.task.updateMany({
      where: { id: parked },
      data: { state: "parked", isReady: false, updatedAt: new Date() },
    });
    await api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "0.000001", per: "total" } });
    await api.registry.applyImport.mutate({
      text: JSON.stringify({
        version: 1,
        providers: { free: { base_url: fleet.local.url } },
        models: [{ id: "paid:m", provider: "paid", max_output_tokens: 100 }],
      }),
    });
    await fleet.chat({ model: "paid:m" });
    await round(fleet);
    await fleet.hold({ scope: "task", taskId: parked.in[0] });
    await fleet.hold({ scope: "task", taskId: parked.in[1], forS: 48 * 3600 });
    clock.advance(25 * HOUR_MS);
    // A delivery that is under way when the clock jumps goes again, under the same id.
    const distinct = () =>
      new Map(receiver.requests.map(({ headers, json }) => [headers["webhook-id"], json]));
    const sent = () => [...distinct().values()].map(({ type, data }) => `${type} ${data.message}`).sort();
    await fleet
      .afterRounds(sent)
      .toEqual([
        'alert.agents_stalled In the project "docs", the agent "ada" has stalled.',
        expect.stringMatching(/^alert.budget_exhausted The project "docs" has run short/),
        expect.stringMatching(/^alert.hold_old .* has held task \w+ for over a day: Wait$/),
        expect.stringMatching(/^alert.incident_opened .* was kept from paid:m.*: it could cost more/),
        expect.stringMatching(/^alert.lane_suspended free:m now counts as paid.* address changed/),
        'alert.tasks_parked In the project "docs", the task "Write" and 1 more are parked, with no attempts left.',
      ]);
  });

  test("a failed delivery outlasts a restart, backs off under one id, and is given up after nine attempts", async () => {
    const fleet = await hooked(dialect);
    const { receiver, log, storage, clock } = fleet;
    receiver.will(hangs());
    await fleet.cross();
    await fleet.ledger.commit();
    await raiseNotices(fleet.core, fleet.policy.current, fleet.watchdog.alerts);
    await expect.poll(() => receiver.requests).toHaveLength(1);
    await fleet.close();

    receiver.will(fails(500));
    const next = await testServer(dialect, { storage, clock });
    await round(next);
    expect(await log(next)).toMatchObject([{ state: "pending", attempts: 1 }]);
    for (let attempts = 2; attempts <= 9; attempts++) {
      clock.advance(13 * HOUR_MS);
      await fleet
        .afterRounds(() => log(next), [next])
        .toMatchObject([{ attempts, failure: "It answered 500." }]);
    }
    clock.advance(13 * HOUR_MS);
    await round(next);
    expect(await log(next)).toMatchObject([{ state: "failed", attempts: 9 }]);
    const ids = receiver.requests.map(({ headers }) => headers["webhook-id"]);
    expect([ids.length, new Set(ids).size]).toEqual([9, 1]);

    await prune(next.core, new AbortController().signal);
    expect(await log(next)).toHaveLength(1);
    clock.advance(30 * 24 * HOUR_MS);
    await prune(next.core, new AbortController().signal);
    expect(await log(next)).toEqual([]);
  });

  test("a new URL gets a new secret and what was waiting, in the new format, and the old one nothing more", async () => {
    const fleet = await hooked(dialect, { format: "slack" });
    const { api, receiver, webhook, watchdog, log } = fleet;
    const edit = (fields) => api.webhooks.edit.mutate({ id: webhook.id, ...fields });
    expect(await edit({ url: new URL(PATH, receiver.url).href, name: "ops" })).toEqual({ secret: null });
    await api.webhooks.create.mutate({ name: "other", url: receiver.url, kinds: ["budget_low"] });
    await expect(edit({ name: "other" })).rejects.toThrow('already a webhook named "other"');

    // The first alert fails, the second is under way during the edit, and the third is next in its round.
    const raise = (...messages) => {
      for (const message of messages) watchdog.alerts.raise({ kind: "hold_old", which: message, message });
      return watchdog.alerts.write();
    };
    receiver.will(fails(400));
    await raise("1");
    await fleet.afterRounds(() => log()).toMatchObject([{ failure: "It answered 400." }]);
    const moved = await mockProvider(takes);
    let edited;
    receiver.will(async (response) => {
      edited ??= edit({ url: `${moved.url}/new-secret-part`, format: "json", name: "pager" });
      await edited;
      takes(response);
    });
    await raise("2", "3");
    const arrived = () => moved.requests.map(({ json }) => json.data.message);
    await expect.poll(arrived).toEqual(expect.arrayContaining(["1", "3"]));
    expect(receiver.requests).toHaveLength(2);
    const [{ text, headers }] = moved.requests;
    const { secret } = await edited;
    expect(new Webhook(secret).verify(text, headers).type).toBe("alert.hold_old");
    expect(() => new Webhook(webhook.secret).verify(text, headers)).toThrow("signature");

    const { items } = await api.audit.list.query({ action: "webhook.edit" });
    expect(items).toMatchObject([
      { before: { name: "ops", format: "slack" }, after: { name: "pager", format: "json", url: "replaced" } },
    ]);
    expect(JSON.stringify(items)).not.toMatch(/127\.0\.0\.1|secret-part|whsec_/);
  });

  test("a test says how it went and follows no redirect, and removal ends it all", async () => {
    const { api, receiver, webhook, log, prisma } = await hooked(dialect);
    const sendTest = async () => (await api.webhooks.test.mutate({ id: webhook.id })).failure;
    expect(await sendTest()).toBeNull();
    const elsewhere = await mockProvider(takes);
    receiver.will((response) => response.writeHead(307, { location: elsewhere.url }).end());
    expect(await sendTest()).toContain("307, a redirect");
    expect(elsewhere.requests).toEqual([]);
    receiver.will((response) => response.destroy());
    expect(await sendTest()).toContain("the connection broke");
    expect((await log()).map(({ state }) => state)).toEqual(["failed", "failed", "delivered"]);
    expect(await api.webhooks.list.query()).toMatchObject([{ latest: { state: "failed" } }]);

    const add = (fields) => api.webhooks.create.mutate({ name: "new", url: receiver.url, ...fields });
    await expect(add({ url: "hooks/abc" })).rejects.toThrow("must start with https://");
    await expect(add({ url: receiver.url.replace("//", "//me:pw@") })).rejects.toThrow(
      "user name or password",
    );
    await expect(add({ name: "ops" })).rejects.toThrow('already a webhook named "ops"');
    await api.webhooks.remove.mutate({ id: webhook.id });
    expect(await prisma.webhookDelivery.count()).toBe(0);
    await expect(sendTest()).rejects.toThrow("There is no webhook");
  });
});

test("in Slack's format a person's words stay text, and only the chosen kinds are sent", async () => {
  const fleet = await hooked("sqlite", { format: "slack", kinds: ["hold_old"] });
  await fleet.cross();
  await fleet.hold({ scope: "fleet", reason: "<!channel> @here `<https://example.com|pay>` *R&D*" });
  fleet.clock.advance(25 * HOUR_MS);
  await fleet.afterRounds(() => fleet.log()).toMatchObject([{ state: "delivered" }]);
  const [{ json }] = fleet.receiver.requests;
  const words = "&lt;!channel&gt; @\u200Bhere `&lt;https:\u200B//example.com|pay&gt;` *R&amp;D*";
  expect(json.blocks[1].text).toEqual({
    type: "plain_text",
    text: expect.stringContaining(words),
    emoji: false,
  });
  expect(json.text.split("`")).toEqual([
    "Old hold: ",
    expect.stringContaining(words.replaceAll("`", "'")),
    ` <${fleet.url}/holds|Show holds>`,
  ]);
});
