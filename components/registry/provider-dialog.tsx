"use client";

import { useState } from "react";
import { addressSchema } from "@/common/registry/address";
import { providerFields, yieldsToAddress } from "@/common/registry/fields";
import { PRESETS } from "@/common/registry/presets";
import { WIRE_NAMES } from "@/common/wires";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Checkbox, Input, Select } from "@/components/ui/input";
import { type CredentialChoice, CredentialFields, credentialEdit, storedChoice } from "./credential-fields";
import { DraftInput } from "./draft-fields";
import { useEditing } from "./editing";
import { Reconfirm } from "./reconfirm";
import type { Model, Provider } from "./types";
import { useDraft } from "./use-draft";

const WIRE_LABELS = { chat: "Chat Completions", messages: "Messages", responses: "Responses" };

/** An address and its credential belong together, so an edit of either rests on both. */
const BOUND = ["baseUrl", "apiKeyEnv", "apiKey"];

type ProviderDialogProps = { provider?: Provider; models?: Model[]; onClose: () => void };

/** Edits `provider`, or adds one. */
export function ProviderDialog({ provider, models = [], onClose }: ProviderDialogProps) {
  const { save } = useEditing();
  const live = provider ? { ...provider, apiKey: provider.storedKeyTag } : { wires: ["chat"] };
  const draft = useDraft(live, providerFields.shape);
  const [name, setName] = useState(provider?.name ?? "");
  const [credential, setCredential] = useState<CredentialChoice>();
  const [reconfirm, setReconfirm] = useState(false);

  const wires = WIRE_NAMES.filter((wire) => String(draft.value("wires")).includes(wire));
  const moved =
    !!provider && (addressSchema.safeParse(draft.value("baseUrl")).data ?? null) !== provider.baseUrl;
  const stored = storedChoice(moved ? undefined : provider);
  const cleared = moved && !credential && storedChoice(provider).source !== "none";
  const suspended = models.filter(
    ({ lane, suspension }) => lane && lane !== "paid" && yieldsToAddress(suspension),
  );

  function choosePreset(key: string) {
    const preset = PRESETS.get(key);
    setName(key);
    draft.change("baseUrl", preset?.baseUrl ?? "");
    draft.change("wires", preset?.wires ?? ["chat"]);
    setCredential({ source: preset?.keyEnv ? "env" : "none", text: "" });
  }

  const submit = () =>
    draft.submit(async ({ set, seen }) => {
      const entry = {
        id: name,
        set: { ...set, ...(credential && credentialEdit(credential)) },
        seen: provider ? seen : null,
      };
      if (await save({ providers: [entry], reconfirm }, `Saved ${name}.`)) onClose();
    });

  return (
    <FormDialog
      title={provider ? `Edit ${name}` : "Add a provider"}
      submitLabel="Save"
      needs="policy:manage"
      onSubmit={submit}
      onClose={onClose}
    >
      {!provider && (
        <div className="grid grid-cols-2 gap-3">
          <Field label="Preset">
            <Select onChange={(event) => choosePreset(event.target.value)}>
              <option value="">Custom</option>
              {[...PRESETS].map(([key, { label }]) => (
                <option key={key} value={key}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Name">
            <Input
              required
              placeholder="gpu-box"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          </Field>
        </div>
      )}
      <DraftInput
        draft={draft}
        field="baseUrl"
        restsOn={BOUND}
        required
        placeholder="http://127.0.0.1:8000/v1"
      />
      <Reconfirm
        models={moved ? suspended.map(({ id }) => id) : []}
        checked={reconfirm}
        onChange={setReconfirm}
      />
      <CredentialFields
        value={credential ?? stored}
        onChange={(choice) => {
          setCredential(choice);
          draft.restOn(BOUND);
        }}
        keepsStored={stored.source === "stored"}
        suggestedEnv={PRESETS.get(name)?.keyEnv}
        hint={cleared ? "A new address clears the credential. Give it again if it belongs there." : undefined}
      />
      <fieldset className="flex flex-wrap gap-x-5 gap-y-2">
        <legend className="mb-1.5 font-medium">Wires</legend>
        {WIRE_NAMES.map((wire) => (
          <Checkbox
            key={wire}
            label={WIRE_LABELS[wire]}
            checked={wires.includes(wire)}
            onChange={({ target }) =>
              draft.change(
                "wires",
                target.checked ? [...wires, wire] : wires.filter((other) => other !== wire),
              )
            }
          />
        ))}
      </fieldset>
      <div className="grid grid-cols-2 gap-3">
        <DraftInput draft={draft} field="maxConcurrent" inputMode="numeric" placeholder="No limit" />
        <DraftInput draft={draft} field="rpm" inputMode="numeric" placeholder="No limit" />
      </div>
      <Checkbox
        label="Own hardware"
        hint="Lets its models be local although the address is not on loopback."
        checked={draft.value("ownHardware") === true}
        onChange={({ target }) => draft.change("ownHardware", target.checked, ["baseUrl"])}
      />
    </FormDialog>
  );
}
