"use client";

import { useMutation } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { ConnectGuide } from "@/components/connect/connect-guide";
import { FirstCall } from "@/components/connect/first-call";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { SecretOnce } from "@/components/ui/copy";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";

type KeyMadeProps = { made: { id: string; key: string }; project: string; onClose: () => void };

function KeyMade({ made, project, onClose }: KeyMadeProps) {
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog wide title="Your new key" onClose={onClose} footer={done}>
      <SecretOnce value={made.key} label="key" />
      <FirstCall keyId={made.id} />
      <ConnectGuide project={project} secret={made.key} />
    </Dialog>
  );
}

export function CreateKeyDialog({ project, onClose }: { project: string; onClose: () => void }) {
  // The result is a secret, so it leaves the cache with the dialog.
  const create = useMutation(useTRPC().keys.create.mutationOptions({ gcTime: 0 }));
  const { register, handleSubmit } = useForm({ defaultValues: { agent: "", executor: "", ceiling: "" } });
  if (create.data) return <KeyMade made={create.data} project={project} onClose={onClose} />;

  const submit = handleSubmit(({ agent, executor, ceiling }) =>
    create.mutateAsync({
      project,
      agent: agent.trim() || null,
      executor: executor.trim() || null,
      ceiling: ceiling || null,
    }),
  );
  return (
    <FormDialog
      title={`New key for ${project}`}
      onClose={onClose}
      onSubmit={submit}
      submitLabel="Create key"
      needs="keys:manage"
    >
      <Field
        label="Agent"
        hint="Leave it empty for a key that the project's agents share; each then names itself."
      >
        <Input maxLength={120} {...register("agent")} />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Executor" hint="Optional: the kind of agent.">
          <Input maxLength={64} {...register("executor")} />
        </Field>
        <Field label="Ceiling" hint="It can only tighten the project's.">
          <Select {...register("ceiling")}>
            <option value="">The project's</option>
            <option value="free">Free</option>
            <option value="local">Local</option>
          </Select>
        </Field>
      </div>
    </FormDialog>
  );
}
