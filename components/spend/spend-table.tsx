"use client";

import { Wallet } from "lucide-react";
import Link from "next/link";
import { useQueryState } from "nuqs";
import { parseLane } from "@/common/lanes";
import { pageHref } from "@/common/links";
import type { SpendGroup } from "@/common/spend";
import { sentenceCase } from "@/components/registry/draft-fields";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount, formatSum } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { None, Truncate } from "@/components/ui/text";
import { type Group, groupLabel, type Report, type SpendView } from "./spend-view";

/** Where to look closer, over the same days. */
function hrefOf({ name, project }: Group, { by, range }: Report, view: SpendView): string | undefined {
  const days = { days: String(view.days), lastDay: view.lastDay };
  const targets: Partial<Record<SpendGroup, string>> = {
    project: pageHref("/spend", { ...days, project: name, by: "agent" }),
    day: pageHref("/spend", { days: "1", lastDay: name, project: view.project, by: view.project && "agent" }),
    model: pageHref("/calls", { range, project: view.project, model: name }),
    agent: pageHref("/calls", { range, project, agent: name, lane: "paid" }),
    task: pageHref("/tasks", { task: name }),
  };
  const paidCalls = pageHref("/calls", { range, project: project ?? view.project, lane: "paid" });
  return !name || (by === "lane" && name === "paid") ? paidCalls : targets[by];
}

function Name({ group, by, href }: { group: Group; by: SpendGroup; href: string | undefined }) {
  const label =
    by === "lane" ? (
      <LaneBadge lane={parseLane(group.name) ?? null} />
    ) : (
      <Truncate mono={by === "model"}>{groupLabel(group, by)}</Truncate>
    );
  return (
    <div className="flex gap-x-2 max-sm:flex-col sm:items-baseline">
      {href ? (
        <Link href={href} className="min-w-0 font-medium hover:underline">
          {label}
        </Link>
      ) : (
        label
      )}
      {group.project && <Truncate className="text-muted max-sm:text-xs">{group.project}</Truncate>}
    </div>
  );
}

function columnsOf(report: Report, view: SpendView): Column<Group>[] {
  const { by, total } = report;
  const percentOf = ({ costUsd }: Group) => (Number(costUsd) / (Number(total.costUsd) || 1)) * 100;
  return [
    {
      id: "name",
      header: sentenceCase(by),
      sortBy: (group) => groupLabel(group, by),
      cell: (group) => <Name group={group} by={by} href={hrefOf(group, report, view)} />,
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
      hideBelow: total.unpriced > 0 ? undefined : "sm",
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

export function SpendTable({ report, view }: { report: Report; view: SpendView }) {
  const [sort, setSort] = useQueryState("sort");
  return (
    <>
      <DataTable
        label={`Spend by ${report.by}`}
        rows={report.groups}
        columns={columnsOf(report, view)}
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
