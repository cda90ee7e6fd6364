import type { SqlDriverAdapter, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import { Mutex } from "async-mutex";
import type { SqliteThread } from "./sqlite-thread";
import type { Connection } from "./types";

export const ADAPTER_INFO = { provider: "sqlite", adapterName: "lanekeeper-sqlite" } as const;
/** SQLite's limit, and Prisma's on PostgreSQL. Left to itself Prisma assumes 999, and fails some longer lists. */
const MAX_BIND_VALUES = 32_766;

/**
 * Prisma's own adapter runs a plain query inside whichever transaction is open, so another caller's rollback can
 * undo an acknowledged write. Here writes and transactions take turns on the writer, and plain reads go to a
 * connection of their own, where they see only what is committed and never wait for a write.
 */
export function isolatingAdapter(
  writer: SqliteThread,
  reader: SqliteThread,
): SqlDriverAdapter & Pick<Connection, "direct"> {
  const turn = new Mutex();
  // SQLite has already rolled back after some errors, such as a full disk, and then refuses to do it again.
  const rollback = () => writer.executeScript("ROLLBACK").catch(() => {});
  const undo = (error: unknown) => rollback().then(() => Promise.reject(error));

  async function startTransaction(): Promise<Transaction> {
    const release = await turn.acquire();
    await writer.executeScript("BEGIN IMMEDIATE").catch((error) => {
      release();
      throw error;
    });
    return {
      ...ADAPTER_INFO,
      options: { usePhantomQuery: true },
      queryRaw: writer.queryRaw,
      executeRaw: writer.executeRaw,
      commit: () => writer.executeScript("COMMIT").catch(undo).finally(release),
      rollback: () => rollback().finally(release),
    };
  }

  return {
    ...ADAPTER_INFO,
    getConnectionInfo: () => ({ maxBindValues: MAX_BIND_VALUES, supportsRelationJoins: false }),
    startTransaction,
    direct: (work) => turn.runExclusive(() => work(writer.queryDirect).then(writer.commitDirect).catch(undo)),
    queryRaw: (query: SqlQuery) =>
      /^\s*SELECT\b/i.test(query.sql)
        ? reader.queryRaw(query)
        : turn.runExclusive(() => writer.queryRaw(query)),
    executeRaw: (query) => turn.runExclusive(() => writer.executeRaw(query)),
    executeScript: (script) => turn.runExclusive(() => writer.executeScript(script)),
    dispose: async () => {
      await reader.close();
      await turn.runExclusive(() => writer.close());
    },
  };
}
