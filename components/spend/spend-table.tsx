"use client";

import { Wallet } from "lucide-react";
import Link from "next/link";
import { useQueryState } from "nuqs";
import { parseLane } from "@/common/lanes";
import type { SpendGroup } from "@/common/spend";
import { sentenceCase } from "@/components/registry/draft-fields";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount, formatSum } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { None, Truncate } from "@/components/ui/text";
import { type Group, groupLabel, type Report } from "./spend-view";

/** Where to look closer. */
function hrefOf({ name, project }: Group, by: SpendGroup): string | undefined {
  const targets: Partial<Record<SpendGroup, [string, Record<string, string>]>> = {
    project: ["/spend", { project: name, by: "agent" }],
    model: ["/calls", { model: name }],
    agent: ["/calls", { project: project ?? "", agent: name, lane: "paid" }],
    task: ["/tasks", { task: name }],
  };
  const target = name ? targets[by] : undefined;
  return target && `${target[0]}?${new URLSearchParams(target[1])}`;
}

function Name({ group, by }: { group: Group; by: SpendGroup }) {
  if (by === "lane") return <LaneBadge lane={parseLane(group.name) ?? null} />;
  const href = hrefOf(group, by);
  const label = <Truncate mono={by === "model"}>{groupLabel(group, by)}</Truncate>;
  return (
    <div className="flex items-baseline gap-2">
      {href ? (
        <Link href={href} className="min-w-0 font-medium hover:underline">
          {label}
        </Link>
      ) : (
        label
      )}
      {group.project && <Truncate className="text-muted">{group.project}</Truncate>}
    </div>
  );
}

function columnsOf({ by, total }: Report): Column<Group>[] {
  const percentOf = ({ costUsd }: Group) => (Number(costUsd) / (Number(total.costUsd) || 1)) * 100;
  return [
    {
      id: "name",
      header: sentenceCase(by),
      sortBy: (group) => groupLabel(group, by),
      cell: (group) => <Name group={group} by={by} />,
    },
    {
      id: "share",
      header: "Share",
      width: "w-52",
      hideBelow: "lg",
      cell: (group) => (
        <div className="flex items-center gap-2 text-muted tabular-nums">
          <div className="h-1.5 flex-1 rounded-full bg-fg/8">
            <div className="h-full rounded-full bg-fg/40" style={{ width: `${percentOf(group)}%` }} />
          </div>
          <span className="w-10 text-right">{Math.round(percentOf(group))}%</span>
        </div>
      ),
    },
    {
      id: "attempts",
      header: "Attempts",
      width: "w-28",
      align: "right",
      hideBelow: "sm",
      sortBy: ({ attempts }) => attempts,
      cell: ({ attempts }) => formatCount(attempts),
    },
    {
      id: "unpriced",
      header: "Unpriced",
      width: "w-24",
      align: "right",
      sortBy: ({ unpriced }) => unpriced,
      cell: ({ unpriced }) =>
        unpriced > 0 ? <span className="text-warn">{formatCount(unpriced)}</span> : <None />,
    },
    {
      id: "cost",
      header: "Cost",
      width: "w-24 sm:w-28",
      align: "right",
      sortBy: ({ costUsd }) => Number(costUsd),
      cell: ({ costUsd, attempts, unpriced }) =>
        unpriced === attempts ? <span className="text-muted">Unknown</span> : formatSum(costUsd),
    },
  ];
}

export function SpendTable({ report }: { report: Report }) {
  const [sort, setSort] = useQueryState("sort");
  return (
    <>
      <DataTable
        label={`Spend by ${report.by}`}
        rows={report.groups}
        columns={columnsOf(report)}
        rowId={({ key }) => key}
        sort={sort ?? (report.by === "day" ? "-name" : "-cost")}
        onSortChange={setSort}
        empty={
          <EmptyState icon={Wallet} title="No paid calls in these days">
            Calls to paid models, and any charge for a free one, add up here.
          </EmptyState>
        }
      />
      {report.partial && (
        <p className="text-muted">
          These are the dearest {formatCount(report.groups.length)}. The export has them all.
        </p>
      )}
    </>
  );
}
