// Generates one Prisma client for each dialect into server/db/generated.
import { mkdirSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { DIALECTS, readModels, schemaFor } from "./schema.mjs";

// Prisma would download a schema engine that `generate` never runs; naming any file stops it.
const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
const folder = "server/db/generated";

mkdirSync(folder, { recursive: true });
await Promise.all(
  DIALECTS.map((dialect) => {
    const file = `${folder}/${dialect}.prisma`;
    writeFileSync(file, schemaFor(dialect, readModels()));
    return execa({ env, preferLocal: true })`prisma generate --no-hints --schema ${file}`;
  }),
);
