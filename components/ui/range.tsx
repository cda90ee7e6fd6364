"use client";

import { createParser, useQueryState } from "nuqs";
import {
  isPreset,
  isRange,
  PRESET_RANGES,
  type PresetRange,
  type Range,
  spanOf,
  toRange,
} from "@/common/ranges";
import { formatSpan } from "./format";
import { RangeControl } from "./range-control";
import { SpanForm } from "./span-form";

const rangeParser = createParser<Range>({
  parse: (text) => (isRange(text) ? text : null),
  serialize: String,
});
const OPTIONS = PRESET_RANGES.map((value) => ({ value, label: value === "all" ? "All" : value }));

const PRESET_WORDS: Record<PresetRange, string> = {
  "1h": "in the last hour",
  "24h": "in the last 24 hours",
  "7d": "in the last 7 days",
  "30d": "in the last 30 days",
  all: "so far",
};

/** Ends a sentence. */
export function rangeWords(range: Range): string {
  return isPreset(range) ? PRESET_WORDS[range] : "in this period";
}

function useRange(usual: PresetRange = "24h") {
  return useQueryState("range", rangeParser.withDefault(usual));
}

/** The page's time range, from the query string, as the ledger's queries take it. */
export function usePeriod(usual?: PresetRange) {
  const [range] = useRange(usual);
  return { range, utcOffsetH: Math.round(-new Date().getTimezoneOffset() / 60) };
}

/** Sets what `usePeriod` reads; give both the same `usual`. */
export function RangePicker({ usual }: { usual?: PresetRange }) {
  const [range, setRange] = useRange(usual);
  const span = spanOf(range);
  return (
    <RangeControl<Range>
      value={range}
      onChange={setRange}
      options={OPTIONS}
      custom={span && formatSpan(span)}
    >
      {(close) => (
        <SpanForm
          span={span}
          onChange={(next) => {
            setRange(toRange(next));
            close();
          }}
        />
      )}
    </RangeControl>
  );
}
