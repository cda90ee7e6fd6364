import { LEVELS } from "@/common/hints/hint";
import { sentenceCase } from "@/components/registry/draft-fields";
import type { Column } from "@/components/ui/data-table";
import { formatCount } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { None, Truncate } from "@/components/ui/text";
import type { Hinted, Kind } from "./types";

const word = (text: string | null) => (text ? sentenceCase(text) : <None />);

function levelColumn(id: "risk" | "costHint", header: string): Column<Hinted> {
  return {
    id,
    header,
    width: "w-20",
    hideBelow: "lg",
    cell: (row) => word(row[id]),
    sortBy: (row) => row[id] && LEVELS.indexOf(row[id]),
  };
}

const POLICY: Column<Hinted>[] = [
  {
    id: "executor",
    header: "Executor",
    width: "w-32 sm:w-48",
    sortBy: ({ executor }) => executor,
    cell: ({ executor, preferredExecutor }) =>
      executor ? (
        <Truncate>
          {executor}
          {!preferredExecutor && <span className="text-muted"> by class</span>}
        </Truncate>
      ) : (
        <None />
      ),
  },
  {
    id: "class",
    header: "Class",
    width: "w-20",
    hideBelow: "sm",
    sortBy: (row) => row.executionClass,
    cell: (row) => word(row.executionClass),
  },
  levelColumn("risk", "Risk"),
  levelColumn("costHint", "Cost"),
  {
    id: "concurrency",
    header: "In parallel",
    width: "w-24",
    hideBelow: "xl",
    cell: ({ concurrencySafe }) =>
      concurrencySafe === null ? <None /> : concurrencySafe ? "Safe" : "Unsafe",
  },
];

const TRAFFIC: Column<Hinted>[] = [
  {
    id: "calls",
    header: "Calls",
    width: "w-20",
    align: "right",
    hideBelow: "sm",
    sortBy: ({ calls = 0 }) => calls,
    cell: ({ calls }) => (calls ? formatCount(calls) : <None />),
  },
  {
    id: "seen",
    header: "Seen",
    width: "w-24",
    align: "right",
    hideBelow: "xl",
    sortBy: ({ lastSeenAt }) => lastSeenAt ?? null,
    cell: ({ lastSeenAt }) => (lastSeenAt ? <RelativeTime at={lastSeenAt} /> : <None />),
  },
];

function nameColumn(header: string): Column<Hinted> {
  return {
    id: "name",
    header,
    sortBy: ({ id }) => id,
    cell: ({ id }) => <Truncate className="font-mono text-xs">{id}</Truncate>,
  };
}

export const HINTED_COLUMNS: Record<Kind, Column<Hinted>[]> = {
  tool: [nameColumn("Tool"), ...POLICY, ...TRAFFIC],
  model: [nameColumn("Model"), ...POLICY],
};
