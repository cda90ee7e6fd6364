"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Controller, useForm } from "react-hook-form";
import { MAX_PRIORITY } from "@/common/tasks";
import { ProjectPicker } from "@/components/projects/pickers";
import { useTRPC } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select, Textarea } from "@/components/ui/input";

type AddTaskDialogProps = { project: string | undefined; onAdded: (id: string) => void; onClose: () => void };

export function AddTaskDialog({ project = "", onAdded, onClose }: AddTaskDialogProps) {
  const add = useMutation(useTRPC().tasks.add.mutationOptions());
  // Submitting again after a lost reply must not queue the work twice.
  const [clientKey] = useState(() => `page-${crypto.getRandomValues(new Uint32Array(3)).join("-")}`);
  const { register, control, watch, handleSubmit } = useForm({
    defaultValues: { project, title: "", input: "", ceiling: "", executor: "", budget: "", priority: "0" },
  });

  const submit = handleSubmit(async ({ input, ceiling, executor, budget, priority, ...named }) => {
    const given = {
      input: input || null,
      ceiling: ceiling || null,
      executor: executor.trim() || null,
      budgetUsd: budget.trim() || null,
    };
    const { id } = await add.mutateAsync({ ...named, ...given, clientKey, priority: Number(priority) });
    onClose();
    onAdded(id);
  });

  return (
    <FormDialog
      title="Add a task"
      onClose={onClose}
      onSubmit={submit}
      submitLabel="Add task"
      submitDisabled={!watch("project")}
      needs="tasks:manage"
    >
      <Field label="Title">
        <Input required maxLength={500} {...register("title")} />
      </Field>
      <Field
        label="Input"
        hint="The worker gets it as data. It is stored, and everyone with a login can read it."
      >
        <Textarea rows={5} {...register("input")} />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Project">
          <Controller
            control={control}
            name="project"
            render={({ field }) => (
              <ProjectPicker
                value={field.value || null}
                onChange={field.onChange}
                placeholder="Choose a project"
              />
            )}
          />
        </Field>
        <Field label="Ceiling">
          <Select {...register("ceiling")}>
            <option value="">The project's</option>
            <option value="free">At most free</option>
            <option value="local">Local only</option>
          </Select>
        </Field>
        <Field label="Executor" hint="Only its workers can claim the task.">
          <Input placeholder="Any" {...register("executor")} />
        </Field>
        <Field label="Budget, in US dollars" hint="For all its executions together. 0 allows no paid call.">
          <Input inputMode="decimal" placeholder="Only the project's" {...register("budget")} />
        </Field>
        <Field label="Priority" hint="Higher goes first.">
          <Input type="number" min={-MAX_PRIORITY} max={MAX_PRIORITY} {...register("priority")} />
        </Field>
      </div>
    </FormDialog>
  );
}
