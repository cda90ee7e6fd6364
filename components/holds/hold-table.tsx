"use client";

import type { ComponentProps } from "react";
import { describeTarget } from "@/common/holds";
import { TaskLink } from "@/components/tasks/task-look";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate, UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { Acknowledged } from "./acknowledged";
import { ReleaseButton } from "./release-button";

type Hold = Outputs["holds"]["place"];

function WhenAndWho({ at, who }: { at: string | null; who: string }) {
  return (
    <>
      <RelativeTime at={at} />
      <Truncate className="text-muted text-xs">{who}</Truncate>
    </>
  );
}

const SHARED: Column<Hold>[] = [
  {
    id: "hold",
    header: "Hold",
    cell: (hold) => (
      <div className="py-0.5">
        <div className="flex flex-wrap items-center gap-x-2">
          <Truncate className="font-medium first-letter:uppercase">
            {hold.taskId ? <TaskLink id={hold.taskId} title={describeTarget(hold)} /> : describeTarget(hold)}
          </Truncate>
          <Badge tone={hold.releasedAt ? "neutral" : "warn"}>{hold.mode === "stop" ? "Stop" : "Drain"}</Badge>
          {!hold.releasedAt && <Acknowledged holdId={hold.id} />}
        </div>
        <UserText className="text-muted">{hold.reason}</UserText>
        <p className="text-muted text-xs lg:hidden">
          <RelativeTime at={hold.placedAt} /> by <UserText>{hold.placedBy}</UserText>
          {hold.expiresAt && !hold.releasedAt && (
            <>
              {" · ends "}
              <RelativeTime at={hold.expiresAt} />
            </>
          )}
        </p>
      </div>
    ),
  },
  {
    id: "placed",
    header: "Placed",
    width: "w-44",
    hideBelow: "lg",
    cell: (hold) => <WhenAndWho at={hold.placedAt} who={`by ${hold.placedBy}`} />,
  },
];

const COLUMNS: Record<"standing" | "ended", Column<Hold>[]> = {
  standing: [
    ...SHARED,
    {
      id: "ends",
      header: "Ends",
      width: "w-32",
      hideBelow: "lg",
      cell: ({ expiresAt }) =>
        expiresAt ? <RelativeTime at={expiresAt} /> : <span className="text-muted">When released</span>,
    },
    { id: "release", width: "w-24", align: "right", cell: ({ id }) => <ReleaseButton id={id} /> },
  ],
  ended: [
    ...SHARED,
    {
      id: "ended",
      header: "Ended",
      width: "w-32 lg:w-56",
      cell: ({ releasedAt, releasedBy }) => (
        <WhenAndWho at={releasedAt} who={releasedBy ? `released by ${releasedBy}` : "expired"} />
      ),
    },
  ],
};

type HoldTableProps = Pick<ComponentProps<typeof DataTable<Hold>>, "rows" | "empty" | "liveKey" | "more"> & {
  kind: keyof typeof COLUMNS;
};

export function HoldTable({ kind, ...props }: HoldTableProps) {
  return (
    <DataTable
      {...props}
      label={kind === "standing" ? "Standing holds" : "Past holds"}
      columns={COLUMNS[kind]}
      rowId={({ id }) => id}
    />
  );
}
