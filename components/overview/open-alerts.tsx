"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { ALERT_LOOKS, type AlertKind } from "@/common/alerts";
import { useTRPC } from "@/components/shell/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { UserText } from "@/components/ui/text";

const SHOWN = 3;

const URGENT: AlertKind[] = ["budget_exhausted", "free_model_charged", "charge_past_reservation"];

/** The newest alerts, each with the way to its fix. */
export function OpenAlerts() {
  const trpc = useTRPC();
  const { data } = useQuery(trpc.alerts.list.queryOptions({ limit: 200 }));
  const dismiss = useMutation(trpc.alerts.dismiss.mutationOptions());
  const [isExpanded, setExpanded] = useState(false);
  if (!data?.items.length) return null;
  return (
    <section aria-label="Alerts" className="space-y-2">
      {data.items.slice(0, isExpanded ? undefined : SHOWN).map((alert) => {
        const { action, href } = ALERT_LOOKS[alert.kind];
        const tone = URGENT.includes(alert.kind) ? "danger" : "warn";
        const actions = (
          <>
            <ButtonLink size="sm" href={href(alert)} className="max-sm:hidden">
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
            <ButtonLink size="sm" href={href(alert)} className="mt-2 flex w-fit sm:hidden">
              {action}
            </ButtonLink>
          </Callout>
        );
      })}
      {data.items.length > SHOWN && (
        <div className="flex justify-between">
          <Button size="sm" variant="ghost" onClick={() => setExpanded(!isExpanded)}>
            {isExpanded ? "Show fewer" : `Show ${plural(data.items.length - SHOWN, "older alert")}`}
          </Button>
          {isExpanded && (
            <Button
              size="sm"
              variant="ghost"
              needs="alerts:dismiss"
              onClick={() => dismiss.mutate({ ids: data.items.map(({ id }) => id) })}
            >
              Dismiss all
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
