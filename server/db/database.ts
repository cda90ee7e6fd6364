import type { Clock } from "@/common/clock";
import { type BulkTable, bulkUpdate, bulkUpsert, withGiven } from "./bulk";
import { SQL_DIALECTS, type SqlDialect } from "./sql";
import type { Connection, Dialect, DirectWork, Opener, Statement, Tx } from "./types";

export type DatabaseLocation = { dialect: "sqlite"; file: string } | { dialect: "postgresql"; url: string };

const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 60_000 };

export class Database {
  private constructor(
    private readonly dialect: Dialect,
    private readonly connection: Connection,
  ) {}

  /** Connects and, for a server, applies the migrations that are due. */
  static async open(location: DatabaseLocation, opener: Opener): Promise<Database> {
    const connection =
      location.dialect === "sqlite"
        ? await (await import("./sqlite")).connectSqlite(location.file, opener)
        : await (await import("./postgresql")).connectPostgresql(location.url, opener);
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

  /** Writes any number of rows in one statement. No two of them may share a key. */
  async upsertMany<Row>(tx: Tx, table: BulkTable<Row>, rows: readonly Row[]): Promise<void> {
    for (const { sql, json } of this.upserting(table, rows)) await tx.$executeRawUnsafe(sql, json);
  }

  /** The same as a statement for `direct`, or none when there are no rows. */
  upserting<Row>(table: BulkTable<Row>, rows: readonly Row[]): Statement[] {
    return rows.length > 0 ? [bulkUpsert(this.dialect, table, rows)] : [];
  }

  /** Likewise, for SQL that reads the rows as the table `given`. */
  withGiven<Row>(table: BulkTable<Row>, rows: readonly Row[], sql: string): Statement[] {
    return rows.length > 0 ? [withGiven(this.dialect, table, rows, sql)] : [];
  }

  /**
   * A transaction of bulk statements that goes around Prisma, for commits that calls wait on.
   * False, with nothing written, when a statement met a row that its table's `finalOnce` protects.
   */
  direct(work: DirectWork): Promise<boolean> {
    return this.connection.direct(work);
  }

  /** Changes any number of stored rows in one statement. */
  async updateMany<Row>(tx: Tx, table: BulkTable<Row>, rows: readonly Row[]): Promise<void> {
    if (rows.length === 0) return;
    const { sql, json } = bulkUpdate(this.dialect, table, rows);
    await tx.$executeRawUnsafe(sql, json);
  }

  close(): Promise<void> {
    return this.connection.close();
  }
}
