"use client";

import { CalendarRange } from "lucide-react";
import { createParser, useQueryState } from "nuqs";
import { Popover } from "radix-ui";
import { useState } from "react";
import {
  isPreset,
  isRange,
  PRESET_RANGES,
  type PresetRange,
  type Range,
  spanOf,
  toRange,
} from "@/common/ranges";
import { Button } from "./button";
import { formatSpan } from "./format";
import { Segmented } from "./segmented";
import { SpanForm } from "./span-form";

const rangeParser = createParser<Range>({
  parse: (text) => (isRange(text) ? text : null),
  serialize: String,
}).withDefault("24h");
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

/** The page's time range, from the query string, as the ledger's queries take it. */
export function usePeriod() {
  const [range] = useQueryState("range", rangeParser);
  return { range, utcOffsetH: Math.round(-new Date().getTimezoneOffset() / 60) };
}

/** Sets what `usePeriod` reads. */
export function RangePicker() {
  const [range, setRange] = useQueryState("range", rangeParser);
  const [isOpen, setOpen] = useState(false);
  const span = spanOf(range);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Segmented<Range> aria-label="Time range" value={range} onChange={setRange} options={OPTIONS} />
      <Popover.Root open={isOpen} onOpenChange={setOpen}>
        <Popover.Trigger asChild>
          <Button icon={CalendarRange} aria-label={span ? undefined : "Custom range"}>
            {span && formatSpan(span)}
          </Button>
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            aria-label="Custom range"
            align="end"
            sideOffset={4}
            collisionPadding={8}
            className="floating w-72 p-3"
          >
            <SpanForm
              span={span}
              onChange={(next) => {
                setRange(toRange(next));
                setOpen(false);
              }}
            />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
}
