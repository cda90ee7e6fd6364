"use client";

import { useQuery } from "@tanstack/react-query";
import { CallsLink } from "@/components/calls/calls-link";
import { useTRPC } from "@/components/shell/trpc";
import { TaskLink } from "@/components/tasks/task-look";
import { Section } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { plural } from "@/components/ui/format";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { SidePanel } from "@/components/ui/side-panel";
import { UserText } from "@/components/ui/text";
import { Progress } from "./agent-columns";
import { AgentStatus, Spend } from "./agent-look";
import { BindingHolds, HoldButton } from "./hold-controls";
import { AGES } from "./list-filters";
import { Timeline } from "./timeline";

export function AgentPanel({
  project,
  name,
  onClose,
}: {
  project: string;
  name: string;
  onClose: () => void;
}) {
  const query = useQuery(useTRPC().agents.get.queryOptions({ project, name }, AGES));
  return (
    <SidePanel
      title={<UserText>{name}</UserText>}
      description={<UserText>{project}</UserText>}
      onClose={onClose}
      footer={query.data && <HoldButton target={{ scope: "agent", project, agent: name }} />}
    >
      <QueryState query={query}>
        {(agent) => (
          <>
            <BindingHolds {...agent} />
            <DescriptionList>
              <Detail label="State">
                <AgentStatus state={agent.state} />
              </Detail>
              <Detail label="Task">{agent.task && <TaskLink {...agent.task} />}</Detail>
              {agent.executor && <Detail label="Executor">{agent.executor}</Detail>}
              <Detail label="Progress">
                <Progress {...agent} />
              </Detail>
              <Detail label="Last heartbeat">
                <RelativeTime at={agent.lastHeartbeatAt} />
              </Detail>
              <Detail label="Last call">
                <RelativeTime at={agent.lastCallAt} />
                {agent.lastCallAt && <CallsLink filter={{ project, agent: name }}>See its calls</CallsLink>}
              </Detail>
              <Detail label="Spend, 24 h">
                <Spend {...agent} />
                <span className="text-muted"> · {plural(agent.answered, "answered call")}</span>
              </Detail>
            </DescriptionList>
            <Section title="Timeline">
              <Timeline moments={agent.timeline} />
            </Section>
          </>
        )}
      </QueryState>
    </SidePanel>
  );
}
