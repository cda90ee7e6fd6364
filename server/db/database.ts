import type { Clock } from "@/common/clock";
import { type BulkTable, bulkUpdate, bulkUpsert } from "./bulk";
import { SQL_DIALECTS, type SqlDialect } from "./sql";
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

  get sql(): SqlDialect {
    return SQL_DIALECTS[this.dialect];
  }

  /** `sql.now`, as a value. */
  async now(tx: Tx, clock: Clock): Promise<Date> {
    const [row] = this.isShared
      ? await tx.$queryRaw<{ now: Date }[]>`SELECT ${this.sql.now(clock)} AS now`
      : [];
    return row?.now ?? new Date(clock.now());
  }

  transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    return this.prisma.$transaction(work, TRANSACTION_LIMITS);
  }

  /** Writes any number of rows in one statement, and counts them. No two of them may share a key. */
  async upsertMany<Row>(tx: Tx, table: BulkTable<Row>, rows: readonly Row[]): Promise<number> {
    return rows.length > 0 ? tx.$executeRawUnsafe(...bulkUpsert(this.dialect, table, rows)) : 0;
  }

  /** The same, returning the rows as they are now stored. Only for text and bigint columns. */
  async upsertReturning<Row>(tx: Tx, table: BulkTable<Row>, rows: readonly Row[]): Promise<Row[]> {
    if (rows.length === 0) return [];
    const [sql, json] = bulkUpsert(this.dialect, table, rows);
    return tx.$queryRawUnsafe<Row[]>(`${sql} RETURNING *`, json);
  }

  /** Changes any number of stored rows in one statement. */
  async updateMany<Row>(tx: Tx, table: BulkTable<Row>, rows: readonly Row[]): Promise<void> {
    if (rows.length > 0) await tx.$executeRawUnsafe(...bulkUpdate(this.dialect, table, rows));
  }

  close(): Promise<void> {
    return this.connection.close();
  }
}
