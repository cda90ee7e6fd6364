import { BellRing, Check, CirclePause, CirclePlay, Flag, Hand, type LucideIcon, Play } from "lucide-react";
import { ENDING_LOOKS, TaskLink } from "@/components/tasks/task-look";
import { cn } from "@/components/ui/cn";
import { formatDuration } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { UserText } from "@/components/ui/text";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";
import type { Outputs } from "@/server/api/trpc/router";

type Moment = Outputs["agents"]["get"]["timeline"][number];

function lookOf({ kind, ending, exitCode, durationMs, hold }: Moment): {
  icon: LucideIcon;
  tone?: Tone;
  label: string;
} {
  switch (kind) {
    case "claimed":
      return { icon: Hand, label: "Claimed" };
    case "ended":
      return ENDING_LOOKS[ending ?? "completed"];
    case "execution_started":
      return { icon: Play, label: "Execution started" };
    case "execution_finished": {
      const after = durationMs == null ? "" : ` after ${formatDuration(durationMs)}`;
      return {
        icon: Flag,
        label: `Execution finished${after}${exitCode ? `, with exit code ${exitCode}` : ""}`,
      };
    }
    case "nudged":
      return { icon: BellRing, tone: "warn", label: "Nudged by the hub" };
    case "hold_placed":
      return { icon: CirclePause, tone: "warn", label: `Held by ${hold?.by}` };
    case "hold_acknowledged":
      return { icon: Check, label: "Acknowledged the hold" };
    case "hold_ended":
      return {
        icon: CirclePlay,
        tone: "ok",
        label: hold?.by ? `Released by ${hold.by}` : "The hold expired",
      };
  }
}

export function Timeline({ moments }: { moments: Moment[] }) {
  if (moments.length === 0)
    return <p className="text-muted">Claims, progress, nudges and holds will be listed here.</p>;
  return (
    <ol>
      {moments.map((moment) => {
        const { icon: Icon, tone = "neutral", label } = lookOf(moment);
        const namesTask = moment.kind === "claimed" || moment.kind === "ended";
        return (
          <li
            key={`${moment.kind} ${moment.id}`}
            className="relative flex gap-3 pb-3 before:absolute before:top-6 before:bottom-0 before:left-3 not-last:before:border-l"
          >
            <span
              className={cn(
                "grid size-6 shrink-0 place-items-center rounded-full border bg-canvas",
                TONE_TEXT[tone],
              )}
            >
              <Icon className="size-3" />
            </span>
            <div className="min-w-0 flex-1 pt-0.5">
              <UserText>{label}</UserText>
              <p className="line-clamp-2 text-muted text-xs">
                {namesTask && moment.task && <TaskLink {...moment.task} />}
                {moment.hold && <UserText>{moment.hold.reason}</UserText>}
              </p>
            </div>
            <span className="pt-1 text-muted text-xs">
              <RelativeTime at={moment.at} />
            </span>
          </li>
        );
      })}
    </ol>
  );
}
