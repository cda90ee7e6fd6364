"use client";

import { CircleDollarSign, Cloud, HardDrive } from "lucide-react";
import { LANES, type Lane } from "@/common/lanes";
import { Badge } from "./badge";
import { cn } from "./cn";
import { Segmented, type SegmentedProps } from "./segmented";

/** Each lane's one word, icon and colour. */
export const LANE_LOOK = {
  local: {
    label: "Local",
    icon: HardDrive,
    text: "text-local",
    wash: "border-local-fill/25 bg-local-fill/10",
    fill: "var(--color-local-fill)",
  },
  free: {
    label: "Free",
    icon: Cloud,
    text: "text-free",
    wash: "border-free-fill/25 bg-free-fill/10",
    fill: "var(--color-free-fill)",
  },
  paid: {
    label: "Paid",
    icon: CircleDollarSign,
    text: "text-paid",
    wash: "border-paid-fill/30 bg-paid-fill/12",
    fill: "var(--color-paid-fill)",
  },
} satisfies Record<Lane, unknown>;

/** A lane, or a ceiling, in its colour; null reads "Uncurated". */
export function LaneBadge({ lane, className }: { lane: Lane | null; className?: string }) {
  if (!lane)
    return (
      <Badge className={cn("border-line-strong border-dashed bg-transparent", className)}>Uncurated</Badge>
    );
  const { label, icon, text, wash } = LANE_LOOK[lane];
  return (
    <Badge icon={icon} className={cn(text, wash, className)}>
      {label}
    </Badge>
  );
}

type LanePickerProps = Omit<SegmentedProps<Lane>, "options"> & { isDisabled?: (lane: Lane) => boolean };

/** Chooses a lane or a ceiling. */
export function LanePicker({ isDisabled, ...props }: LanePickerProps) {
  const options = LANES.map((lane) => {
    const { label, icon: Icon, text } = LANE_LOOK[lane];
    return {
      value: lane,
      disabled: isDisabled?.(lane),
      label: (
        <>
          <Icon className={cn("size-3.5", text)} />
          {label}
        </>
      ),
    };
  });
  return <Segmented {...props} options={options} />;
}
