"use client";

import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import type { Provider } from "./types";

const SOURCES = [
  { value: "none", label: "None" },
  { value: "env", label: "Environment variable" },
  { value: "stored", label: "Paste it" },
] as const;

/** `text` is a variable's name, or a credential that was just pasted. */
export type CredentialChoice = { source: (typeof SOURCES)[number]["value"]; text: string };

export function storedChoice(provider: Provider | undefined): CredentialChoice {
  if (provider?.apiKeyEnv) return { source: "env", text: provider.apiKeyEnv };
  return { source: provider?.storedKeyTag ? "stored" : "none", text: "" };
}

export function credentialEdit({ source, text }: CredentialChoice) {
  if (source === "none") return { apiKeyEnv: null, apiKey: null };
  if (source === "env") return { apiKeyEnv: text };
  return text ? { apiKey: text } : {};
}

type CredentialFieldsProps = {
  value: CredentialChoice;
  onChange: (value: CredentialChoice) => void;
  /** Whether leaving the field empty keeps a credential that is already stored. */
  keepsStored: boolean;
  suggestedEnv?: string;
  hint?: string;
};

export function CredentialFields({
  value,
  onChange,
  keepsStored,
  suggestedEnv,
  hint,
}: CredentialFieldsProps) {
  const { source, text } = value;
  const input = {
    value: text,
    onChange: (event: { target: { value: string } }) => onChange({ source, text: event.target.value }),
  };
  return (
    <>
      <Field label="Credential" hint={hint}>
        <Segmented
          value={source}
          onChange={(source) => onChange({ source, text: "" })}
          options={SOURCES}
          className="w-full"
        />
      </Field>
      {source === "env" && (
        <Field label="Variable" hint="Read from the server's environment.">
          <div className="flex gap-2">
            <Input required autoComplete="off" spellCheck={false} {...input} />
            {suggestedEnv && !text && (
              <Button onClick={() => onChange({ source, text: suggestedEnv })}>Use {suggestedEnv}</Button>
            )}
          </div>
        </Field>
      )}
      {source === "stored" && (
        <Field label="API key" hint="Stored encrypted. It is never shown or exported again.">
          <Input
            type="password"
            autoComplete="new-password"
            required={!keepsStored}
            placeholder={keepsStored ? "Leave empty to keep the stored one" : undefined}
            {...input}
          />
        </Field>
      )}
    </>
  );
}
