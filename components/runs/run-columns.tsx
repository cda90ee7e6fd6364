import type { Receipt } from "@/common/run-api";
import { Spend } from "@/components/agents/agent-look";
import { Badge } from "@/components/ui/badge";
import type { Column } from "@/components/ui/data-table";
import { LaneBadge } from "@/components/ui/lane";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate } from "@/components/ui/text";
import { describeCrossings, RunCalls, RunStatus } from "./run-look";

export const RUN_COLUMNS: Column<Receipt>[] = [
  {
    id: "run",
    header: "Run",
    cell: (run) => (
      <>
        <Truncate className="font-medium">{run.program}</Truncate>
        <Truncate className="text-muted text-xs">
          {[run.project, run.agent, describeCrossings(run)].filter(Boolean).join(" · ")}
        </Truncate>
      </>
    ),
  },
  { id: "state", header: "State", width: "w-26", cell: (run) => <RunStatus {...run} /> },
  {
    id: "ceiling",
    header: "Ceiling",
    width: "w-24",
    hideBelow: "lg",
    cell: ({ ceiling }) => <LaneBadge lane={ceiling} />,
  },
  { id: "calls", header: "Calls", width: "w-56", hideBelow: "md", cell: (run) => <RunCalls {...run} /> },
  {
    id: "spend",
    header: "Spend",
    width: "w-28",
    align: "right",
    cell: (run) =>
      run.ending && !run.verified ? (
        <Badge tone="warn">Unverified</Badge>
      ) : (
        <Spend {...run} ownLogin={false} />
      ),
  },
  {
    id: "started",
    header: "Started",
    width: "w-24",
    align: "right",
    hideBelow: "sm",
    cell: ({ startedAt }) => <RelativeTime at={startedAt} />,
  },
];
