import { Bot, CirclePause, ListTodo } from "lucide-react";
import { describeTarget } from "@/common/holds";
import { agentHref, pageHref } from "@/common/links";
import type { Agent } from "@/components/agents/agent-columns";
import { HoldButton } from "@/components/agents/hold-controls";
import { ReleaseButton } from "@/components/holds/release-button";
import { RetryButton } from "@/components/tasks/task-actions";
import type { Task } from "@/components/tasks/task-look";
import { UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import type { Need } from "./need";

export function stallNeed({ project, name, task }: Agent): Need {
  const href = agentHref({ project, name });
  return {
    id: href,
    rank: "stopped",
    icon: Bot,
    title: (
      <>
        <UserText>{name}</UserText> has stalled
      </>
    ),
    detail: task ? `${project} · ${task.title}` : project,
    href,
    fix: <HoldButton size="sm" target={{ scope: "agent", project, agent: name }} />,
  };
}

export function parkedNeed(task: Task): Need {
  return {
    id: task.id,
    rank: "stopped",
    icon: ListTodo,
    title: (
      <>
        Parked: <UserText>{task.title}</UserText>
      </>
    ),
    detail: task.note ? `${task.project} · ${task.note}` : task.project,
    at: task.updatedAt,
    href: pageHref("/tasks", { state: "parked", task: task.id }),
    fix: <RetryButton size="sm" task={task} />,
  };
}

export function oldHoldNeed(hold: Outputs["holds"]["active"][number]): Need {
  return {
    id: hold.id,
    rank: "soon",
    icon: CirclePause,
    title: (
      <>
        The hold on <UserText>{describeTarget(hold)}</UserText> is over a day old
      </>
    ),
    detail: `${hold.placedBy}: ${hold.reason}`,
    at: hold.placedAt,
    href: "/holds",
    fix: <ReleaseButton id={hold.id} />,
  };
}
