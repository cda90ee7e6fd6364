"use client";

import { useQuery } from "@tanstack/react-query";
import { CirclePause, FolderKanban } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { LANES } from "@/common/lanes";
import { describeLimit } from "@/components/budgets/budget-look";
import { useTRPC } from "@/components/shell/trpc";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { SearchInput } from "@/components/ui/filter-bar";
import { formatCount, formatSum } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { matchesSearch } from "@/components/ui/matches-search";
import { None, Truncate } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

export type Project = Outputs["projects"]["list"]["projects"][number];
type Row = Project & { isHeld: boolean; spend?: { spentUsd: string; unpriced: number } };

const SPEND_REFRESH_MS = 15_000;
const SEARCHABLE_FROM = 10;
const NO_SPEND = { spentUsd: "0", unpriced: 0 };

const COLUMNS: Column<Row>[] = [
  {
    id: "name",
    header: "Project",
    sortBy: ({ name }) => name,
    cell: ({ name, isHeld }) => (
      <div className="flex items-center gap-2">
        <Truncate className="font-medium">{name}</Truncate>
        {isHeld && (
          <Badge tone="warn" icon={CirclePause}>
            Held
          </Badge>
        )}
      </div>
    ),
  },
  {
    id: "ceiling",
    header: "Ceiling",
    width: "w-22 lg:w-72",
    sortBy: ({ effectiveCeiling }) => LANES.indexOf(effectiveCeiling),
    cell: ({ ceiling, effectiveCeiling, setBy }) => (
      <div className="flex items-center gap-2">
        <LaneBadge lane={effectiveCeiling} />
        {effectiveCeiling !== ceiling && (
          <Truncate className="text-muted max-lg:hidden">{`lowered from ${ceiling} by ${setBy}`}</Truncate>
        )}
      </div>
    ),
  },
  {
    id: "budget",
    header: "Budget",
    width: "w-44",
    hideBelow: "sm",
    cell: ({ budget, effectiveCeiling }) =>
      budget || effectiveCeiling === "paid" ? (
        <span className="tabular-nums">{describeLimit(budget)}</span>
      ) : (
        <None />
      ),
  },
  {
    id: "spend",
    header: "Last 30 days",
    width: "w-32",
    align: "right",
    sortBy: ({ spend }) => (spend ? Number(spend.spentUsd) : null),
    cell: ({ spend }) => (
      <>
        {spend ? formatSum(spend.spentUsd) : <None />}
        {spend && spend.unpriced > 0 && (
          <p className="text-warn text-xs">+ {formatCount(spend.unpriced)} unpriced</p>
        )}
      </>
    ),
  },
];

type ProjectTableProps = {
  projects: Project[];
  openName: string | undefined;
  onOpen: (name: string) => void;
};

export function ProjectTable({ projects, openName, onOpen }: ProjectTableProps) {
  const trpc = useTRPC();
  const [{ q, sort }, setView] = useQueryStates({
    q: parseAsString.withDefault(""),
    sort: parseAsString.withDefault("name"),
  });
  const spend = useQuery(
    trpc.projects.recentSpend.queryOptions(undefined, { refetchInterval: SPEND_REFRESH_MS }),
  );
  const holds = useQuery(trpc.holds.active.queryOptions());
  const spendOf = spend.data && new Map(spend.data.map((row) => [row.project, row]));
  const held = new Set(holds.data?.map(({ scope, project }) => scope === "project" && project));
  const rows = projects
    .filter(({ name }) => matchesSearch(q, name))
    .map((project) => ({
      ...project,
      isHeld: held.has(project.name),
      spend: spendOf && (spendOf.get(project.name) ?? NO_SPEND),
    }));

  const empty = q ? (
    <EmptyState title="No project matches this search" />
  ) : (
    <EmptyState
      icon={FolderKanban}
      title="No projects yet"
      command="lanekeeper project set my-project --ceiling free"
    >
      A project gives its agents their keys, their pins and a ceiling.
    </EmptyState>
  );
  return (
    <>
      {(q || projects.length >= SEARCHABLE_FROM) && (
        <SearchInput value={q} onChange={(text) => setView({ q: text })} placeholder="Search projects" />
      )}
      <DataTable
        label="Projects"
        rows={rows}
        columns={COLUMNS}
        rowId={({ name }) => name}
        openId={openName}
        onOpen={({ name }) => onOpen(name)}
        sort={sort}
        onSortChange={(next) => setView({ sort: next })}
        empty={empty}
      />
    </>
  );
}
