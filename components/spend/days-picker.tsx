"use client";

import { useState } from "react";
import { addDays, daysBetween } from "@/common/ranges";
import { MAX_SPEND_DAYS } from "@/common/spend";
import { Field } from "@/components/ui/field";
import { formatDays } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { RangeControl, RangeForm } from "@/components/ui/range-control";
import { type Report, useSpendView } from "./spend-view";

type Days = { days: number; lastDay: string };
type Calendar = Pick<Report, "today" | "timeZone">;

const PRESETS = [1, 7, 30, 90, 365];
const OPTIONS = PRESETS.map((days) => ({ value: String(days), label: days === 1 ? "Today" : `${days}d` }));
const LIMITS = { type: "date", required: true, min: "2001-01-01", max: "2998-12-31" };

const firstDayOf = ({ days, lastDay }: Days) => addDays(lastDay, 1 - days);
const monthUpTo = (lastDay: string) => ({ days: Number(lastDay.slice(8)), lastDay });

function faultOf(days: number): string | undefined {
  if (days < 1) return "The last day cannot come before the first.";
  return days > MAX_SPEND_DAYS ? `A range can have at most ${MAX_SPEND_DAYS} days.` : undefined;
}

function DaysForm({
  today,
  timeZone,
  shown,
  onChange,
}: Calendar & { shown: Days; onChange: (days: Days) => void }) {
  const [firstDay, setFirstDay] = useState(firstDayOf(shown));
  const [lastDay, setLastDay] = useState(shown.lastDay);
  const days = daysBetween(firstDay, lastDay) + 1;
  const fault = faultOf(days);
  const shortcuts = {
    Yesterday: () => ({ days: 1, lastDay: addDays(today, -1) }),
    "This month": () => monthUpTo(today),
    "Last month": () => monthUpTo(addDays(today, -monthUpTo(today).days)),
  };
  return (
    <RangeForm
      shortcuts={shortcuts}
      typed={fault ? undefined : { days, lastDay }}
      zone={`Whole days in ${timeZone}, the fleet's time zone`}
      onChange={onChange}
    >
      <Field label="First day">
        <Input {...LIMITS} value={firstDay} onChange={(event) => setFirstDay(event.target.value)} />
      </Field>
      <Field label="Last day" error={fault}>
        <Input {...LIMITS} value={lastDay} onChange={(event) => setLastDay(event.target.value)} />
      </Field>
    </RangeForm>
  );
}

/** The other pages' picker, in whole days of the fleet's calendar, since that is how spend is booked. */
export function DaysPicker({ calendar }: { calendar: Calendar | undefined }) {
  const [{ days, lastDay }, setView] = useSpendView();
  const shown = calendar && { days, lastDay: lastDay ?? calendar.today };
  const isPreset = !lastDay && PRESETS.includes(days);
  return (
    <RangeControl
      value={isPreset ? String(days) : null}
      onChange={(text) => setView({ days: Number(text), lastDay: null })}
      options={OPTIONS}
      custom={isPreset || !shown ? undefined : formatDays(firstDayOf(shown), shown.lastDay)}
    >
      {(close) =>
        shown && (
          <DaysForm
            {...calendar}
            shown={shown}
            onChange={(next) => {
              setView(next);
              close();
            }}
          />
        )
      }
    </RangeControl>
  );
}
