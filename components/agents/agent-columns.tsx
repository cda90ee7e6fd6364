import type { Column } from "@/components/ui/data-table";
import { formatCount } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { None, Truncate } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { AgentStatus, Spend } from "./agent-look";

export type Agent = Outputs["agents"]["list"]["items"][number];

export function Progress({ phase, progressAt }: Agent) {
  if (!phase) return <None />;
  return (
    <span className="whitespace-nowrap text-muted">
      {phase === "execution_started" ? "Started" : "Finished"} <RelativeTime at={progressAt} />
    </span>
  );
}

export const AGENT_COLUMNS: Column<Agent>[] = [
  {
    id: "name",
    header: "Agent",
    width: "lg:w-48",
    cell: ({ name, project, executor }) => (
      <>
        <Truncate className="font-medium">{name}</Truncate>
        <Truncate className="text-muted text-xs">{executor ? `${project} · ${executor}` : project}</Truncate>
      </>
    ),
  },
  { id: "state", header: "State", width: "w-28", cell: ({ state }) => <AgentStatus state={state} /> },
  {
    id: "task",
    header: "Task",
    hideBelow: "lg",
    cell: ({ task }) => (task ? <Truncate>{task.title}</Truncate> : <None />),
  },
  {
    id: "progress",
    header: "Progress",
    width: "w-36",
    hideBelow: "xl",
    cell: (agent) => <Progress {...agent} />,
  },
  {
    id: "heartbeat",
    header: "Heartbeat",
    width: "w-24",
    hideBelow: "sm",
    cell: ({ lastHeartbeatAt }) => <RelativeTime at={lastHeartbeatAt} />,
  },
  {
    id: "calls",
    header: "Calls, 24 h",
    width: "w-24",
    align: "right",
    hideBelow: "xl",
    cell: ({ answered }) => formatCount(answered),
  },
  {
    id: "spend",
    header: "Spend, 24 h",
    width: "w-28",
    align: "right",
    cell: (agent) => <Spend {...agent} />,
  },
];
