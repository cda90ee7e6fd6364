"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { AlertKind } from "@/common/alerts";
import { budgetHref } from "@/components/budgets/budget-card";
import { useTRPC } from "@/components/shell/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { RelativeTime } from "@/components/ui/relative-time";
import { UserText } from "@/components/ui/text";
import type { Tone } from "@/components/ui/tone";
import type { Outputs } from "@/server/api/trpc/router";

type Alert = Outputs["alerts"]["list"]["items"][number];

const SHOWN = 8;

const toBudget = { action: "Raise budget", href: ({ project }: Alert) => budgetHref(project) };
const toModel = {
  action: "Review model",
  href: ({ model }: Alert) => `/registry?${new URLSearchParams({ model: model ?? "" })}`,
};

const LOOKS: Record<AlertKind, { tone: Tone; action: string; href: (alert: Alert) => string }> = {
  budget_low: { tone: "warn", ...toBudget },
  budget_exhausted: { tone: "danger", ...toBudget },
  free_model_charged: { tone: "danger", ...toModel },
  charge_past_reservation: { tone: "danger", ...toModel },
  unusual_spend: {
    tone: "warn",
    action: "See who",
    href: ({ project }) =>
      `/spend?${new URLSearchParams({ days: "7", ...(project && { project, by: "agent" }) })}`,
  },
  lanes_unverified: { tone: "warn", action: "Verify", href: () => "/registry?lane=unverified" },
};

/** The newest alerts, each with the way to its fix. Dismissing one makes room for an older one. */
export function OpenAlerts() {
  const trpc = useTRPC();
  const { data } = useQuery(trpc.alerts.list.queryOptions({ limit: SHOWN }));
  const dismiss = useMutation(trpc.alerts.dismiss.mutationOptions());
  if (!data?.items.length) return null;
  return (
    <section aria-label="Alerts" className="space-y-2">
      {data.items.map((alert) => {
        const { tone, action, href } = LOOKS[alert.kind];
        const actions = (
          <>
            <ButtonLink size="sm" href={href(alert)}>
              {action}
            </ButtonLink>
            <Button
              size="sm"
              variant="ghost"
              icon={X}
              aria-label="Dismiss"
              needs="alerts:dismiss"
              onClick={() => dismiss.mutate({ ids: [alert.id] })}
            />
          </>
        );
        return (
          <Callout key={alert.id} tone={tone} action={actions}>
            <UserText className="mr-2 font-medium">{alert.message}</UserText>
            <span className="whitespace-nowrap text-muted">
              <RelativeTime at={alert.at} />
            </span>
          </Callout>
        );
      })}
      {data.nextCursor && <p className="text-muted">Dismiss some to see older alerts.</p>}
    </section>
  );
}
