import { LANES } from "@/common/lanes";
import { isConfirmable } from "@/common/registry/discovery";
import { Button } from "@/components/ui/button";
import type { Column } from "@/components/ui/data-table";
import { formatWindow } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { None, Truncate } from "@/components/ui/text";
import { Price } from "./model-cells";
import type { Suggestion } from "./types";

/** The lane that the model is in once the suggestion is confirmed. */
export const laneOf = ({ set, seen }: Suggestion) =>
  LANES.find((lane) => lane === (set.lane ?? seen.lane)) ?? null;

const price = (id: "priceIn" | "priceOut", header: string): Column<Suggestion> => ({
  id,
  header,
  width: "w-24",
  align: "right",
  hideBelow: "md",
  sortBy: ({ set }) => (set[id] ? Number(set[id]) : null),
  cell: ({ set }) => <Price usd={set[id]?.toString() ?? null} />,
});

export function suggestionColumns(confirm: (chosen: Suggestion[]) => void): Column<Suggestion>[] {
  return [
    {
      id: "id",
      header: "Model, and why",
      sortBy: ({ id }) => id,
      cell: ({ id, reason }) => (
        <div className="py-1.5">
          <Truncate mono>{id}</Truncate>
          <Truncate className="text-muted text-xs">{reason}</Truncate>
        </div>
      ),
    },
    {
      id: "lane",
      header: "Lane",
      width: "w-26",
      sortBy: (suggestion) => LANES.indexOf(laneOf(suggestion) ?? "paid"),
      cell: (suggestion) => <LaneBadge lane={laneOf(suggestion)} />,
    },
    price("priceIn", "In / M"),
    price("priceOut", "Out / M"),
    {
      id: "context",
      header: "Context",
      width: "w-22",
      align: "right",
      hideBelow: "xl",
      cell: ({ set }) => (set.contextWindow ? formatWindow(Number(set.contextWindow)) : <None />),
    },
    {
      id: "confirm",
      hideBelow: "sm",
      width: "w-24",
      align: "right",
      cell: (suggestion) =>
        isConfirmable(suggestion) && (
          <Button
            size="sm"
            needs="policy:manage"
            aria-label={`Confirm ${suggestion.id}`}
            onClick={() => confirm([suggestion])}
          >
            Confirm
          </Button>
        ),
    },
  ];
}
