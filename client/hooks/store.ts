// Hooks are short processes that run side by side, so what they remember is in small private files.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pause } from "@/client/patience";
import { isRunning } from "./processes";

const LOCK_POLL_MS = 10;
/** Longer than all the requests that end a turn can take. */
const ABANDONED_MS = 60_000;

/** Undefined for a file that is missing or damaged. */
export function readJson<Value>(file: string): Value | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

function makeFolderFor(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
}

/** A reader sees the old content or the new, never a part. */
export function writeJson(file: string, value: unknown): void {
  const draft = `${file}.${process.pid}`;
  makeFolderFor(file);
  writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
  renameSync(draft, file);
}

function tryLock(lock: string): boolean {
  try {
    writeFileSync(lock, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  const owner = readJson<number>(lock);
  const ageMs = Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  // The second read: an owner may have let go and ended since the first, and another may have locked.
  const isOrphan = owner !== undefined && !isRunning(owner) && readJson(lock) === owner;
  if (isOrphan || ageMs > ABANDONED_MS) rmSync(lock, { force: true });
  return false;
}

/** Runs `use` while no other process does so for the same file. */
export async function withLock<Result>(file: string, use: () => Promise<Result>): Promise<Result> {
  const lock = `${file}.lock`;
  makeFolderFor(file);
  while (!tryLock(lock)) await pause(LOCK_POLL_MS);
  try {
    return await use();
  } finally {
    rmSync(lock, { force: true });
  }
}
