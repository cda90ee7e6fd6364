"use client";

import { CalendarRange } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { Button } from "./button";
import { Segmented, type SegmentedProps } from "./segmented";

type RangeControlProps<Value extends string> = SegmentedProps<Value> & {
  /** Names the range while it is none of the options. */
  custom: string | undefined;
  children: (close: () => void) => ReactNode;
};

/** A few usual ranges, and a button that opens a `RangeForm` for any other. */
export function RangeControl<Value extends string>({
  custom,
  children,
  ...presets
}: RangeControlProps<Value>) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Segmented aria-label="Time range" {...presets} />
      <Popover.Root open={isOpen} onOpenChange={setOpen}>
        <Popover.Trigger asChild>
          <Button icon={CalendarRange} aria-label={custom ? undefined : "Custom range"}>
            {custom}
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
            {children(() => setOpen(false))}
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
}

type RangeFormProps<Choice> = {
  shortcuts: Record<string, () => Choice>;
  /** What the fields hold; undefined while that is no range. */
  typed: Choice | undefined;
  /** Whose clock the fields go by. */
  zone: string;
  onChange: (choice: Choice) => void;
  children: ReactNode;
};

export function RangeForm<Choice>({ shortcuts, typed, zone, onChange, children }: RangeFormProps<Choice>) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (typed) onChange(typed);
  }
  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <div className="flex gap-1.5 *:flex-1 *:px-1.5">
        {Object.entries(shortcuts).map(([label, choose]) => (
          <Button key={label} size="sm" onClick={() => onChange(choose())}>
            {label}
          </Button>
        ))}
      </div>
      {children}
      <div className="flex items-center justify-between gap-3">
        <span className="text-muted text-xs">{zone}</span>
        <Button type="submit" variant="primary">
          Apply
        </Button>
      </div>
    </form>
  );
}
