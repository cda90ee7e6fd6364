"use client";

import { useQueryState } from "nuqs";
import type { ComponentProps } from "react";
import { causeLabel } from "@/components/calls/cause";
import { type Column, DataTable } from "@/components/ui/data-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate } from "@/components/ui/text";
import { CrossingPanel } from "./crossing-panel";
import { type Crossing, CrossingCost, LaneMove, OutcomeBadge } from "./crossing-parts";
import { Models } from "./models";

const COLUMNS: Column<Crossing>[] = [
  {
    id: "outcome",
    header: "Outcome",
    width: "w-26 sm:w-28",
    cell: (crossing) => (
      <>
        <OutcomeBadge crossing={crossing} />
        <span className="mt-1 block text-muted text-xs sm:hidden">
          <RelativeTime at={crossing.at} />
        </span>
      </>
    ),
  },
  {
    id: "lanes",
    header: "Lanes",
    width: "sm:w-40",
    cell: (crossing) => (
      <>
        <LaneMove crossing={crossing} />
        <Truncate className="mt-1 text-muted text-xs sm:hidden">
          {crossing.agent ?? crossing.project}
        </Truncate>
      </>
    ),
  },
  {
    id: "models",
    header: "Models",
    hideBelow: "lg",
    width: "w-[27%]",
    cell: (row) => <Models crossing={row} />,
  },
  {
    id: "cause",
    header: "Cause",
    hideBelow: "xl",
    cell: ({ cause }) => <Truncate>{causeLabel(cause)}</Truncate>,
  },
  {
    id: "caller",
    header: "Caller",
    hideBelow: "sm",
    cell: ({ project, agent }) => (
      <>
        <Truncate className="leading-4">{agent ?? project}</Truncate>
        {agent && <Truncate className="text-muted text-xs">{project}</Truncate>}
      </>
    ),
  },
  {
    id: "cost",
    header: "Cost",
    align: "right",
    width: "w-22",
    cell: (crossing) => <CrossingCost crossing={crossing} />,
  },
  {
    id: "at",
    header: "When",
    align: "right",
    width: "w-22",
    hideBelow: "sm",
    cell: ({ at }) => (
      <span className="text-muted">
        <RelativeTime at={at} />
      </span>
    ),
  },
];

type CrossingTableProps = Pick<
  ComponentProps<typeof DataTable<Crossing>>,
  "rows" | "empty" | "more" | "liveKey"
>;

/** A live list of crossings, with the side panel that `?crossing=` opens. */
export function CrossingTable(props: CrossingTableProps) {
  const [openId, setOpenId] = useQueryState("crossing");
  return (
    <>
      <DataTable
        {...props}
        label="Crossings"
        columns={COLUMNS}
        rowId={({ id }) => id}
        openId={openId}
        onOpen={({ id }) => setOpenId(id)}
      />
      {openId && (
        <CrossingPanel
          id={openId}
          listed={props.rows.find(({ id }) => id === openId)}
          onClose={() => setOpenId(null)}
        />
      )}
    </>
  );
}
