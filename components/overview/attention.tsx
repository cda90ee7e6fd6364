"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AGES } from "@/components/agents/list-filters";
import { useTRPC } from "@/components/shell/trpc";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatCount, formatUsd, plural } from "@/components/ui/format";
import { RANGE_WORDS, usePeriod } from "@/components/ui/range";
import { UserText } from "@/components/ui/text";
import type { Tone } from "@/components/ui/tone";
import type { Outputs } from "@/server/api/trpc/router";

const TO_PAID = { outcome: "crossed", toLane: "paid" } as const;

type Fleet = Outputs["overview"]["fleet"];
type Item = { count: number; tone: Tone; title: string; detail?: ReactNode; href: string; action: string };

function models({ count, examples }: Fleet["suspended"], what: string) {
  const detail = (
    <>
      <UserText mono>{examples.join(", ")}</UserText>
      {count > examples.length && ` and ${formatCount(count - examples.length)} more`}
    </>
  );
  return {
    count,
    title: `${plural(count, "model is", "models are")} ${what}`,
    detail,
    href: "/registry?tab=curation",
  };
}

/** What waits for a person, most urgent first, each with the way to its fix. */
export function Attention({ fleet, stalledAgents }: { fleet: Fleet; stalledAgents: number }) {
  const trpc = useTRPC();
  const period = usePeriod();
  const parkedTasks = useQuery(trpc.tasks.throughput.queryOptions({ range: "1h" })).data?.open.parked ?? 0;
  const toPaid = useQuery(trpc.crossings.chart.queryOptions({ ...period, ...TO_PAID }, AGES)).data;
  const items: Item[] = [
    { ...models(fleet.suspended, "suspended, and paid until confirmed"), tone: "danger", action: "Review" },
    {
      count: stalledAgents,
      tone: "danger",
      title: `${plural(stalledAgents, "agent has", "agents have")} stalled`,
      href: "/agents?state=stalled",
      action: "Show",
    },
    {
      count: parkedTasks,
      tone: "danger",
      title: `${plural(parkedTasks, "task is", "tasks are")} parked`,
      href: "/tasks?state=parked",
      action: "Show",
    },
    {
      count: toPaid?.crossed ?? 0,
      tone: "warn",
      title: `${plural(toPaid?.crossed ?? 0, "crossing")} to the paid lane ${RANGE_WORDS[period.range]}`,
      detail: toPaid && `${formatUsd(toPaid.costUsd)} in known cost`,
      href: `/crossings?${new URLSearchParams({ range: period.range, ...TO_PAID })}`,
      action: "See why",
    },
    {
      ...models(fleet.contradicted, "paid in spite of a cheaper curated lane"),
      tone: "warn",
      action: "See why",
    },
    { ...models(fleet.uncurated, "uncurated, and so paid"), tone: "neutral", action: "Curate" },
  ];
  const due = items.filter(({ count }) => count > 0);
  if (due.length === 0) return null;
  return (
    <section aria-label="Needs attention" className="space-y-2">
      {due.map(({ tone, title, detail, href, action }) => (
        <Callout
          key={`${href} ${action}`}
          tone={tone}
          action={
            <ButtonLink size="sm" href={href}>
              {action}
            </ButtonLink>
          }
        >
          <span className="mr-2 font-medium">{title}</span>
          <span className="text-muted max-sm:hidden">{detail}</span>
        </Callout>
      ))}
    </section>
  );
}
