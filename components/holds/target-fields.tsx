"use client";

import { AgentPicker, ProjectPicker } from "@/components/projects/pickers";
import { Field } from "@/components/ui/field";
import { Segmented } from "@/components/ui/segmented";
import type { Inputs } from "@/server/api/trpc/router";

export type HoldTarget = Inputs["holds"]["covered"];

const SCOPES = [
  { value: "fleet", label: "The fleet" },
  { value: "project", label: "A project" },
  { value: "agent", label: "An agent" },
] as const;

export function isComplete({ scope, project, agent, taskId }: HoldTarget): boolean {
  return Boolean({ fleet: true, project, agent, task: taskId }[scope]);
}

export function TargetFields({
  target,
  onChange,
}: {
  target: HoldTarget;
  onChange: (target: HoldTarget) => void;
}) {
  const { scope, project, agent } = target;
  return (
    <>
      <Field label="What to hold">
        <Segmented
          value={scope}
          options={SCOPES}
          onChange={(next) => onChange({ scope: next, project: next === "fleet" ? undefined : project })}
          className="w-full"
        />
      </Field>
      {scope !== "fleet" && (
        <div className="grid gap-4 sm:auto-cols-fr sm:grid-flow-col">
          <Field label="Project">
            <ProjectPicker
              value={project}
              onChange={(next) => onChange({ scope, project: next })}
              placeholder="Choose a project"
            />
          </Field>
          {scope === "agent" && (
            <Field label="Agent">
              <AgentPicker
                project={project}
                value={agent}
                onChange={(next) => onChange({ ...target, agent: next })}
                placeholder="Choose an agent"
              />
            </Field>
          )}
        </div>
      )}
    </>
  );
}
