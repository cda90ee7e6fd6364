/** How far back a page looks. */
export const PRESET_RANGES = ["1h", "24h", "7d", "30d", "all"] as const;
export type PresetRange = (typeof PRESET_RANGES)[number];

/** A preset, or a span: two ISO 8601 times with a slash between them. */
export type Range = PresetRange | `${string}/${string}`;

export type Span = { fromMs: number; untilMs: number };

const TIME_WITH_ZONE = /^2\d{3}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

export function isPreset(text: string): text is PresetRange {
  return PRESET_RANGES.some((preset) => preset === text);
}

/** Undefined for a preset, and for what is no range at all. */
export function spanOf(text: string): Span | undefined {
  const [fromMs, untilMs, more] = text
    .split("/")
    .map((time) => (TIME_WITH_ZONE.test(time) ? Date.parse(time) : Number.NaN));
  return fromMs && untilMs && fromMs < untilMs && more === undefined ? { fromMs, untilMs } : undefined;
}

export function isRange(text: unknown): text is Range {
  return typeof text === "string" && (isPreset(text) || spanOf(text) !== undefined);
}

export function toRange({ fromMs, untilMs }: Span): Range {
  const spell = (timeMs: number) => new Date(timeMs).toISOString().replace(":00.000Z", "Z");
  return `${spell(fromMs)}/${spell(untilMs)}`;
}

/** Of a `YYYY-MM-DD` date. */
export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);
}

export function daysBetween(fromDay: string, toDay: string): number {
  return (Date.parse(toDay) - Date.parse(fromDay)) / 86_400_000;
}
