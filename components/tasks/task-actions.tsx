"use client";

import { useMutation } from "@tanstack/react-query";
import { Ban, Play, RotateCcw } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { MAX_PRIORITY, OPEN_STATES } from "@/common/tasks";
import { HoldButton } from "@/components/agents/hold-controls";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { UserText } from "@/components/ui/text";
import { useRefusal } from "@/components/ui/viewer";
import type { Task } from "./task-look";

const isOpen = ({ state }: Task) => OPEN_STATES.some((open) => open === state);

export function RetryButton({ task, ...look }: { task: Task } & ComponentProps<typeof Button>) {
  const retry = useMutation(useTRPC().tasks.retry.mutationOptions());
  // In a list, the second half of a double click would land on the next task.
  return (
    <Button
      {...look}
      icon={RotateCcw}
      needs="tasks:manage"
      pending={retry.isPending}
      onClick={(event) => event.detail < 2 && retry.mutate({ id: task.id })}
    >
      {task.readyAt ? "Retry now" : "Retry"}
    </Button>
  );
}

export function TaskActions({ task }: { task: Task }) {
  const { tasks } = useTRPC();
  const resume = useMutation(tasks.resume.mutationOptions());
  const cancel = useMutation(tasks.cancel.mutationOptions());
  const [isCancelling, setCancelling] = useState(false);
  const { id, state } = task;
  return (
    <>
      {isOpen(task) && (
        <>
          <Button icon={Ban} needs="tasks:manage" onClick={() => setCancelling(true)}>
            Cancel task
          </Button>
          <HoldButton target={{ scope: "task", taskId: id }} />
        </>
      )}
      {(state === "parked" || state === "cancelled" || task.readyAt) && (
        <RetryButton task={task} variant="primary" />
      )}
      {state === "waiting" && (
        <Button
          variant="primary"
          icon={Play}
          needs="tasks:manage"
          pending={resume.isPending}
          onClick={() => resume.mutate({ id })}
        >
          Resume
        </Button>
      )}
      {isCancelling && (
        <FormDialog
          title="Cancel this task?"
          onClose={() => setCancelling(false)}
          onSubmit={() => cancel.mutateAsync({ id }).then(() => setCancelling(false))}
          submitLabel="Cancel the task"
          danger
        >
          <p>
            <UserText className="font-medium">{task.title}</UserText>{" "}
            {state === "running"
              ? "is running. Its lease ends and its calls are cut."
              : "will not run unless someone retries it."}
          </p>
        </FormDialog>
      )}
    </>
  );
}

/** Saved when the field is left, or on Enter. */
export function PriorityField({ task }: { task: Task }) {
  const prioritise = useMutation(useTRPC().tasks.prioritise.mutationOptions());
  const refusal = useRefusal("tasks:manage");
  if (refusal || !isOpen(task)) return task.priority;
  return (
    <Input
      key={`${task.id} ${task.priority}`}
      type="number"
      aria-label="Priority"
      min={-MAX_PRIORITY}
      max={MAX_PRIORITY}
      defaultValue={task.priority}
      className="-my-1 h-7 w-20"
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      onBlur={({ target: { value } }) => {
        if (value && Number(value) !== task.priority)
          prioritise.mutate({ id: task.id, priority: Number(value) });
      }}
    />
  );
}
