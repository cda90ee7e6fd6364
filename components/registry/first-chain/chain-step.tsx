"use client";

import { useState } from "react";
import { confirmation } from "@/common/registry/discovery";
import { useEditing } from "@/components/registry/editing";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { LaneBadge } from "@/components/ui/lane";
import type { Found } from "./providers-step";

const PLACES = [
  ["local", "First try"],
  ["paid", "If that fails"],
] as const;

export function ChainStep({ onClose, ...found }: Found & { onClose: () => void }) {
  const { save } = useEditing();
  const [name, setName] = useState("default");
  const [chosen, setChosen] = useState({ local: found.local[0], paid: found.paid[0] });

  async function submit() {
    const choices = PLACES.flatMap(([lane]) => chosen[lane] ?? []);
    const patch = {
      ...confirmation(choices.flatMap(({ suggestion }) => suggestion ?? [])),
      chains: [{ id: name, set: { models: choices.map(({ id }) => id) }, seen: null }],
    };
    if (await save(patch, `Agents can now ask for the model "${name}".`)) onClose();
  }

  return (
    <FormDialog
      title="Make your first chain"
      description="This confirms the lanes of these two models. The others wait under Registry, Discovery."
      submitLabel="Confirm and create"
      needs="policy:manage"
      onSubmit={submit}
      onClose={onClose}
    >
      {PLACES.map(([lane, label]) => (
        <Field
          key={lane}
          label={
            <span className="flex items-center gap-2">
              {label} <LaneBadge lane={lane} />
            </span>
          }
          hint={chosen[lane]?.suggestion?.reason}
        >
          <Select
            value={chosen[lane]?.id}
            onChange={({ target }) =>
              setChosen({ ...chosen, [lane]: found[lane].find(({ id }) => id === target.value) })
            }
          >
            {found[lane].map((choice) => (
              <option key={choice.id} value={choice.id}>
                {choice.label}
              </option>
            ))}
          </Select>
        </Field>
      ))}
      <Field
        label="Name"
        hint="What agents ask for as their model. Only a project whose ceiling is paid reaches the second."
      >
        <Input required value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
    </FormDialog>
  );
}
