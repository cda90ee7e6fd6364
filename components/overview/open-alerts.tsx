"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { ALERT_LOOKS, type AlertKind } from "@/common/alerts";
import { useTRPC } from "@/components/shell/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { RelativeTime } from "@/components/ui/relative-time";
import { UserText } from "@/components/ui/text";

const SHOWN = 8;

const URGENT: AlertKind[] = ["budget_exhausted", "free_model_charged", "charge_past_reservation"];

/** The newest alerts, each with the way to its fix. Dismissing one makes room for an older one. */
export function OpenAlerts() {
  const trpc = useTRPC();
  const { data } = useQuery(trpc.alerts.list.queryOptions({ limit: SHOWN }));
  const dismiss = useMutation(trpc.alerts.dismiss.mutationOptions());
  if (!data?.items.length) return null;
  return (
    <section aria-label="Alerts" className="space-y-2">
      {data.items.map((alert) => {
        const { action, href } = ALERT_LOOKS[alert.kind];
        const tone = URGENT.includes(alert.kind) ? "danger" : "warn";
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
