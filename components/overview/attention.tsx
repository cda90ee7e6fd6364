"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatCount, plural } from "@/components/ui/format";
import { UserText } from "@/components/ui/text";
import type { Tone } from "@/components/ui/tone";
import type { Outputs } from "@/server/api/trpc/router";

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
  const parkedTasks = useQuery(trpc.tasks.throughput.queryOptions({ range: "1h" })).data?.open.parked ?? 0;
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
