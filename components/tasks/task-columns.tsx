import { MAX_ATTEMPTS } from "@/common/tasks";
import { Spend } from "@/components/agents/agent-look";
import type { Column } from "@/components/ui/data-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { None, Truncate } from "@/components/ui/text";
import { type Task, TaskStatus } from "./task-look";

export const TASK_COLUMNS: Column<Task>[] = [
  {
    id: "title",
    header: "Task",
    cell: ({ title, project, executor, note }) => (
      <>
        <Truncate className="font-medium">{title}</Truncate>
        <Truncate className="text-muted text-xs">
          {[project, executor, note].filter(Boolean).join(" · ")}
        </Truncate>
      </>
    ),
  },
  { id: "state", header: "State", width: "w-28", cell: (task) => <TaskStatus {...task} /> },
  {
    id: "agent",
    header: "Agent",
    width: "w-32",
    hideBelow: "lg",
    cell: ({ agent }) => (agent ? <Truncate>{agent}</Truncate> : <None />),
  },
  {
    id: "attempts",
    header: "Attempts",
    width: "w-20",
    align: "right",
    hideBelow: "xl",
    cell: ({ attempts }) => (
      <span className={attempts === 0 ? "text-muted" : undefined}>{`${attempts} of ${MAX_ATTEMPTS}`}</span>
    ),
  },
  {
    id: "spend",
    header: "Spend",
    width: "w-28",
    align: "right",
    hideBelow: "sm",
    cell: (task) => <Spend {...task} />,
  },
  {
    id: "updated",
    header: "Updated",
    width: "w-24",
    align: "right",
    hideBelow: "sm",
    cell: ({ updatedAt }) => <RelativeTime at={updatedAt} />,
  },
];
