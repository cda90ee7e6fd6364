import { Problem } from "@/common/errors";
import { refuseNewer } from "@/server/db/migrations";
import { REPLICA_DEAD_AFTER_MS } from "@/server/db/replicas";
import { readMigrations, readTables } from "./catalogue";
import type { Session } from "./session";

/** A server writes these unasked. What a person changes in them leaves a row in the audit log too. */
const WRITTEN_BY_A_START = ["Fleet", "Link", "Replica", "Counter", "Event"];

/** A running replica would go on with the policy that it has in memory. On SQLite the folder's lock keeps it out. */
async function refuseRunning(session: Session): Promise<void> {
  const aliveSince = new Date(Date.now() - REPLICA_DEAD_AFTER_MS).toISOString();
  if ((await session.read(`SELECT id FROM "Replica" WHERE "seenAt" >= '${aliveSince}'`)).length === 0) return;
  throw new Problem(
    "conflict",
    `A Lanekeeper is running on this database, or has only just stopped. Nothing was written. Stop every replica, wait ${REPLICA_DEAD_AFTER_MS / 1000} seconds, and try again.`,
  );
}

/** Drops the tables of a store on which a server was started and nothing more, and refuses one that holds anything. */
export async function clearUnused(session: Session): Promise<void> {
  const migrations = await readMigrations(session);
  if (migrations.length === 0) return;
  refuseNewer("database", migrations);
  const tables = (await readTables(session, migrations)).map(({ name }) => name);
  for (const table of tables.filter((name) => !WRITTEN_BY_A_START.includes(name)))
    if ((await session.read(`SELECT 'a row' FROM "${table}" LIMIT 1`)).length > 0)
      throw new Problem(
        "conflict",
        `The store is not empty: its table ${table} has rows. Nothing was written. Restore into a new data folder or a new database.`,
      );
  if (session.dialect === "postgresql") await refuseRunning(session);
  await session.run([...tables.toReversed(), "Migration"].map((table) => `DROP TABLE "${table}";`).join(""));
}
