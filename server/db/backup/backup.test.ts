import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "@/server/db/database";
import { Prisma } from "@/server/db/generated/sqlite/client";
import { testHub } from "@/tests/support/hub";
import { fails } from "@/tests/support/mock-provider";
import { person } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { emptyDatabase, onBothDatabases, onPostgresql, scratchFolder } from "@/tests/support/storage";
import { inspectBackup } from "./inspect-backup";
import { restoreBackup } from "./restore-backup";
import { takeBackup } from "./take-backup";

const AWKWARD = 'a "quote", \\ \n \r\n \u2028 é 🛣 [1] {"table":1}';
const MODELS = Object.keys(Prisma.ModelName);

function saved(bytes) {
  const file = join(scratchFolder(), "backup");
  writeFileSync(file, bytes);
  return file;
}

const backUp = async (location) => saved(await buffer(takeBackup(location, new Date())));

async function restoreInto(dialect, file) {
  const location = await emptyDatabase(dialect);
  await restoreBackup(location, file, (await inspectBackup(file)).migrations);
  return location;
}

async function open(location) {
  const db = await Database.open(location, "visitor");
  onTestFinished(() => db.close());
  return db.prisma;
}

/** Every row of every model, read through Prisma and so by none of the code under test. */
async function contents(location) {
  const prisma = await open(location);
  const text = (row) => JSON.stringify(row, (_, value) => (typeof value === "bigint" ? `${value}n` : value));
  const rowsOf = async (model) =>
    (await prisma[model[0].toLowerCase() + model.slice(1)].findMany()).map(text).sort();
  return Object.fromEntries(await Promise.all(MODELS.map(async (model) => [model, await rowsOf(model)])));
}

onPostgresql("a backup", () => {
  test("goes from SQLite into PostgreSQL and back with every value unchanged", async () => {
    const fleet = await testHub("sqlite");
    await person(fleet, "owner");
    await fleet.addTask({ input: AWKWARD });
    await fleet.ada.claim();
    fleet.local.will(fails(500));
    await fleet.chat();
    await fleet.prisma.model.updateMany({ data: { timeoutS: 0.1 + 0.2, priceInNanos: 2n ** 62n + 1n } });
    const createdAt = new Date(1_800_000_000_001);
    await fleet.prisma.project.createMany({
      data: Array.from({ length: 450 }, (_, index) => ({ name: `${index}`, ceiling: "free", createdAt })),
    });
    await fleet.close();

    const source = fleet.core.config.database;
    const original = await contents(source);
    const file = await backUp(source);
    const headings = String(gunzipSync(readFileSync(file))).matchAll(/^\{"table":"(\w+)"/gm);
    expect(Array.from(headings, ([, table]) => table).sort()).toEqual(MODELS.toSorted());
    expect([original.Crossing.length, original.Session.length, original.Project.length]).toEqual([1, 1, 451]);
    const postgresql = await restoreInto("postgresql", file);
    expect(await contents(postgresql)).toEqual(original);
    expect(await contents(await restoreInto("sqlite", await backUp(postgresql)))).toEqual(original);
  });
});

onBothDatabases("a backup", (dialect) => {
  test("taken under traffic shows one moment", async () => {
    const fleet = await testHub(dialect, { chain: ["paid:m"] });
    await fleet.chat();
    await fleet.ledger.commit();
    let isTaken = false;
    const traffic = Array.from({ length: 4 }, async () => {
      while (!isTaken) await (await fleet.chat()).text();
    });
    const file = await backUp(fleet.core.config.database).finally(() => (isTaken = true));
    await Promise.all(traffic);

    const prisma = await open(await restoreInto(dialect, file));
    const { _sum } = await prisma.attempt.aggregate({ _sum: { costNanos: true } });
    const totals = await prisma.spend.findMany({ where: { period: "total" } });
    expect(totals.map(({ spentNanos }) => spentNanos)).toEqual([_sum.costNanos, _sum.costNanos]);
  });

  test("restores over a store that was only started, but not while it runs or once a setting is changed", async () => {
    const source = await testHub(dialect);
    await source.close();
    const file = await backUp(source.core.config.database);
    const { migrations } = await inspectBackup(file);
    const restoreOver = ({ core }, from = file) => restoreBackup(core.config.database, from, migrations);
    const [started, changed] = await Promise.all([testServer(dialect), testServer(dialect)]);
    await expect(restoreOver(started)).rejects.toThrow("running on");
    await changed.api.projects.setFleetCeiling.mutate({ ceiling: "free" });
    await Promise.all([started.close(), changed.close()]);
    await expect(restoreOver(changed)).rejects.toThrow("not empty");

    const { database } = started.core.config;
    await (await open(database)).replica.updateMany({ data: { seenAt: new Date(Date.now() - 15_001) } });
    const before = await contents(database);
    await expect(restoreOver(started, saved(readFileSync(file).subarray(0, -3)))).rejects.toThrow(
      "cut short",
    );
    expect(await contents(database)).toEqual(before);
    await restoreOver(started);
    expect(await contents(database)).toEqual(await contents(source.core.config.database));
  });

  test("that is damaged, foreign or newer, or meets a store in use, writes nothing", async () => {
    const fleet = await testHub(dialect);
    await fleet.close();
    const used = fleet.core.config.database;
    const file = await backUp(used);
    const { migrations } = await inspectBackup(file);
    const bytes = readFileSync(file);
    const text = String(gunzipSync(bytes));
    const empty = await emptyDatabase(dialect);
    for (const [content, why] of [
      [bytes.subarray(0, -3), "cut short"],
      [bytes.subarray(0, bytes.length / 2), "cut short"],
      [bytes.with(-6, bytes.at(-6) ^ 1), "damaged"],
      [gzipSync(text.replace(/^\[.*\n/m, "")), "damaged"],
      [gzipSync(text.replace(/.*\n$/, "")), "cut short"],
      [gzipSync(text.replace('"timeZone"', '"zone"')), "does not match"],
      [gzipSync(""), "not a Lanekeeper backup"],
      ["SQLite format 3\0", "not a Lanekeeper backup"],
    ])
      await expect(restoreBackup(empty, saved(content), migrations)).rejects.toThrow(why);
    await expect(restoreBackup(empty, file, [...migrations, "9999-later"])).rejects.toThrow(
      "newer Lanekeeper",
    );
    await expect(restoreBackup(used, file, migrations)).rejects.toThrow("not empty");

    await restoreBackup(empty, file, migrations);
    expect(await contents(empty)).toEqual(await contents(used));
  });
});
