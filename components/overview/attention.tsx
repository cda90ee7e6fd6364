"use client";

import { CircleCheck } from "lucide-react";
import Link from "next/link";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { IncidentPanel } from "@/components/crossings/incident-panel";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import { NewRowsPill, useLiveRows } from "@/components/ui/live-rows";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { UserText } from "@/components/ui/text";
import { TONE_TEXT, TONE_WASH } from "@/components/ui/tone";
import { Dismiss, type Fleet } from "./money-needs";
import type { Need } from "./need";
import type { useNeeds } from "./use-needs";

const FOLDED_ROWS = 5;
const FEW_ALERTS = 3;
const TONES = { spending: "danger", stopped: "danger", soon: "warn", chore: "neutral" } as const;

function NeedRow({ need: { rank, icon: Icon, title, detail, at, href, fix } }: { need: Need }) {
  const tone = TONES[rank];
  return (
    <li className="flex min-h-13 items-center gap-3 px-3 py-2 sm:px-4">
      <span
        className={cn(
          "grid size-7 shrink-0 place-items-center rounded-md border",
          TONE_WASH[tone],
          TONE_TEXT[tone],
        )}
      >
        <Icon className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1">
        <Link
          href={href}
          scroll={!href.startsWith("?")}
          className="line-clamp-2 w-fit font-medium hover:underline"
        >
          {title}
        </Link>
        {detail && <UserText className="line-clamp-4 text-left text-muted text-xs">{detail}</UserText>}
      </div>
      <span className="text-muted text-xs max-sm:hidden">{at && <RelativeTime at={at} />}</span>
      <div className="flex shrink-0 justify-end gap-1 sm:w-36">{fix}</div>
    </li>
  );
}

function NeedList({ needs }: { needs: Need[] }) {
  const [isWhole, setWhole] = useState(false);
  const { rows, waiting, reveal, pointerProps } = useLiveRows(needs, ({ id }) => id, {
    listKey: "needs",
    paused: false,
  });
  const alertIds = rows.filter(({ isAlert }) => isAlert).map(({ id }) => id);
  const hidden = isWhole || rows.length <= FOLDED_ROWS + 1 ? 0 : rows.length - FOLDED_ROWS;
  return (
    <Section
      title="Needs attention"
      actions={
        alertIds.length > FEW_ALERTS && (
          <Dismiss ids={alertIds}>Dismiss {formatCount(alertIds.length)} alerts</Dismiss>
        )
      }
    >
      <div {...pointerProps}>
        <NewRowsPill count={waiting} onClick={reveal} />
        <Card>
          <ol aria-label="Needs attention" className="divide-y">
            {rows.slice(0, rows.length - hidden).map((need) => (
              <NeedRow key={need.id} need={need} />
            ))}
          </ol>
          {hidden > 0 && (
            <div className="flex justify-center border-t p-1">
              <Button variant="ghost" size="sm" onClick={() => setWhole(true)}>
                Show {formatCount(hidden)} more
              </Button>
            </div>
          )}
        </Card>
      </div>
    </Section>
  );
}

/** What waits for a person, most urgent first, each with its fix. */
export function Attention({ fleet, query }: { fleet: Fleet; query: ReturnType<typeof useNeeds> }) {
  const [incidentId, setIncidentId] = useQueryState("incident");
  const allClear = fleet.setup.call && (
    <Card className="flex items-center gap-2.5 px-4 py-3">
      <CircleCheck className="text-ok" />
      <span className="font-medium">Nothing needs attention.</span>
    </Card>
  );
  return (
    <>
      <QueryState query={query} skeleton={<Skeleton className="h-12" />}>
        {(needs) => (needs.length > 0 ? <NeedList needs={needs} /> : allClear)}
      </QueryState>
      {incidentId && <IncidentPanel key={incidentId} id={incidentId} onClose={() => setIncidentId(null)} />}
    </>
  );
}
