"use client";

import { useQuery } from "@tanstack/react-query";
import { CallDetails } from "@/components/calls/call-details";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { formatTime } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { QueryState } from "@/components/ui/query-state";
import { SidePanel } from "@/components/ui/side-panel";
import { UserText } from "@/components/ui/text";
import { CrossingActions } from "./crossing-actions";
import { type Crossing, CrossingCost, CrossingStory, LaneMove, OUTCOME_LOOK } from "./crossing-parts";

type CrossingPanelProps = {
  id: string /** The list's copy, shown until the query answers. */;
  listed: Crossing | undefined;
  onClose: () => void;
};

export function CrossingPanel({ id, listed, onClose }: CrossingPanelProps) {
  const query = useQuery(useTRPC().crossings.get.queryOptions({ id }, { placeholderData: listed }));
  const { data } = query;
  return (
    <SidePanel
      onClose={onClose}
      title={
        data
          ? `${OUTCOME_LOOK[data.outcome].label} ${data.outcome === "crossed" ? "to" : "from"} the ${data.toLane} lane`
          : "Crossing"
      }
      description={data && formatTime(data.at)}
      footer={data && <CrossingActions crossing={data} />}
    >
      <QueryState query={query}>
        {(crossing) => (
          <>
            <Callout tone={OUTCOME_LOOK[crossing.outcome].tone} icon={OUTCOME_LOOK[crossing.outcome].icon}>
              <CrossingStory crossing={crossing} />
            </Callout>
            <DescriptionList>
              <Detail label="Lanes">
                <LaneMove crossing={crossing} />
              </Detail>
              <Detail label="Ceiling then">
                <LaneBadge lane={crossing.ceiling} />
              </Detail>
              <Detail label="Cost">
                <CrossingCost crossing={crossing} />
              </Detail>
              <Detail label="Project">
                <UserText>{crossing.project}</UserText>
              </Detail>
              <Detail label="Agent">{crossing.agent && <UserText>{crossing.agent}</UserText>}</Detail>
              <Detail label="Policy revision">{crossing.revision}</Detail>
            </DescriptionList>
            {crossing.callId && <CallDetails id={crossing.callId} />}
          </>
        )}
      </QueryState>
    </SidePanel>
  );
}
