"use client";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { CallDetails } from "@/components/calls/call-details";
import { causeLabel } from "@/components/calls/cause";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { formatCount, formatSum, formatTime, plural } from "@/components/ui/format";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { SidePanel } from "@/components/ui/side-panel";
import { UserText } from "@/components/ui/text";
import { AcknowledgeForm } from "./acknowledge-form";
import { CrossingActions } from "./crossing-actions";
import { type Crossing, CrossingStory, LaneMove, OUTCOME_LOOK } from "./crossing-parts";
import { IncidentCallers } from "./incident-callers";
import { type Incident, IncidentCost } from "./incident-parts";

function Acknowledgement({ incident }: { incident: Incident }) {
  const { acknowledgedAt, acknowledgedBy, note, opening } = incident;
  if (!acknowledgedAt) return null;
  return (
    <Callout tone={opening ? "neutral" : "ok"}>
      <UserText>{acknowledgedBy}</UserText> acknowledged it <RelativeTime at={acknowledgedAt} />.{" "}
      {opening
        ? `It has happened ${plural(opening.count, "more time")} since${Number(opening.costUsd) > 0 ? `, for ${formatSum(opening.costUsd)}` : ""}.`
        : "It reopens if it happens again."}
      {note && <UserText className="block text-muted">{note}</UserText>}
    </Callout>
  );
}

export function IncidentPanel({ id, onClose }: { id: string; onClose: () => void }) {
  const query = useQuery(useTRPC().crossings.incident.queryOptions({ id }, { gcTime: 0 }));
  const { data } = query;
  // As of when the panel opened, or a storm would change the buttons' agents under the pointer.
  const [latest, setLatest] = useState<Crossing[]>();
  if (data && !latest) setLatest(data.latest);
  const example = latest?.[0];
  return (
    <SidePanel
      onClose={onClose}
      title={
        data ? `${OUTCOME_LOOK[data.outcome].label}: ${causeLabel(data.cause).toLowerCase()}` : "Incident"
      }
      description={data && <UserText>{data.project}</UserText>}
      footer={example && <CrossingActions crossing={example} />}
    >
      <QueryState query={query}>
        {(incident) => (
          <>
            {example && (
              <Callout tone={OUTCOME_LOOK[example.outcome].tone} icon={OUTCOME_LOOK[example.outcome].icon}>
                <CrossingStory crossing={example} />
              </Callout>
            )}
            <Acknowledgement incident={incident} />
            {incident.opening && <AcknowledgeForm ids={[id]} />}
            <DescriptionList>
              <Detail label="Lanes">
                <LaneMove crossing={incident} />
              </Detail>
              <Detail label="Times">{formatCount(incident.count)}</Detail>
              <Detail label="Cost">
                <IncidentCost incident={incident} />
              </Detail>
              <Detail label="First seen">{formatTime(incident.firstAt)}</Detail>
              <Detail label="Last seen">{formatTime(incident.lastAt)}</Detail>
            </DescriptionList>
            <IncidentCallers project={incident.project} latest={latest ?? []} />
            {example?.callId && <CallDetails id={example.callId} />}
          </>
        )}
      </QueryState>
    </SidePanel>
  );
}
