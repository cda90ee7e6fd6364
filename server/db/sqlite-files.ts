import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Problem } from "@/common/errors";

const PRIVATE = 0o600;
/** Of two servers that start together, one waits for the other to back off. */
const LOCK_WAIT_MS = 250;

/** A file that exists is never opened here: closing it would drop this process's locks on it. */
export function createPrivately(file: string): void {
  if (!existsSync(file)) writeFileSync(file, "", { mode: PRIVATE, flag: "a" });
}

/**
 * Makes this process the database's only server, until it calls the result or dies: the lock is the operating
 * system's. It is on a file of its own, so that visitors can still open the database.
 */
export async function claimSqlite(file: string): Promise<() => void> {
  const { default: Sqlite } = await import("./sqlite-driver");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  createPrivately(`${file}-lock`);
  const lock = new Sqlite(`${file}-lock`, { timeout: LOCK_WAIT_MS });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    createPrivately(file);
    // SQLite gives the last two the mode of the first, but only when it creates them.
    for (const each of [file, `${file}-wal`, `${file}-shm`].filter(existsSync)) chmodSync(each, PRIVATE);
  } catch (error) {
    lock.close();
    if ((error as NodeJS.ErrnoException).code !== "SQLITE_BUSY") throw error;
    throw new Problem(
      "conflict",
      `Another Lanekeeper is already running on the data folder ${dirname(file)}. Stop it, or pass another --data. Replicas need PostgreSQL.`,
    );
  }
  return () => lock.close();
}
