import { TriangleAlert } from "lucide-react";
import { LANE_REASONS } from "@/common/lane-reasons";
import { LANES } from "@/common/lanes";
import { Badge } from "@/components/ui/badge";
import type { Column } from "@/components/ui/data-table";
import { formatWindow } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { None, Truncate } from "@/components/ui/text";
import { Tooltip } from "@/components/ui/tooltip";
import { InlineText, Price, STATUS_LABELS } from "./model-cells";
import { HealthStatus } from "./model-health";
import type { Model } from "./types";
import { VerifiedOn } from "./verified-on";

const name: Column<Model> = {
  id: "id",
  header: "Model",
  sortBy: ({ id }) => id,
  cell: ({ id, status }) => (
    <span className="flex items-center gap-2">
      <Truncate mono className={status === "deprecated" ? "text-muted" : undefined}>
        {id}
      </Truncate>
      {status !== "active" && (
        <Badge tone={status === "quarantined" ? "warn" : "neutral"}>{STATUS_LABELS[status]}</Badge>
      )}
    </span>
  ),
};

const lane: Column<Model> = {
  id: "lane",
  header: "Lane",
  width: "w-26",
  sortBy: ({ effectiveLane }) => LANES.indexOf(effectiveLane),
  cell: ({ effectiveLane, laneReason }) => (
    <span className="flex items-center gap-1.5">
      <LaneBadge lane={effectiveLane} />
      {laneReason !== "curated" && (
        <Tooltip content={LANE_REASONS[laneReason]}>
          <TriangleAlert role="img" aria-label={LANE_REASONS[laneReason]} className="size-3.5 text-warn" />
        </Tooltip>
      )}
    </span>
  ),
};

const price = (id: "priceIn" | "priceOut", header: string): Column<Model> => ({
  id,
  header,
  width: "w-24",
  align: "right",
  hideBelow: "md",
  sortBy: (model) => (model[id] === null ? null : Number(model[id])),
  cell: (model) => <Price usd={model[id]} />,
});
const prices = [price("priceIn", "In / M"), price("priceOut", "Out / M")];

export const MODEL_COLUMNS: Column<Model>[] = [
  name,
  lane,
  {
    id: "health",
    header: "Health",
    width: "w-30",
    hideBelow: "lg",
    cell: ({ id }) => <HealthStatus id={id} />,
  },
  {
    id: "verified",
    header: "Verified",
    width: "w-26",
    hideBelow: "xl",
    sortBy: ({ verifiedOn }) => verifiedOn,
    cell: (model) => <VerifiedOn model={model} />,
  },
  {
    id: "executor",
    header: "Executor hint",
    width: "w-34",
    hideBelow: "lg",
    sortBy: ({ preferredExecutor }) => preferredExecutor,
    cell: (model) => <InlineText model={model} field="preferredExecutor" />,
  },
  ...prices,
  {
    id: "context",
    header: "Context",
    width: "w-24",
    align: "right",
    hideBelow: "xl",
    sortBy: ({ contextWindow }) => contextWindow,
    cell: ({ contextWindow }) => (contextWindow ? formatWindow(contextWindow) : <None />),
  },
];

export const CURATION_COLUMNS: Column<Model>[] = [
  name,
  {
    id: "curated",
    header: "Curated as",
    width: "w-28",
    sortBy: (model) => model.lane,
    cell: (model) => <LaneBadge lane={model.lane} />,
  },
  {
    id: "why",
    header: "Why it counts as paid",
    hideBelow: "sm",
    sortBy: ({ laneReason }) => laneReason,
    cell: ({ laneReason }) => <span className="text-muted">{LANE_REASONS[laneReason]}</span>,
  },
  ...prices,
];
