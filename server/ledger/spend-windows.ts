import { SPEND_RANGES } from "@/common/spend";
import type { BulkTable } from "@/server/db/bulk";
import type { Row } from "@/server/db/types";
import { dayNumber } from "./periods";

type Group = Pick<Row.SpendWindow, "facet" | "project" | "name">;
type Sums = Pick<Row.SpendRollup, "attempts" | "unpriced" | "costNanos">;
type Days = (typeof SPEND_RANGES)[number];

export const SPEND_WINDOWS: BulkTable<Row.SpendWindow> = {
  name: "SpendWindow",
  columns: {
    project: ["text", "key"],
    name: ["text", "key"],
    facet: ["text", "key"],
    trueFrom: ["int", "latest"],
    staleFrom: ["int", "earliest"],
    attempts7: ["int", "add"],
    unpriced7: ["int", "add"],
    costNanos7: ["bigint", "add"],
    attempts30: ["int", "add"],
    unpriced30: ["int", "add"],
    costNanos30: ["bigint", "add"],
    attempts90: ["int", "add"],
    unpriced90: ["int", "add"],
    costNanos90: ["bigint", "add"],
    attempts365: ["int", "add"],
    unpriced365: ["int", "add"],
    costNanos365: ["bigint", "add"],
  },
};

export const keyOfGroup = ({ facet, project, name }: Group) => `${facet}\n${project}\n${name}`;

/** Prisma types a group's sums as if the group could be empty. */
export function orZero({ attempts, unpriced, costNanos }: { [Name in keyof Sums]: Sums[Name] | null }): Sums {
  return { attempts: attempts ?? 0, unpriced: unpriced ?? 0, costNanos: costNanos ?? 0n };
}

export function emptyWindow({ facet, project, name }: Group, trueFrom: number): Row.SpendWindow {
  return {
    project,
    name,
    facet,
    trueFrom,
    staleFrom: Number.POSITIVE_INFINITY,
    attempts7: 0,
    unpriced7: 0,
    costNanos7: 0n,
    attempts30: 0,
    unpriced30: 0,
    costNanos30: 0n,
    attempts90: 0,
    unpriced90: 0,
    costNanos90: 0n,
    attempts365: 0,
    unpriced365: 0,
    costNanos365: 0n,
  };
}

/** Counts spend in one range, which holds all of it until `firstDay` drops out. */
export function addToWindow(window: Row.SpendWindow, days: Days, firstDay: number, sums: Sums): void {
  window[`attempts${days}`] += sums.attempts;
  window[`unpriced${days}`] += sums.unpriced;
  window[`costNanos${days}`] += sums.costNanos;
  window.staleFrom = Math.min(window.staleFrom, firstDay + days);
}

/** New spend counts in every range. If it is booked so late that one has left its day behind, the row is stale at once. */
export function toWindows(rollups: Row.SpendRollup[]): Row.SpendWindow[] {
  const windows = new Map<string, Row.SpendWindow>();
  for (const rollup of rollups) {
    const [key, day] = [keyOfGroup(rollup), dayNumber(rollup.day)];
    const window = windows.get(key) ?? emptyWindow(rollup, day);
    windows.set(key, window);
    window.trueFrom = Math.max(window.trueFrom, day);
    for (const days of SPEND_RANGES) addToWindow(window, days, day, rollup);
  }
  return [...windows.values()];
}
