"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { SecretDialog } from "./secret-dialog";

export type Token = Outputs["tokens"]["list"][number];

export function NewTokenDialog({ onClose }: { onClose: () => void }) {
  const create = useMutation(useTRPC().tokens.create.mutationOptions());
  const [name, setName] = useState("");
  if (create.data)
    return (
      <SecretDialog title="Your new API token" label="token" value={create.data.token} onClose={onClose}>
        The CLI reads it from <UserText mono>LANEKEEPER_TOKEN</UserText>. Keep it from agents: it can do all
        that you can.
      </SecretDialog>
    );
  return (
    <FormDialog
      title="New API token"
      submitLabel="Create token"
      onClose={onClose}
      onSubmit={() => create.mutateAsync({ name })}
    >
      <Field label="Name" hint="Where it will be used, so that you know what revoking it would stop.">
        <Input
          required
          placeholder="My laptop"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}

export function RevokeTokenDialog({ token, onClose }: { token: Token; onClose: () => void }) {
  const revoke = useMutation(useTRPC().tokens.revoke.mutationOptions());
  return (
    <FormDialog
      danger
      title={
        <>
          Revoke <UserText>{token.name}</UserText>?
        </>
      }
      description="Whatever uses this token is refused from now on. This cannot be undone."
      submitLabel="Revoke token"
      onClose={onClose}
      onSubmit={() => revoke.mutateAsync({ id: token.id }).then(onClose)}
    />
  );
}
