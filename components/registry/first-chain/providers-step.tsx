"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { isLoopbackUrl } from "@/common/addresses";
import { PRESETS } from "@/common/registry/presets";
import {
  type CredentialChoice,
  CredentialFields,
  credentialEdit,
  storedChoice,
} from "@/components/registry/credential-fields";
import { useEditing } from "@/components/registry/editing";
import type { Registry } from "@/components/registry/types";
import { useTRPC } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Checkbox, Input, Select } from "@/components/ui/input";
import { type Choice, choicesIn } from "./choices";

export type Found = { local: Choice[]; paid: Choice[] };

const CLOUDS = [...PRESETS].filter(([, { keyEnv }]) => keyEnv);

type ProvidersStepProps = { registry: Registry; onFound: (found: Found) => void; onClose: () => void };

export function ProvidersStep({ registry, onFound, onClose }: ProvidersStepProps) {
  const [trpc, client, { save }] = [useTRPC(), useQueryClient(), useEditing()];
  const discover = useMutation(trpc.registry.discover.mutationOptions({ onError() {} }));
  const stored = (name: string) => registry.providers.find((provider) => provider.name === name);
  const addressOf = (name: string) => stored(name)?.baseUrl ?? PRESETS.get(name)?.baseUrl ?? "";
  const [ollama, setOllama] = useState({
    baseUrl: addressOf("ollama"),
    ownHardware: stored("ollama")?.ownHardware ?? false,
  });
  const [cloud, setCloud] = useState({ name: "", baseUrl: "" });
  const [credential, setCredential] = useState<CredentialChoice>({ source: "stored", text: "" });

  function choose(name: string) {
    const kept = storedChoice(stored(name));
    setCloud({ name, baseUrl: addressOf(name) });
    setCredential(kept.source === "none" ? { source: "stored", text: "" } : kept);
  }

  async function submit() {
    const providers = [
      // Ollama's address is usually given without the path that calls need.
      { id: "ollama", set: { ...ollama, baseUrl: ollama.baseUrl.trim().replace(/(\/v1)?\/*$/, "/v1") } },
      { id: cloud.name, set: { baseUrl: cloud.baseUrl, ...credentialEdit(credential) } },
    ];
    if (!(await save({ providers }))) return;
    const results = await Promise.all(providers.map(({ id }) => discover.mutateAsync({ provider: id })));
    const problems = results.flatMap(({ provider, problem }) =>
      problem ? `${PRESETS.get(provider)?.label}: ${problem}` : [],
    );
    if (problems.length > 0) throw new Error(problems.join("\n"));
    // A request that began before the listings arrived would be joined, and not repeated.
    await client.cancelQueries(trpc.registry.pathFilter());
    const [{ models }, suggestions] = await Promise.all([
      client.fetchQuery(trpc.registry.list.queryOptions(undefined, { staleTime: 0 })),
      client.fetchQuery(trpc.registry.suggestions.queryOptions(undefined, { staleTime: 0 })),
    ]);
    const [local, paid] = [
      choicesIn("local", "ollama", models, suggestions),
      choicesIn("paid", cloud.name, models, suggestions),
    ];
    if (local.length === 0)
      throw new Error(
        "Ollama has no chat model that is local. Pull one, or mark it as your own hardware, and try again.",
      );
    if (paid.length === 0) throw new Error(`${PRESETS.get(cloud.name)?.label} lists no paid chat model.`);
    onFound({ local, paid });
  }

  return (
    <FormDialog
      title="Connect providers"
      description="Each is asked for its list of models. No model is called, so this costs nothing."
      submitLabel="Find models"
      needs="policy:manage"
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Ollama's address">
        <Input
          required
          value={ollama.baseUrl}
          onChange={({ target }) => setOllama({ baseUrl: target.value, ownHardware: false })}
        />
      </Field>
      {!isLoopbackUrl(ollama.baseUrl) && (
        <Checkbox
          label="This is my own hardware"
          hint="It is not on loopback, so its models cannot be local otherwise."
          checked={ollama.ownHardware}
          onChange={({ target }) => setOllama({ ...ollama, ownHardware: target.checked })}
        />
      )}
      <Field label="Cloud provider">
        <Select required value={cloud.name} onChange={({ target }) => choose(target.value)}>
          <option value="" hidden>
            Choose one
          </option>
          {CLOUDS.map(([name, { label }]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
      {cloud.name && (
        <>
          <Field label="Its address">
            <Input
              required
              value={cloud.baseUrl}
              onChange={({ target }) => setCloud({ ...cloud, baseUrl: target.value })}
            />
          </Field>
          <CredentialFields
            value={credential}
            onChange={setCredential}
            keepsStored={Boolean(stored(cloud.name)?.storedKeyTag) && cloud.baseUrl === addressOf(cloud.name)}
            suggestedEnv={PRESETS.get(cloud.name)?.keyEnv}
          />
        </>
      )}
    </FormDialog>
  );
}
