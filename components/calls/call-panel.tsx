"use client";

import { useQuery } from "@tanstack/react-query";
import { CrossingStory, OUTCOME_LOOK } from "@/components/crossings/crossing-parts";
import { useTRPC } from "@/components/shell/trpc";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Detail } from "@/components/ui/description-list";
import { formatTime } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { SidePanel } from "@/components/ui/side-panel";
import { UserText } from "@/components/ui/text";
import { CallDetails } from "./call-details";
import { CallerActions } from "./caller-actions";

export function CallPanel({ id, onClose }: { id: string; onClose: () => void }) {
  const { data: call } = useQuery(useTRPC().calls.get.queryOptions({ id }));
  return (
    <SidePanel
      onClose={onClose}
      title={call ? <UserText>{call.requested}</UserText> : "Call"}
      description={call && formatTime(call.startedAt)}
      footer={
        call && (
          <CallerActions
            key={id}
            project={call.project}
            agent={call.agent}
            reached={call.attempts.find(({ lane }) => lane === "paid")?.lane}
          >
            {call.taskId && (
              <ButtonLink variant="ghost" href={`/tasks?task=${call.taskId}`}>
                Open its task
              </ButtonLink>
            )}
          </CallerActions>
        )
      }
    >
      {call?.crossings.map((crossing) => {
        const { tone, icon } = OUTCOME_LOOK[crossing.outcome];
        return (
          <Callout key={crossing.id} tone={tone} icon={icon}>
            <CrossingStory crossing={crossing} />
          </Callout>
        );
      })}
      <CallDetails id={id}>
        {call && (
          <>
            <Detail label="Project">
              <UserText>{call.project}</UserText>
            </Detail>
            <Detail label="Agent">{call.agent && <UserText>{call.agent}</UserText>}</Detail>
            <Detail label="Ceiling then">
              <LaneBadge lane={call.ceiling} />
            </Detail>
          </>
        )}
      </CallDetails>
    </SidePanel>
  );
}
