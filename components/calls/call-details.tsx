"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/shell/trpc";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { formatDuration } from "@/components/ui/format";
import { QueryState } from "@/components/ui/query-state";
import { UserText } from "@/components/ui/text";
import type { Tone } from "@/components/ui/tone";
import type { Outputs } from "@/server/api/trpc/router";
import { AttemptList } from "./attempt-list";
import { causeLabel } from "./cause";

const OUTCOMES: Record<Outputs["calls"]["get"]["outcome"], { label: string; tone: Tone }> = {
  running: { label: "Under way", tone: "accent" },
  answered: { label: "Answered", tone: "ok" },
  failed: { label: "Failed", tone: "warn" },
  refused: { label: "Refused", tone: "neutral" },
  cut: { label: "Cut off", tone: "neutral" },
  abandoned: { label: "Left by the client", tone: "neutral" },
};

/** One call and its attempts, for any side panel. */
export function CallDetails({ id }: { id: string }) {
  const query = useQuery(useTRPC().calls.get.queryOptions({ id }));
  return (
    <QueryState query={query}>
      {(call) => (
        <Section
          title="The call"
          actions={<Badge tone={OUTCOMES[call.outcome].tone}>{OUTCOMES[call.outcome].label}</Badge>}
        >
          <AttemptList attempts={call.attempts} />
          <DescriptionList>
            <Detail label="Asked for">
              <UserText mono>{call.requested}</UserText>
              {call.stream && <span className="text-muted">, streamed</span>}
            </Detail>
            {call.droppedPin && (
              <Detail label="Dropped pin">
                <UserText mono>{call.droppedPin}</UserText>
              </Detail>
            )}
            {call.cause && <Detail label="Ended by">{causeLabel(call.cause)}</Detail>}
            <Detail label="Client got">{call.status && `HTTP ${call.status}`}</Detail>
            <Detail label="Took">{call.durationMs === null ? null : formatDuration(call.durationMs)}</Detail>
            <Detail label="Call id">
              <UserText mono className="select-all">
                {call.id}
              </UserText>
            </Detail>
          </DescriptionList>
        </Section>
      )}
    </QueryState>
  );
}
