"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { PERIOD_WORDS } from "@/common/budgets";
import { budgetHref } from "@/common/links";
import { AGES } from "@/components/agents/list-filters";
import { BudgetBar, describeLimit } from "@/components/budgets/budget-look";
import { useTRPC } from "@/components/shell/trpc";
import { ButtonLink } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { formatSum } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { SeeAll } from "@/components/ui/see-all";
import { Truncate } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

type Burn = Outputs["spend"]["burn"][number];

function Forecast({ limitUsd, spentUsd, projectedUsd, runsOutAt, per }: Burn) {
  if (Number(limitUsd) === 0) return "Allows no paid call.";
  if (Number(spentUsd) >= Number(limitUsd)) return <span className="text-danger">All spent.</span>;
  if (runsOutAt)
    return (
      <span className={per === "total" ? undefined : "text-warn"}>
        At this pace it runs out <RelativeTime at={runsOutAt} />.
      </span>
    );
  return projectedUsd
    ? `On pace for ${formatSum(projectedUsd)} ${PERIOD_WORDS[per]}.`
    : "At this pace it lasts over a year.";
}

const shareSpent = ({ spentUsd, limitUsd }: Burn) =>
  Number(limitUsd) > 0 ? Number(spentUsd) / Number(limitUsd) : -1;

/** Every budget or, with `project`, those that bind it. The fullest come first. */
export function BudgetBurn({ project, limit }: { project?: string; limit?: number }) {
  const { data } = useQuery(useTRPC().spend.burn.queryOptions(undefined, AGES));
  const burns = data
    ?.filter((burn) => !project || burn.project === null || burn.project === project)
    .sort((a, b) => shareSpent(b) - shareSpent(a));
  if (!burns) return null;
  if (burns.length === 0)
    return (
      <Card className="flex items-center justify-between gap-4 px-4 py-3 text-muted">
        No budget limits this spend.
        <ButtonLink href={budgetHref(project ?? null)}>Set a budget</ButtonLink>
      </Card>
    );
  return (
    <Section
      title="Budgets"
      actions={limit && burns.length > limit && <SeeAll href="/spend">All budgets</SeeAll>}
    >
      <div className="grid gap-3 sm:grid-cols-2 xl:grid-cols-3">
        {burns.slice(0, limit).map((burn) => (
          <Card key={budgetHref(burn.project)} className="space-y-2 px-4 py-3">
            <div className="flex items-baseline justify-between gap-3">
              <Link href={budgetHref(burn.project)} className="min-w-0 font-medium hover:underline">
                <Truncate>{burn.project ?? "The fleet"}</Truncate>
              </Link>
              <p className="whitespace-nowrap tabular-nums">
                {formatSum(burn.spentUsd)} <span className="text-muted">of {describeLimit(burn)}</span>
              </p>
            </div>
            <BudgetBar {...burn} />
            <p className="text-muted text-xs">
              <Forecast {...burn} />
              {Number(burn.reservedUsd) > 0 && ` ${formatSum(burn.reservedUsd)} is reserved.`}
            </p>
          </Card>
        ))}
      </div>
    </Section>
  );
}
