import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "@/common/package-root";
import { emptyDatabase, onBothDatabases, scratchFolder } from "@/tests/support/storage";
import { readModels } from "../../scripts/schema.mjs";
import { migrationSql } from "../../scripts/schema-diff.mjs";
import { inspectBackup } from "./backup/inspect-backup";
import { restoreBackup } from "./backup/restore-backup";
import { openSession } from "./backup/session";
import { takeBackup } from "./backup/take-backup";
import { Database } from "./database";
import { CREATE_MIGRATION_TABLE } from "./migrations";

const installed = vi.hoisted(() => ({ migrations: undefined }));
vi.mock("@/common/package-root", async (original) => {
  const real = (await original()).packagePath;
  return {
    packagePath: (...parts) =>
      parts[0] === "prisma" && installed.migrations
        ? join(installed.migrations, ...parts.slice(2))
        : real(...parts),
  };
});

/** Installs a later version, with one more migration. Returns how to go back. */
function upgrade(sql = 'ALTER TABLE "Project" ADD COLUMN "note" TEXT;') {
  const folder = scratchFolder();
  cpSync(packagePath("prisma", "migrations"), folder, { recursive: true });
  mkdirSync(join(folder, "9999-later"));
  for (const dialect of ["sqlite", "postgresql"])
    writeFileSync(join(folder, "9999-later", `${dialect}.sql`), sql);
  installed.migrations = folder;
  const downgrade = () => {
    installed.migrations = undefined;
  };
  onTestFinished(downgrade);
  return downgrade;
}

const CATALOGUE = {
  sqlite: [
    `SELECT t.name || ' ' || json_array(c.name, c.type, c."notnull", c.dflt_value, c.pk)
      FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`,
    `SELECT t.name || ' ' || json_array(k."from", k."table", k."to", k.on_update, k.on_delete)
      FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`,
    "SELECT sql FROM sqlite_schema WHERE type <> 'table' AND sql IS NOT NULL",
  ],
  postgresql: [
    `SELECT concat_ws(' ', table_name, column_name, data_type, datetime_precision, is_nullable, column_default)
      FROM information_schema.columns WHERE table_schema = current_schema()`,
    "SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = current_schema()::regnamespace",
    "SELECT replace(indexdef, schemaname, '') FROM pg_indexes WHERE schemaname = current_schema()",
  ],
};

async function inSession(location, work) {
  const session = await openSession(location);
  return work(session).finally(session.close);
}

const catalogue = (location) =>
  inSession(location, async ({ read, dialect }) =>
    (await read(CATALOGUE[dialect].join(" UNION ALL "))).flat().sort(),
  );

async function serve(location, work = () => {}) {
  const db = await Database.open(location, "server");
  return Promise.resolve(work(db.prisma)).finally(() => db.close());
}

const addProject = (prisma) =>
  prisma.project.create({ data: { name: "docs", ceiling: "free", createdAt: new Date() } });

onBothDatabases("migrations", (dialect) => {
  test("give the same catalogue as the schema, and a drift would show", async () => {
    const [replayed, fromSchema] = [await emptyDatabase(dialect), await emptyDatabase(dialect)];
    await serve(replayed);
    const script = await migrationSql(dialect, undefined, readModels());
    await inSession(fromSchema, ({ run }) => run(`BEGIN; ${CREATE_MIGRATION_TABLE}; ${script} COMMIT`));
    const expected = await catalogue(fromSchema);
    expect(await catalogue(replayed)).toEqual(expected);

    upgrade('DROP INDEX "Call_maybe_paid_idx"; ALTER TABLE "Fleet" DROP COLUMN "timeZone";');
    await serve(replayed);
    const drifted = await catalogue(replayed);
    expect(expected.filter((line) => !drifted.includes(line))).toEqual(
      expect.arrayContaining([expect.stringContaining("attempts > 1"), expect.stringContaining("timeZone")]),
    );
  });

  test("are left to a server, and an older version then refuses the database untouched", async () => {
    const location = await emptyDatabase(dialect);
    await serve(location, addProject);
    const downgrade = upgrade();
    await expect(Database.open(location, "visitor")).rejects.toThrow("Start its server first");
    const file = join(scratchFolder(), "backup");
    writeFileSync(file, await buffer(takeBackup(location, new Date())));
    const restored = await emptyDatabase(dialect);
    await restoreBackup(restored, file, (await inspectBackup(file)).migrations);
    for (const each of [location, restored])
      expect(await serve(each, (prisma) => prisma.$queryRaw`SELECT name, note FROM "Project"`)).toEqual([
        { name: "docs", note: null },
      ]);

    downgrade();
    const state = () => (dialect === "sqlite" ? readFileSync(location.file, "base64") : catalogue(location));
    const before = await state();
    await expect(serve(location)).rejects.toThrow("newer Lanekeeper (it has the migration 9999-later)");
    expect(await state()).toEqual(before);
  });
});

test("SQLite is copied before a migration, and the older version runs on the copy", async () => {
  const location = await emptyDatabase("sqlite");
  await serve(location, addProject);
  expect(readdirSync(join(location.file, "..")).sort()).toEqual(["lanekeeper.db", "lanekeeper.db-lock"]);
  const downgrade = upgrade('DELETE FROM "Project";');
  expect(await serve(location, (prisma) => prisma.project.count())).toBe(0);

  downgrade();
  const copy = `${location.file}.before-9999-later`;
  expect(statSync(copy).mode & 0o777).toBe(0o600);
  rmSync(location.file);
  cpSync(copy, location.file);
  expect(await serve(location, (prisma) => prisma.project.count())).toBe(1);
});
