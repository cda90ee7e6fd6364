import type { Span } from "@/common/ranges";

const LOCALE = "en-US";
const whole = new Intl.NumberFormat(LOCALE);
const compact = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumFractionDigits: 1 });
const cents = new Intl.NumberFormat(LOCALE, { style: "currency", currency: "USD" });
const fractions = new Intl.NumberFormat(LOCALE, {
  style: "currency",
  currency: "USD",
  maximumFractionDigits: 4,
});
const fourPlaces = new Intl.NumberFormat(LOCALE, {
  style: "currency",
  currency: "USD",
  minimumFractionDigits: 4,
});
const exactTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });
const shortTime = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const relative = new Intl.RelativeTimeFormat(LOCALE, { style: "narrow" });

/** 12,345 */
export function formatCount(count: number): string {
  return whole.format(count);
}

/** 12.3K */
export function formatCompact(count: number): string {
  return compact.format(count);
}

/** "1 call", "2,000 calls" */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** For a price, a limit or one attempt, from a decimal string of dollars. Small amounts keep more digits, and one above zero never reads as zero. */
export function formatUsd(usd: string): string {
  const amount = Number(usd);
  if (amount > 0 && amount < 0.0001) return "<$0.0001";
  return (amount < 1 ? fractions : cents).format(amount);
}

/** For any total: always cents. */
export function formatSum(usd: string): string {
  const amount = Number(usd);
  return amount > 0 && amount < 0.01 ? "<$0.01" : cents.format(amount);
}

/** For a column of single calls: always four places. */
export function formatCallCost(usd: string): string {
  const amount = Number(usd);
  return amount > 0 && amount < 0.0001 ? "<$0.0001" : fourPlaces.format(amount);
}

/** A context window by the name that its makers give it: 131,072 and 128,000 are both "128K". */
export function formatWindow(tokens: number): string {
  const thousands = tokens % 1000 !== 0 && tokens % 1024 === 0 ? tokens / 1024 : tokens / 1000;
  if (thousands < 1) return formatCount(tokens);
  return thousands < 1000 ? `${Math.round(thousands)}K` : `${Math.floor(thousands / 100) / 10}M`;
}

/** "840 ms", "2.4 s", "3 min", "1.5 h" */
export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${compact.format(ms / 1000)} s`;
  return ms < 3_600_000 ? `${Math.round(ms / 60_000)} min` : `${compact.format(ms / 3_600_000)} h`;
}

/** The date and time in the viewer's zone. */
export function formatTime(iso: string): string {
  return exactTime.format(new Date(iso));
}

/** "Mar 9, 6:00 PM – Mar 10, 9:00 AM", in the viewer's zone. */
export function formatSpan({ fromMs, untilMs }: Span): string {
  return shortTime.formatRange(fromMs, untilMs);
}

/** "Mar 1 – 31, 2027", from two `YYYY-MM-DD` dates. */
export function formatDays(firstDay: string, lastDay: string): string {
  return date.formatRange(Date.parse(firstDay), Date.parse(lastDay));
}

const UNITS_S = [
  ["year", 31_536_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** "just now", "5m ago", "in 2h" */
export function formatRelative(iso: string, nowMs: number): string {
  const aheadS = (Date.parse(iso) - nowMs) / 1000;
  const unit = UNITS_S.find(([, lengthS]) => Math.abs(aheadS) >= lengthS);
  if (!unit || Math.abs(aheadS) < 5) return "just now";
  return relative.format(Math.round(aheadS / unit[1]), unit[0]);
}
