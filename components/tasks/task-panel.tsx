"use client";

import { useQuery } from "@tanstack/react-query";
import { MAX_ATTEMPTS } from "@/common/tasks";
import { Spend } from "@/components/agents/agent-look";
import { BindingHolds } from "@/components/agents/hold-controls";
import { AGES } from "@/components/agents/list-filters";
import { CallsLink } from "@/components/calls/calls-link";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { formatUsd, plural } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { SidePanel } from "@/components/ui/side-panel";
import { UserText } from "@/components/ui/text";
import { PriorityField, TaskActions } from "./task-actions";
import { Payload, TaskExecutions } from "./task-executions";
import { type Task, TaskStatus } from "./task-look";

function Note({ note, state, isStalled, readyAt, whyQueued }: Task) {
  // A hold has a callout of its own, with Release.
  if (!note || whyQueued === "held") return null;
  return (
    <Callout tone={state === "parked" || isStalled ? "danger" : "neutral"}>
      <UserText>{note}</UserText>
      {readyAt && (
        <>
          {" Next try "}
          <RelativeTime at={readyAt} />.
        </>
      )}
    </Callout>
  );
}

export function TaskPanel({ id, onClose }: { id: string; onClose: () => void }) {
  const query = useQuery(useTRPC().tasks.get.queryOptions({ id }, AGES));
  const { data } = query;
  return (
    <SidePanel
      title={<UserText>{data?.title ?? "Task"}</UserText>}
      description={<UserText mono>{id}</UserText>}
      onClose={onClose}
      footer={data && data.state !== "completed" && <TaskActions key={id} task={data} />}
    >
      <QueryState query={query}>
        {(task) => (
          <>
            {task.state !== "completed" && <BindingHolds {...task} />}
            <Note {...task} />
            <DescriptionList>
              <Detail label="State">
                <TaskStatus {...task} />
              </Detail>
              <Detail label="Project">
                <UserText>{task.project}</UserText>
              </Detail>
              <Detail label="Ceiling">
                {task.ceiling ? <LaneBadge lane={task.ceiling} /> : "The project's"}
              </Detail>
              <Detail label="Budget">{task.budgetUsd ? formatUsd(task.budgetUsd) : "The project's"}</Detail>
              <Detail label="Executor">{task.executor ?? "Any"}</Detail>
              <Detail label="Priority">
                <PriorityField task={task} />
              </Detail>
              <Detail label="Attempts used">{`${task.attempts} of ${MAX_ATTEMPTS}`}</Detail>
              <Detail label="Spend">
                <Spend {...task} />
                <CallsLink filter={{ task: id }}>{plural(task.calls, "call")}</CallsLink>
              </Detail>
              <Detail label="Added">
                <RelativeTime at={task.createdAt} /> by <UserText>{task.createdBy}</UserText>
              </Detail>
            </DescriptionList>
            {task.input && (
              <Section title="Input">
                <Payload value={task.input} />
              </Section>
            )}
            {task.executions.length > 0 && (
              <Section title="Executions">
                <TaskExecutions {...task} />
              </Section>
            )}
          </>
        )}
      </QueryState>
    </SidePanel>
  );
}
