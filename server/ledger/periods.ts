import type { BudgetPeriod } from "@/common/budgets";
import { addDays } from "@/common/ranges";

/** Every time zone's midnight falls on a quarter of an hour. */
const QUARTER_MS = 15 * 60_000;
export const DAY_MS = 86_400_000;

let last = { quarter: 0, timeZone: "", day: "", format: undefined as Intl.DateTimeFormat | undefined };

/** `YYYY-MM-DD`. Formatting is slow and every paid attempt asks, so the last answer is kept. */
export function dayAt(timeMs: number, timeZone: string): string {
  const quarter = Math.floor(timeMs / QUARTER_MS);
  if (last.quarter !== quarter || last.timeZone !== timeZone) {
    const format =
      (last.timeZone === timeZone && last.format) ||
      new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
    const parts = format.formatToParts(timeMs);
    const day = ["year", "month", "day"]
      .map((type) => parts.find((part) => part.type === type)?.value)
      .join("-");
    last = { quarter, timeZone, day, format };
  }
  return last.day;
}

/** The name of the period that a day falls in. */
export function periodOf(day: string, per: BudgetPeriod): string {
  if (per === "total") return "total";
  return per === "day" ? day : day.slice(0, 7);
}

/** The `count` days that end with `lastDay`, oldest first. */
export function daysUpTo(lastDay: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => addDays(lastDay, index + 1 - count));
}

/** By the clock on the wall, so an hour off on the day that the clocks change. */
export function sinceMidnightMs(timeMs: number, timeZone: string): number {
  return Date.parse(`1970-01-01T${new Date(timeMs).toLocaleTimeString("en-GB", { timeZone })}Z`);
}

/** When a day begins. Clocks may change at midnight itself, so it looks for the first quarter that has the date. */
export function startOfDayMs(day: string, timeZone: string): number {
  let [beforeMs, withinMs] = [Date.parse(day) - 64 * QUARTER_MS, Date.parse(day) + 64 * QUARTER_MS];
  while (withinMs - beforeMs > QUARTER_MS) {
    const middleMs = (beforeMs + withinMs) / 2;
    if (dayAt(middleMs, timeZone) < day) beforeMs = middleMs;
    else withinMs = middleMs;
  }
  return withinMs;
}
