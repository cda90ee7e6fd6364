import type { EntryChange } from "@/common/registry/changes";
import type { Section } from "@/common/registry/patch";
import { FLEET } from "@/server/access/core";
import type { BulkTable } from "@/server/db/bulk";
import type { Database } from "@/server/db/database";
import type { Row, Tx } from "@/server/db/types";
import { fromRows, type Registry, toRows } from "./rows";

const TEXT = ["text", "replace"] as const;
const INT = ["int", "replace"] as const;
const NANOS = ["bigint", "replace"] as const;
const SECONDS = ["float", "replace"] as const;

const HINT = {
  preferredExecutor: TEXT,
  executionClass: TEXT,
  risk: TEXT,
  costHint: TEXT,
  concurrencySafe: ["boolean", "replace"],
} as const;

const TOOLS: BulkTable<Row.ToolHint> = { name: "ToolHint", columns: { id: ["text", "key"], ...HINT } };

const MODELS: BulkTable<Row.Model> = {
  name: "Model",
  columns: {
    id: ["text", "key"],
    provider: TEXT,
    lane: TEXT,
    evidence: TEXT,
    verifiedOn: TEXT,
    suspension: TEXT,
    status: TEXT,
    vanishedOn: TEXT,
    remoteHost: TEXT,
    capability: TEXT,
    ...HINT,
    priceInNanos: NANOS,
    priceOutNanos: NANOS,
    priceCacheReadNanos: NANOS,
    priceCacheWriteNanos: NANOS,
    priceLongInNanos: NANOS,
    priceLongOutNanos: NANOS,
    longContextTokens: INT,
    contextWindow: INT,
    maxOutputTokens: INT,
    maxConcurrent: INT,
    rpm: INT,
    firstTokenTimeoutS: SECONDS,
    idleTimeoutS: SECONDS,
    timeoutS: SECONDS,
  },
};

export async function readRegistry(tx: Tx): Promise<Registry> {
  const [providers, models, chains, fleet, executors, tools] = await Promise.all([
    tx.provider.findMany(),
    tx.model.findMany(),
    tx.chain.findMany(),
    tx.fleet.findUniqueOrThrow({ where: FLEET }),
    tx.executor.findMany(),
    tx.toolHint.findMany(),
  ]);
  return fromRows({ providers, models, chains, fleet, executors, tools });
}

export async function writeChanges(db: Database, tx: Tx, after: Registry, changes: EntryChange[]) {
  const changed = (section: Section) =>
    new Set(changes.filter((change) => change.section === section).map(({ id }) => id));
  const [providers, models, chains] = [changed("providers"), changed("models"), changed("chains")];
  const rows = toRows(after);
  for (const row of rows.providers.filter(({ name }) => providers.has(name)))
    await tx.provider.upsert({ where: { name: row.name }, create: row, update: row });
  await db.upsertMany(
    tx,
    MODELS,
    rows.models.filter(({ id }) => models.has(id)),
  );
  for (const row of rows.chains.filter(({ name }) => chains.has(name)))
    await tx.chain.upsert({ where: { name: row.name }, create: row, update: row });
  for (const name of chains) if (!after.chains.has(name)) await tx.chain.delete({ where: { name } });
  if (changed("fleet").size > 0) await tx.fleet.update({ where: FLEET, data: rows.fleet });

  const [executors, tools] = [changed("executors"), changed("tools")];
  await tx.executor.deleteMany({ where: { name: { in: [...executors] } } });
  await tx.executor.createMany({ data: rows.executors.filter(({ name }) => executors.has(name)) });
  await tx.toolHint.deleteMany({ where: { id: { in: [...tools].filter((id) => !after.tools.has(id)) } } });
  await db.upsertMany(
    tx,
    TOOLS,
    rows.tools.filter(({ id }) => tools.has(id)),
  );
}
