"use client";

import { useState } from "react";
import { EXECUTION_CLASSES, type ExecutionClass } from "@/common/hints/hint";
import { sentenceCase } from "@/components/registry/draft-fields";
import { useEditing } from "@/components/registry/editing";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Checkbox, Input } from "@/components/ui/input";
import type { Executor } from "./types";

const MEANINGS: Record<ExecutionClass, string> = {
  read: "Looks things up",
  analyze: "Plans, reviews and explains",
  mutate: "Changes files or other state",
};

type ExecutorDialogProps = { executor?: Executor; all: Executor[]; onClose: () => void };

export function ExecutorDialog({ executor, all, onClose }: ExecutorDialogProps) {
  const { save, saveInline } = useEditing();
  const [id, setId] = useState(executor?.name ?? "");
  const [description, setDescription] = useState(executor?.description ?? "");
  const [classes, setClasses] = useState(executor?.classes ?? []);
  const seen = executor?.isStored ? { classes: executor.classes, description: executor.description } : null;
  const set = { classes, description: description.trim() || null };
  const closeIf = (isSaved: boolean) => isSaved && onClose();
  return (
    <FormDialog
      title={executor ? `Executor ${id}` : "Add an executor"}
      description="A kind of agent. A key or a worker says which one it is with --executor."
      submitLabel="Save"
      onSubmit={() => save({ executors: [{ id, set, seen }] }, `Saved ${id}.`).then(closeIf)}
      onClose={onClose}
    >
      {!executor && (
        <Field label="Name">
          <Input required placeholder="builder" value={id} onChange={({ target }) => setId(target.value)} />
        </Field>
      )}
      <Field label="Description">
        <Input value={description} onChange={({ target }) => setDescription(target.value)} />
      </Field>
      <fieldset className="flex flex-col gap-2">
        <legend className="mb-1.5 font-medium">Classes that it takes</legend>
        {EXECUTION_CLASSES.map((each) => {
          const taker = all.find((other) => other.name !== executor?.name && other.classes.includes(each));
          return (
            <Checkbox
              key={each}
              label={sentenceCase(each)}
              hint={taker ? `Taken by ${taker.name}` : MEANINGS[each]}
              disabled={Boolean(taker)}
              checked={classes.includes(each)}
              onChange={({ target }) =>
                setClasses(target.checked ? [...classes, each] : classes.filter((kept) => kept !== each))
              }
            />
          );
        })}
      </fieldset>
      {seen && (
        <Button
          className="self-start"
          onClick={() =>
            saveInline(
              { executors: [{ id, set: null, seen }] },
              `Removed ${id}. Hints that name it are kept.`,
            ).then(closeIf)
          }
        >
          Remove this executor
        </Button>
      )}
    </FormDialog>
  );
}
