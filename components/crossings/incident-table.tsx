"use client";

import { useQueryState } from "nuqs";
import type { ComponentProps } from "react";
import { causeLabel } from "@/components/calls/cause";
import { type Column, DataTable } from "@/components/ui/data-table";
import { formatCount } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate } from "@/components/ui/text";
import { LaneMove, OutcomeBadge } from "./crossing-parts";
import { IncidentPanel } from "./incident-panel";
import { type Incident, IncidentCost } from "./incident-parts";
import { Models } from "./models";

function timeColumn(id: "firstAt" | "lastAt", header: string, hideBelow: "sm" | "xl"): Column<Incident> {
  const cell = (incident: Incident) => (
    <span className="text-muted">
      <RelativeTime at={incident[id]} />
    </span>
  );
  return { id, header, hideBelow, cell, align: "right", width: "w-22" };
}

const COLUMNS: Column<Incident>[] = [
  {
    id: "outcome",
    header: "Outcome",
    width: "w-26 sm:w-28",
    cell: (incident) => (
      <>
        <OutcomeBadge crossing={incident} />
        {incident.opening && incident.acknowledgedAt && (
          <span className="block text-muted text-xs">Reopened</span>
        )}
      </>
    ),
  },
  {
    id: "project",
    header: "Project and cause",
    cell: ({ project, cause }) => (
      <>
        <Truncate className="leading-4">{project}</Truncate>
        <Truncate className="text-muted text-xs">{causeLabel(cause)}</Truncate>
      </>
    ),
  },
  {
    id: "lanes",
    header: "Lanes",
    width: "w-40",
    hideBelow: "xl",
    cell: (row) => <LaneMove crossing={row} />,
  },
  {
    id: "models",
    header: "Models",
    hideBelow: "lg",
    width: "w-[24%]",
    cell: (row) => <Models crossing={row} />,
  },
  {
    id: "count",
    header: "Times",
    align: "right",
    width: "w-20",
    hideBelow: "sm",
    cell: ({ count }) => formatCount(count),
  },
  {
    id: "cost",
    header: "Cost",
    align: "right",
    width: "w-24",
    cell: (incident) => (
      <>
        <IncidentCost incident={incident} />
        <span className="block text-muted text-xs sm:hidden">{formatCount(incident.count)}×</span>
      </>
    ),
  },
  timeColumn("firstAt", "First seen", "xl"),
  timeColumn("lastAt", "Last seen", "sm"),
];

type IncidentTableProps = Omit<ComponentProps<typeof DataTable<Incident>>, "label" | "columns" | "rowId">;

/** A live list of incidents, with the side panel that `?incident=` opens. */
export function IncidentTable(props: IncidentTableProps) {
  const [openId, setOpenId] = useQueryState("incident");
  return (
    <>
      <DataTable
        {...props}
        label="Incidents"
        columns={COLUMNS}
        rowId={({ id }) => id}
        openId={openId}
        onOpen={({ id }) => setOpenId(id)}
      />
      {openId && <IncidentPanel key={openId} id={openId} onClose={() => setOpenId(null)} />}
    </>
  );
}
