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

/** Edits `webhook` or, without one, adds one. */
export function WebhookDialog({ webhook, onClose }: { webhook?: Webhook; onClose: () => void }) {
  const { webhooks } = useTRPC();
  const create = useMutation(webhooks.create.mutationOptions());
  const edit = useMutation(webhooks.edit.mutationOptions());
  const [opened] = useState(webhook);
  const [name, setName] = useState(opened?.name ?? "");
  const [url, setUrl] = useState("");
  const [format, setFormat] = useState<Webhook["format"]>(opened?.format ?? "slack");
  const [kinds, setKinds] = useState(opened?.kinds ?? [...ALERT_KINDS]);
  const toggle = (kind: AlertKind) =>
    setKinds(kinds.includes(kind) ? kinds.filter((other) => other !== kind) : [...kinds, kind]);

  async function submit() {
    if (!opened) return create.mutateAsync({ name, url, format, kinds });
    // Only what was touched is sent, so another owner's edit of the rest stays.
    const { secret } = await edit.mutateAsync({
      id: opened.id,
      ...(name !== opened.name && { name }),
      ...(url && { url }),
      ...(format !== opened.format && { format }),
      ...(kinds !== opened.kinds && { kinds }),
    });
    if (!secret) onClose();
  }

  const secret = create.data?.secret ?? edit.data?.secret;
  if (secret)
    return (
      <SecretDialog
        title={`Your webhook's ${opened ? "new " : ""}signing secret`}
        label="secret"
        value={secret}
        onClose={onClose}
      >
        With it, a receiver of your own can check that a message came from this server. A chat service has no
        use for it.
      </SecretDialog>
    );
  return (
    <FormDialog
      title={opened ? "Edit webhook" : "New webhook"}
      submitLabel={opened ? "Save webhook" : "Add webhook"}
      onClose={onClose}
      onSubmit={submit}
    >
      <Field label="Name">
        <Input
          required
          placeholder="#fleet-alerts"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Field
        label="URL"
        hint={
          opened
            ? "Leave it empty to keep it. A new URL gets a new signing secret, and the alerts that have not arrived yet."
            : "It is stored encrypted. Only its host is shown again."
        }
      >
        <Input
          required={!opened}
          placeholder={opened && `${opened.origin}/…`}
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
