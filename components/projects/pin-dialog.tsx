"use client";

import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { ModelPicker } from "@/components/registry/model-picker";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { Combobox } from "@/components/ui/combobox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Outputs } from "@/server/api/trpc/router";
import { AgentPicker } from "./pickers";
import { useExpected } from "./use-expected";

export type Pin = Outputs["routing"]["pins"][number];

export function PinDialog({ project, pins, onClose }: { project: string; pins: Pin[]; onClose: () => void }) {
  const trpc = useTRPC();
  const [chain, setChain] = useState("");
  const [agent, setAgent] = useState<string | null>(null);
  const [model, setModel] = useState("");
  const { expected: seenPins, onError } = useExpected(pins);
  const setPin = useMutation(trpc.projects.setPin.mutationOptions({ onError }));
  const registry = useQuery(trpc.registry.list.queryOptions());
  const route = useQuery(trpc.routing.explain.queryOptions(model ? { model, project } : skipToken));
  const replaced = seenPins.find((pin) => pin.chain === chain && pin.agent === agent)?.model ?? null;
  const dropped = route.data?.dropped[0];

  return (
    <FormDialog
      title="Pin a model"
      description="It is tried before the chain's own models."
      onClose={onClose}
      onSubmit={() => setPin.mutateAsync({ project, agent, chain, model, expected: replaced }).then(onClose)}
      submitLabel="Pin model"
      submitDisabled={!chain || !model}
      needs="policy:manage"
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Chain">
          <Combobox
            value={chain}
            onChange={setChain}
            placeholder="Choose a chain"
            options={registry.data?.chains.map(({ name }) => ({ value: name })) ?? []}
          />
        </Field>
        <Field label="For">
          <AgentPicker
            project={project}
            value={agent}
            onChange={setAgent}
            onClear={() => setAgent(null)}
            placeholder="Every agent"
          />
        </Field>
      </div>
      <Field label="Model" hint={replaced && `Replaces the pin on ${replaced}.`}>
        <ModelPicker value={model} onChange={setModel} placeholder="Choose a model" />
      </Field>
      {dropped && (
        <Callout tone="warn" title="Calls would skip this pin">
          {dropped.why}
        </Callout>
      )}
      {route.data?.kept[0]?.lane === "paid" && (
        <Callout tone="warn" title="This model is paid">
          Every call to the chain will try it first, and can cost money.
        </Callout>
      )}
    </FormDialog>
  );
}
