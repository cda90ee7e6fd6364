// `npm run migration -- NAME` writes the SQL for both dialects from the last migration's models to today's.
// Giving the last migration's own name rewrites it, which is safe only until it is released.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { DIALECTS, readModels } from "./schema.mjs";
import { migrationSql } from "./schema-diff.mjs";

const name = process.argv[2];
if (!/^[a-z][a-z-]*$/.test(name ?? ""))
  throw new Error("Name the migration: npm run migration -- add-budgets");

const root = "prisma/migrations";
const earlier = readdirSync(root).sort();
if (earlier.at(-1)?.slice(5) === name) earlier.pop();

const from = earlier.length > 0 ? readFileSync(`${root}/${earlier.at(-1)}/models.prisma`, "utf8") : undefined;
const to = readModels();
const folder = `${root}/${String(earlier.length + 1).padStart(4, "0")}-${name}`;

mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/models.prisma`, to);
for (const dialect of DIALECTS)
  writeFileSync(`${folder}/${dialect}.sql`, await migrationSql(dialect, from, to));
console.log(`Wrote ${folder}`);
