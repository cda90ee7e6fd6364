"use client";

import { useQuery } from "@tanstack/react-query";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { PERIOD_WORDS } from "@/common/budgets";
import { AGES } from "@/components/agents/list-filters";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatSum, plural } from "@/components/ui/format";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import type { Outputs } from "@/server/api/trpc/router";
import { BudgetDialog } from "./budget-dialog";
import { BudgetBar, describeLimit } from "./budget-look";
import { TimeZoneDialog } from "./time-zone-dialog";

type Money = Omit<Outputs["budgets"]["fleet"], "timeZone">;

const editedParser = parseAsStringLiteral(["fleet", "project"]);
const skeleton = <Skeleton className="h-17" />;

function BudgetCard({ project, money, children }: { project?: string; money: Money; children?: ReactNode }) {
  const [edited, setEdited] = useQueryState("budget", editedParser);
  const { budget, spentUsd, reservedUsd, unpriced } = money;
  const [whose, title] = project ? (["project", "Budget"] as const) : (["fleet", "Fleet budget"] as const);
  return (
    <Card className="flex items-center gap-4 px-4 py-3">
      <div className="min-w-0 flex-1 space-y-0.5">
        <h2 className="font-semibold">
          {title} <span className="ml-1 font-normal tabular-nums">{describeLimit(budget)}</span>
        </h2>
        <p className="text-muted tabular-nums">
          {formatSum(budget?.spentUsd ?? spentUsd)} spent {PERIOD_WORDS[budget?.per ?? "total"]}
          {Number(reservedUsd) > 0 && `, ${formatSum(reservedUsd)} reserved`}.{" "}
          {unpriced > 0 && <span className="text-warn">{plural(unpriced, "unpriced attempt")} in all. </span>}
          {children}
        </p>
        {budget && (
          <div className="pt-1.5 empty:hidden">
            <BudgetBar {...budget} />
          </div>
        )}
      </div>
      <Button
        needs="ceilings:tighten"
        aria-label={`Change ${title.toLowerCase()}`}
        onClick={() => setEdited(whose)}
      >
        Change
      </Button>
      {edited === whose && (
        <BudgetDialog project={project} current={budget} onClose={() => setEdited(null)} />
      )}
    </Card>
  );
}

export function ProjectBudgetCard({ project }: { project: string }) {
  const query = useQuery(useTRPC().projects.show.queryOptions({ name: project }, AGES));
  return (
    <QueryState query={query} skeleton={skeleton}>
      {(money) => <BudgetCard project={project} money={money} />}
    </QueryState>
  );
}

export function FleetBudgetCard() {
  const query = useQuery(useTRPC().budgets.fleet.queryOptions(undefined, AGES));
  const [isChangingZone, setChangingZone] = useState(false);
  return (
    <QueryState query={query} skeleton={skeleton}>
      {({ timeZone, ...money }) => (
        <>
          <BudgetCard money={money}>
            Days begin in{" "}
            <button
              type="button"
              className="link"
              aria-label={`Change the time zone, now ${timeZone}`}
              onClick={() => setChangingZone(true)}
            >
              {timeZone}
            </button>
            .
          </BudgetCard>
          {isChangingZone && <TimeZoneDialog current={timeZone} onClose={() => setChangingZone(false)} />}
        </>
      )}
    </QueryState>
  );
}
