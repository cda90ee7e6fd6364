"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { ALERT_KINDS, ALERT_LOOKS, type AlertKind } from "@/common/alerts";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { useTRPC } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Checkbox, Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { FORMATS, type Webhook } from "./webhook-parts";

const OPTIONS = (["slack", "json"] as const).map((value) => ({ value, label: FORMATS[value].label }));

export function NewWebhookDialog({ onClose }: { onClose: () => void }) {
  const create = useMutation(useTRPC().webhooks.create.mutationOptions());
  const [name, setName] = useState("");
  const [url, setUrl] = useState("");
  const [format, setFormat] = useState<Webhook["format"]>("slack");
  const [kinds, setKinds] = useState<AlertKind[]>([...ALERT_KINDS]);
  const toggle = (kind: AlertKind) =>
    setKinds(kinds.includes(kind) ? kinds.filter((other) => other !== kind) : [...kinds, kind]);
  if (create.data)
    return (
      <SecretDialog
        title="Your webhook's signing secret"
        label="secret"
        value={create.data.secret}
        onClose={onClose}
      >
        With it, a receiver of your own can check that a message came from this server. A chat service has no
        use for it.
      </SecretDialog>
    );
  return (
    <FormDialog
      title="New webhook"
      submitLabel="Add webhook"
      onClose={onClose}
      onSubmit={() => create.mutateAsync({ name, url, format, kinds })}
    >
      <Field label="Name">
        <Input
          required
          placeholder="#fleet-alerts"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Field label="URL" hint="It is stored encrypted. Only its host is shown again.">
        <Input
          required
          type="url"
          autoComplete="off"
          spellCheck={false}
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
      </Field>
      <Field label="Format" hint={FORMATS[format].hint}>
        <Segmented value={format} onChange={setFormat} options={OPTIONS} />
      </Field>
      <fieldset className="grid gap-x-4 gap-y-1.5 sm:grid-cols-2">
        <legend className="mb-1.5 font-medium">Alerts to send</legend>
        {ALERT_KINDS.map((kind) => (
          <Checkbox
            key={kind}
            label={ALERT_LOOKS[kind].title}
            checked={kinds.includes(kind)}
            onChange={() => toggle(kind)}
          />
        ))}
      </fieldset>
    </FormDialog>
  );
}
