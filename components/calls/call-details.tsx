"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { formatDuration, formatUsd } from "@/components/ui/format";
import { QueryState } from "@/components/ui/query-state";
import { UserText } from "@/components/ui/text";
import { AttemptList } from "./attempt-list";
import { CallBadge, CallCost } from "./call-parts";
import { causeLabel } from "./cause";

/** One call and its attempts, for any side panel. `children` are further `Detail`s. */
export function CallDetails({ id, children }: { id: string; children?: ReactNode }) {
  const query = useQuery(useTRPC().calls.get.queryOptions({ id }));
  if (query.error?.data?.code === "NOT_FOUND")
    return (
      <Callout title="This call is not on record">
        Calls and their attempts are deleted after the retention period. Crossings and totals are kept.
      </Callout>
    );
  return (
    <QueryState query={query}>
      {(call) => (
        <Section title="The call" actions={<CallBadge call={call} />}>
          <AttemptList call={call} />
          <DescriptionList>
            <Detail label="Asked for">
              <UserText mono>{call.requested}</UserText>
              <span className="text-muted">
                {" "}
                · {causeLabel(call.wire)}
                {call.stream && ", streamed"}
              </span>
            </Detail>
            {call.droppedPin && (
              <Detail label="Dropped pin">
                <UserText mono>{call.droppedPin}</UserText>
              </Detail>
            )}
            {call.cause && <Detail label="Ended by">{causeLabel(call.cause)}</Detail>}
            <Detail label="Client got">{call.status && `HTTP ${call.status}`}</Detail>
            <Detail label="Took">{call.durationMs === null ? null : formatDuration(call.durationMs)}</Detail>
            <Detail label="Cost in all">
              <CallCost call={call} />
            </Detail>
            {call.neededUsd && (
              <Detail label="Headroom needed">
                {formatUsd(call.neededUsd)}
                <span className="text-muted"> · in every budget, for its worst case</span>
              </Detail>
            )}
            {children}
            <Detail label="Call id">
              <CopyField value={call.id} label="call id" className="-my-1.5" />
            </Detail>
          </DescriptionList>
        </Section>
      )}
    </QueryState>
  );
}
