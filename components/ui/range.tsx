"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import { RANGES, type Range } from "@/common/ranges";
import { Segmented } from "./segmented";

const rangeParser = parseAsStringLiteral(RANGES).withDefault("24h");
const OPTIONS = RANGES.map((value) => ({ value, label: value === "all" ? "All" : value }));

export const RANGE_WORDS: Record<Range, string> = {
  "1h": "in the last hour",
  "24h": "in the last 24 hours",
  "7d": "in the last 7 days",
  "30d": "in the last 30 days",
  all: "so far",
};

/** The page's time range, from the query string, as the ledger's queries take it. */
export function usePeriod() {
  const [range] = useQueryState("range", rangeParser);
  return { range, utcOffsetH: Math.round(-new Date().getTimezoneOffset() / 60) };
}

/** Sets what `usePeriod` reads. */
export function RangePicker() {
  const [range, setRange] = useQueryState("range", rangeParser);
  return <Segmented aria-label="Time range" value={range} onChange={setRange} options={OPTIONS} />;
}
