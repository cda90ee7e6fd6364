import { type BulkTable, bulkUpsert } from "./bulk";
import type { Connection, Dialect, Tx } from "./types";

export type DatabaseLocation = { dialect: "sqlite"; file: string } | { dialect: "postgresql"; url: string };

const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 60_000 };

export class Database {
  private constructor(
    private readonly dialect: Dialect,
    private readonly connection: Connection,
  ) {}

  /** Connects, and applies the migrations that are due. */
  static async open(location: DatabaseLocation): Promise<Database> {
    const connection =
      location.dialect === "sqlite"
        ? await (await import("./sqlite")).connectSqlite(location.file)
        : await (await import("./postgresql")).connectPostgresql(location.url);
    return new Database(location.dialect, connection);
  }

  /** Reads through it see only what is committed. Inside a transaction, write through `tx` alone. */
  get prisma() {
    return this.connection.prisma;
  }

  /** Whether other replicas may be writing to it. */
  get isShared(): boolean {
    return this.dialect === "postgresql";
  }

  transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    return this.prisma.$transaction(work, TRANSACTION_LIMITS);
  }

  /** Writes any number of rows in one statement. No two of them may share a key. */
  async upsertMany<Row>(tx: Tx, table: BulkTable<Row>, rows: readonly Row[]): Promise<void> {
    if (rows.length > 0) await tx.$executeRawUnsafe(...bulkUpsert(this.dialect, table, rows));
  }

  close(): Promise<void> {
    return this.connection.close();
  }
}
