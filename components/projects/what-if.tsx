"use client";

import { useQuery } from "@tanstack/react-query";
import type { Lane } from "@/common/lanes";
import { useTRPC } from "@/components/shell/trpc";
import { Card } from "@/components/ui/card";
import { formatCount, formatSum, formatTime, plural } from "@/components/ui/format";
import { QueryState, Skeleton } from "@/components/ui/query-state";

const FATES = [
  ["rerouted", "Rerouted", "to a cheaper model"],
  ["refused", "Refused", "no model left"],
  ["failed", "Failed", "cheaper ones were down"],
] as const;

function Figure({ label, value, hint }: { label: string; value: string; hint: string }) {
  return (
    <div className="min-w-0">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="font-semibold text-base tabular-nums">{value}</dd>
      <dd className="text-muted text-xs">{hint}</dd>
    </div>
  );
}

/** What a lower ceiling would have done to recent calls. */
export function WhatIf(input: { project: string | undefined; ceiling: Lane }) {
  const query = useQuery(useTRPC().routing.replayCeiling.queryOptions(input, { gcTime: 0 }));
  return (
    <QueryState query={query} skeleton={<Skeleton className="h-32" />}>
      {(replay) => (
        <Card role="region" aria-label="What if">
          <p className="border-b bg-subtle px-3 py-2">
            <span className="font-medium">Had it been {input.ceiling}</span>{" "}
            <span className="text-muted">since {formatTime(replay.since)}</span>
          </p>
          <dl className="grid grid-cols-2 gap-3 px-3 py-2.5 sm:grid-cols-4">
            {FATES.map(([fate, label, hint]) => (
              <Figure key={fate} label={label} value={formatCount(replay[fate])} hint={hint} />
            ))}
            <Figure
              label="Spend avoided"
              value={formatSum(replay.avoidedUsd)}
              hint={
                replay.unpriced > 0 ? `plus ${plural(replay.unpriced, "unpriced attempt")}` : "in that time"
              }
            />
          </dl>
        </Card>
      )}
    </QueryState>
  );
}
