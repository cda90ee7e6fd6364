import { expect, test } from "vitest";
import { startRelay } from "@/tests/chaos/parts/relay";
import { testFleet } from "@/tests/support/fleet";
import { person, withToken } from "@/tests/support/people";
import { emptyStorage, onPostgresql } from "@/tests/support/storage";

const HOLD = { scope: "fleet", reason: "A test" };
const unavailable = (words) => ({ data: { httpStatus: 503 }, message: expect.stringContaining(words) });

test("a full disk is named to whoever makes a change, and budgets can still be read", async () => {
  const { api, prisma, chat, ledger } = await testFleet("sqlite");
  await prisma.$executeRaw`CREATE TABLE "Ballast" (bytes BLOB)`;
  for (const table of ["Hold", "Call"])
    await prisma.$executeRawUnsafe(
      `CREATE TRIGGER "Fill${table}" AFTER INSERT ON "${table}" BEGIN INSERT INTO "Ballast" VALUES (zeroblob(1e7)); END`,
    );
  await prisma.$queryRaw`PRAGMA max_page_count = 1`;
  await expect(api.holds.place.mutate(HOLD)).rejects.toMatchObject(unavailable("disk is full"));
  await chat();
  await expect.poll(() => ledger.isFailing).toBe(true);
  expect(await api.budgets.fleet.query()).toMatchObject({ spentUsd: "0.00" });
});

onPostgresql("a database that is away", () => {
  test("is named to every caller, logged once, and leaves the metrics to a known token", async () => {
    const storage = await emptyStorage("postgresql");
    const address = new URL(storage.env.LANEKEEPER_DATABASE_URL);
    const relay = await startRelay(Number(address.port));
    address.port = relay.port;
    const fleet = await testFleet("postgresql", { storage, env: { LANEKEEPER_DATABASE_URL: address.href } });
    const { api, url, chat, core, logs } = fleet;
    const viewer = await person(fleet, "viewer");
    const [known, unknown, revoked] = await Promise.all([1, 2, 3].map(() => withToken(fleet, viewer)));
    const scrape = ({ headers }) => fetch(`${url}/metrics`, { headers });
    expect((await scrape(revoked)).status).toBe(200);
    await viewer.api.tokens.revoke.mutate({ id: revoked.id });
    expect((await scrape(known)).status).toBe(200);

    relay.set("reset");
    expect((await scrape(known)).status).toBe(200);
    await expect.poll(() => core.events.isCurrent, { timeout: 15_000 }).toBe(false);
    expect(await (await scrape(known)).text()).toContain("lanekeeper_ready 0");
    for (const token of [unknown, revoked]) expect((await scrape(token)).status).toBe(503);
    expect((await chat()).headers.get("x-lanekeeper-error")).toBe("unavailable");
    for (const admin of [api, known.api, viewer.api])
      await expect(admin.holds.place.mutate(HOLD)).rejects.toMatchObject(
        unavailable("cannot reach its database"),
      );
    expect(logs.filter(({ msg }) => /request|procedure/.test(msg))).toHaveLength(1);
    relay.set("open");
  });
});
