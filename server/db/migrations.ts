import { readdirSync, readFileSync } from "node:fs";
import { Problem } from "@/common/errors";
import { packagePath } from "@/common/package-root";
import type { Dialect, Opener } from "./types";

export const CREATE_MIGRATION_TABLE = 'CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT PRIMARY KEY)';
export const SELECT_MIGRATIONS = 'SELECT "name" FROM "Migration" ORDER BY "name"';

/** Returns the names of all migrations, in order, unless `what` has one that this version lacks. */
export function refuseNewer(what: "database" | "backup", applied: string[]): string[] {
  const known = readdirSync(packagePath("prisma", "migrations")).sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown)
    throw new Problem(
      "conflict",
      `The ${what} was written by a newer Lanekeeper (it has the migration ${unknown}). Nothing was changed. Upgrade, then try again.`,
    );
  return known;
}

/** A visitor is refused when any are due: an older server may be running on the tables. */
export function dueMigrations(applied: string[], opener: Opener): string[] {
  const due = refuseNewer("database", applied).filter((name) => !applied.includes(name));
  if (due.length > 0 && opener === "visitor")
    throw new Problem(
      "conflict",
      "This version of Lanekeeper has not yet run on the database. Start its server first.",
    );
  return due;
}

/** To be run in one transaction. */
export function migrationScript(dialect: Dialect, names: string[]): string {
  const read = (name: string) =>
    readFileSync(packagePath("prisma", "migrations", name, `${dialect}.sql`), "utf8");
  return names.map((name) => `${read(name)}\nINSERT INTO "Migration" VALUES ('${name}');`).join("\n");
}
