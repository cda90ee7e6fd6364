import { readdirSync, readFileSync } from "node:fs";
import { Problem } from "@/common/errors";
import { packagePath } from "@/common/package-root";
import type { Dialect } from "./types";

export const CREATE_MIGRATION_TABLE = 'CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT PRIMARY KEY)';
export const SELECT_MIGRATIONS = 'SELECT "name" FROM "Migration"';

/** The script that brings a database up to date, to be run in one transaction. Empty when nothing is due. */
export function dueMigrations(dialect: Dialect, applied: string[]): string {
  const folder = packagePath("prisma", "migrations");
  const known = readdirSync(folder).sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown)
    throw new Problem(
      "conflict",
      `The database was written by a newer Lanekeeper (it has the migration ${unknown}). Upgrade, then start again.`,
    );
  return known
    .filter((name) => !applied.includes(name))
    .map(
      (name) =>
        `${readFileSync(`${folder}/${name}/${dialect}.sql`, "utf8")}INSERT INTO "Migration" VALUES ('${name}');`,
    )
    .join("\n");
}
