import { randomBytes } from "node:crypto";

const PROCESS_TAG = randomBytes(4).toString("hex");
const COUNT_RANGE = 36 ** 6;

let lastMs = 0;
let prefix = "";
let count = 0;

/** The lowest id of a millisecond, for turning a time range into a range of ids. */
export function firstIdAt(timeMs: number): string {
  return Math.max(0, Math.floor(timeMs)).toString(36).padStart(9, "0");
}

export function timeOfId(id: string): Date {
  return new Date(Number.parseInt(id.slice(0, 9), 36));
}

/** A unique id that sorts by time, so that inserts append to their index and an id serves as a cursor. Not a secret. */
export function newId(nowMs: number): string {
  if (nowMs !== lastMs) {
    lastMs = nowMs;
    prefix = firstIdAt(nowMs);
  }
  // The count never restarts, so ids stay unique when the clock steps back.
  count = (count + 1) % COUNT_RANGE;
  return prefix + count.toString(36).padStart(6, "0") + PROCESS_TAG;
}
