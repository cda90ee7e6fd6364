"use client";

import { useState } from "react";
import type { Span } from "@/common/ranges";
import { Field } from "./field";
import { Input } from "./input";
import { RangeForm } from "./range-control";

const LIMITS = { type: "datetime-local", required: true, min: "2001-01-01T00:00", max: "2998-12-31T00:00" };

/** An hour of the viewer's day, some days from today. */
function hourMs(days: number, hour: number): number {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, hour).getTime();
}

const SHORTCUTS = {
  "Last night": () => ({ fromMs: hourMs(-1, 18), untilMs: hourMs(0, 9) }),
  Yesterday: () => ({ fromMs: hourMs(-1, 0), untilMs: hourMs(0, 0) }),
  Today: () => ({ fromMs: hourMs(0, 0), untilMs: hourMs(1, 0) }),
};

/** As a `datetime-local` input spells it. */
function localMinute(timeMs: number): string {
  return new Date(timeMs - new Date(timeMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Chooses a start and an end by the viewer's own clock. */
export function SpanForm({
  span = SHORTCUTS.Today(),
  onChange,
}: {
  span?: Span;
  onChange: (span: Span) => void;
}) {
  const [from, setFrom] = useState(localMinute(span.fromMs));
  const [until, setUntil] = useState(localMinute(span.untilMs));
  const typed = { fromMs: Date.parse(from), untilMs: Date.parse(until) };
  const isBackwards = typed.fromMs >= typed.untilMs;
  return (
    <RangeForm
      shortcuts={SHORTCUTS}
      typed={isBackwards ? undefined : typed}
      zone={new Intl.DateTimeFormat().resolvedOptions().timeZone}
      onChange={onChange}
    >
      <Field label="From">
        <Input {...LIMITS} value={from} onChange={(event) => setFrom(event.target.value)} />
      </Field>
      <Field label="Until" error={isBackwards ? "The end must come after the start." : undefined}>
        <Input {...LIMITS} value={until} onChange={(event) => setUntil(event.target.value)} />
      </Field>
    </RangeForm>
  );
}
