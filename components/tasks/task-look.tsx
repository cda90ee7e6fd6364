import {
  Ban,
  CircleCheck,
  CirclePause,
  CircleX,
  CloudOff,
  Hourglass,
  KeyRound,
  type LucideIcon,
  TimerOff,
  Undo2,
  Wallet,
} from "lucide-react";
import Link from "next/link";
import type { Ending, TaskState } from "@/common/tasks";
import { StatusDot } from "@/components/ui/badge";
import type { StateLook } from "@/components/ui/state-filter";
import { UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

export type Task = Outputs["tasks"]["list"]["items"][number];

export const TASK_LOOKS: Record<TaskState, StateLook> = {
  queued: { label: "Queued", tone: "neutral" },
  running: { label: "Running", tone: "accent" },
  waiting: { label: "Waiting", tone: "warn" },
  parked: { label: "Parked", tone: "danger" },
  completed: { label: "Completed", tone: "ok" },
  cancelled: { label: "Cancelled", tone: "neutral" },
};

export const ENDING_LOOKS: Record<Ending, StateLook & { icon: LucideIcon }> = {
  completed: { label: "Completed", tone: "ok", icon: CircleCheck },
  waiting: { label: "Left waiting", tone: "warn", icon: Hourglass },
  failed: { label: "Failed", tone: "warn", icon: CircleX },
  outage: { label: "No model available", tone: "warn", icon: CloudOff },
  out_of_budget: { label: "Budget ran out", tone: "warn", icon: Wallet },
  given_back: { label: "Given back", tone: "neutral", icon: Undo2 },
  expired: { label: "Lease expired", tone: "warn", icon: TimerOff },
  stalled: { label: "Stalled, taken back", tone: "warn", icon: TimerOff },
  held: { label: "Stopped by a hold", tone: "neutral", icon: CirclePause },
  cancelled: { label: "Cancelled", tone: "neutral", icon: Ban },
  revoked: { label: "Key revoked", tone: "neutral", icon: KeyRound },
  ceiling_lowered: { label: "Ceiling lowered", tone: "neutral", icon: Ban },
};

export function TaskStatus({ state, isStalled }: Pick<Task, "state" | "isStalled">) {
  const { label, tone } = isStalled ? ({ label: "Stalled", tone: "danger" } as const) : TASK_LOOKS[state];
  return (
    <StatusDot tone={tone} pulse={state === "running"}>
      {label}
    </StatusDot>
  );
}

export function TaskLink({ id, title }: Pick<Task, "id" | "title">) {
  return (
    <Link className="link" href={`/tasks?task=${id}`}>
      <UserText>{title}</UserText>
    </Link>
  );
}
