"use client";

import { useMutation } from "@tanstack/react-query";
import { Boxes, ShieldAlert, TrendingUp, Wallet, X } from "lucide-react";
import type { ReactNode } from "react";
import { ALERT_LOOKS, type AlertKind } from "@/common/alerts";
import { pageHref } from "@/common/links";
import type { Range } from "@/common/ranges";
import { causeLabel } from "@/components/calls/cause";
import type { Incident } from "@/components/crossings/incident-parts";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { formatCount, formatSum, plural } from "@/components/ui/format";
import { UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { fixAt, type Need } from "./need";

type Alert = Outputs["alerts"]["list"]["items"][number];
export type Fleet = Outputs["overview"]["fleet"];

const ALERT_RANKS: Partial<Record<AlertKind, Need["rank"]>> = {
  budget_exhausted: "stopped",
  budget_low: "soon",
  task_budget: "soon",
  run_budget: "soon",
  lanes_unverified: "chore",
};

/** Its panel opens on this page, which keeps its `range`. */
export function incidentNeed(incident: Incident, range: Range): Need {
  const { id, project, outcome, fromModel, toModel, toLane, cause, opening, lastAt } = incident;
  const isCrossed = outcome === "crossed";
  const cost = Number(opening?.costUsd) > 0 && `, for ${formatSum(opening?.costUsd ?? "0")}`;
  return {
    id,
    rank: isCrossed && toLane === "paid" ? "spending" : "soon",
    icon: isCrossed ? TrendingUp : ShieldAlert,
    title: (
      <>
        <UserText>{project}</UserText> {isCrossed ? "crossed to" : "was kept from"} the {toLane} lane{" "}
        {plural(opening?.count ?? 0, "time")}
        {cost}
      </>
    ),
    detail: `${causeLabel(cause)}: ${fromModel ? `${fromModel} → ` : ""}${toModel}`,
    at: lastAt,
    ...fixAt(pageHref("", { range, incident: id }), "Review"),
  };
}

export function Dismiss({ ids, children }: { ids: string[]; children?: ReactNode }) {
  const dismiss = useMutation(useTRPC().alerts.dismiss.mutationOptions());
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={X}
      aria-label={children ? undefined : "Dismiss"}
      needs="alerts:dismiss"
      onClick={(event) => event.detail < 2 && dismiss.mutate({ ids })}
    >
      {children}
    </Button>
  );
}

export function alertNeed(alert: Alert): Need {
  const { id, kind, at, message } = alert;
  const { title, action, href } = ALERT_LOOKS[kind];
  const link = fixAt(href(alert), action);
  return {
    id,
    rank: ALERT_RANKS[kind] ?? "spending",
    icon: alert.model || kind === "lanes_unverified" ? Boxes : Wallet,
    title,
    detail: message,
    at,
    isAlert: true,
    href: link.href,
    fix: (
      <>
        <Dismiss ids={[id]} />
        {link.fix}
      </>
    ),
  };
}

export function modelNeeds(
  { suspended, contradicted, uncurated, hasDiscovered }: Fleet,
  alerts: Alert[],
): Need[] {
  const charged = alerts.filter(({ kind }) => kind === "free_model_charged");
  const kinds = [
    // A model that was charged for has a row of its own.
    [
      charged.length < suspended.count ? suspended : { count: 0, examples: [] },
      "spending",
      "suspended, and paid until confirmed",
      "Review",
    ],
    [contradicted, "soon", "paid in spite of a cheaper curated lane", "See why"],
    [uncurated, "chore", "uncurated, and so paid", "Curate"],
  ] as const;
  return kinds
    .filter(([{ count }]) => count > 0)
    .map(([{ count, examples }, rank, what, action]) => ({
      id: what,
      rank,
      icon: Boxes,
      title: `${plural(count, "model is", "models are")} ${what}`,
      detail:
        examples.join(", ") +
        (count > examples.length ? ` and ${formatCount(count - examples.length)} more` : ""),
      ...fixAt(`/registry?tab=${rank === "chore" && hasDiscovered ? "discovery" : "curation"}`, action),
    }));
}
