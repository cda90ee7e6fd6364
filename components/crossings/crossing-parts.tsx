import { ArrowRight, ShieldCheck, TriangleAlert } from "lucide-react";
import { isDearer } from "@/common/lanes";
import { causePhrase } from "@/components/calls/cause";
import { Badge } from "@/components/ui/badge";
import { formatCallCost } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { None, UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

export type Crossing = Outputs["crossings"]["get"];
type Props = { crossing: Crossing };

/** A crossing that happened is a warning; a blocked one is a ceiling or a budget doing its job. */
export const OUTCOME_LOOK = {
  crossed: { label: "Crossed", tone: "warn", icon: TriangleAlert, fill: "var(--color-crossed-fill)" },
  blocked: { label: "Blocked", tone: "neutral", icon: ShieldCheck, fill: "var(--color-blocked-fill)" },
} as const;

export function OutcomeBadge({ crossing }: { crossing: Pick<Crossing, "outcome"> }) {
  const { label, tone, icon } = OUTCOME_LOOK[crossing.outcome];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

export function LaneMove({ crossing }: { crossing: Pick<Crossing, "fromLane" | "toLane"> }) {
  return (
    <span className="flex items-center gap-1">
      {crossing.fromLane && <LaneBadge lane={crossing.fromLane} />}
      <ArrowRight aria-label="to" className="size-3 text-muted" />
      <LaneBadge lane={crossing.toLane} />
    </span>
  );
}

export function CrossingCost({ crossing }: Props) {
  if (crossing.outcome === "blocked") return <None />;
  return crossing.costUsd === null ? (
    <span className="text-muted">Unknown</span>
  ) : (
    formatCallCost(crossing.costUsd)
  );
}

/** What happened, in plain words. */
export function CrossingStory({ crossing }: Props) {
  const { outcome, fromModel, fromLane, toLane, ceiling } = crossing;
  const to = <UserText mono>{crossing.toModel}</UserText>;
  const why = (
    <>
      <UserText mono>{fromModel ?? crossing.toModel}</UserText> {causePhrase(crossing)}
    </>
  );
  // Only a budget withholds a model that the ceiling allows.
  const isOverBudget = outcome === "blocked" && !isDearer(toLane, ceiling);
  if (isOverBudget && !fromModel) return <>{why}. The call was refused and nothing was sent.</>;
  if (!fromModel)
    return (
      <>
        {why}: it is {toLane}, and the ceiling was {ceiling}. The call was refused and nothing was sent.
      </>
    );
  if (outcome === "blocked")
    return (
      <>
        {why}. Next in line was {to}, which is {toLane}, but{" "}
        {isOverBudget ? "a budget" : `the ${ceiling} ceiling`} kept the call from it.
      </>
    );
  if (fromModel === crossing.toModel)
    return (
      <>
        {why}. It was curated as {fromLane}, and counts as {toLane} until an owner confirms its lane.
      </>
    );
  return (
    <>
      {why}, so the call moved from the {fromLane} lane to {to}, which is {toLane}. The {ceiling} ceiling
      allowed it.
    </>
  );
}
