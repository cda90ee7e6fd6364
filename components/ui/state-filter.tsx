"use client";

import { cn } from "./cn";
import { formatCount } from "./format";
import { Segmented } from "./segmented";
import { TONE_TEXT, type Tone } from "./tone";

export type StateLook = { label: string; tone: Tone };

type StateFilterProps<State extends string> = {
  value: State | null;
  onChange: (state: State | null) => void;
  looks: Record<State, StateLook>;
  /** A state that is left out shows no count. */
  counts: Partial<Record<State, number>> | undefined;
};

/** Filters a list by state, and says how many rows are in each. */
export function StateFilter<State extends string>({
  value,
  onChange,
  looks,
  counts,
}: StateFilterProps<State>) {
  const options = (Object.keys(looks) as State[]).map((state) => {
    const count = counts?.[state];
    return {
      value: state,
      label: (
        <>
          {looks[state].label}
          {count ? (
            <span className={cn("tabular-nums", TONE_TEXT[looks[state].tone])}>{formatCount(count)}</span>
          ) : null}
        </>
      ),
    };
  });
  return (
    <Segmented<State | "all">
      aria-label="State"
      className="flex-wrap"
      value={value ?? "all"}
      onChange={(next) => onChange(next === "all" ? null : next)}
      options={[{ value: "all", label: "All" }, ...options]}
    />
  );
}
