"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Role } from "@/common/permissions";
import { useTRPC } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { RoleField } from "./role-field";
import { SecretDialog } from "./secret-dialog";

export type Person = Outputs["people"]["list"][number];
type PersonDialogProps = { person: Person; onClose: () => void };

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const invite = useMutation(useTRPC().people.invite.mutationOptions());
  const [label, setLabel] = useState("");
  const [role, setRole] = useState<Role>("viewer");
  const [isCopied, setCopied] = useState(false);
  async function create() {
    const { url } = await invite.mutateAsync({ label, role });
    // Where the browser offers no clipboard or refuses, the next dialog still shows the link.
    await navigator.clipboard?.writeText(url).then(
      () => setCopied(true),
      () => {},
    );
  }
  if (invite.data)
    return (
      <SecretDialog title="Send this invite" label="link" value={invite.data.url} onClose={onClose}>
        {isCopied && "It is on your clipboard. "}Whoever uses it first joins with the {role} role. It expires
        in a week.
      </SecretDialog>
    );
  return (
    <FormDialog title="Invite someone" submitLabel="Create and copy link" onClose={onClose} onSubmit={create}>
      <Field label="Who is it for?" hint="A note for you. They enter their own name and address.">
        <Input required value={label} onChange={(event) => setLabel(event.target.value)} />
      </Field>
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  );
}

export function RoleDialog({ person, onClose }: PersonDialogProps) {
  const save = useMutation(useTRPC().people.setRole.mutationOptions());
  const [role, setRole] = useState(person.role);
  return (
    <FormDialog
      title={
        <>
          Change the role of <UserText>{person.name}</UserText>
        </>
      }
      description="It applies at once, to their API tokens too."
      submitLabel="Change role"
      submitDisabled={role === person.role}
      onClose={onClose}
      onSubmit={() => save.mutateAsync({ id: person.id, role }).then(onClose)}
    >
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  );
}

export function RemoveDialog({ person, onClose }: PersonDialogProps) {
  const remove = useMutation(useTRPC().people.remove.mutationOptions());
  return (
    <FormDialog
      danger
      title={
        <>
          Remove <UserText>{person.name}</UserText>?
        </>
      }
      description="They are signed out, and their API tokens and open invites stop working. Keys and holds that they made stay."
      submitLabel="Remove"
      onClose={onClose}
      onSubmit={() => remove.mutateAsync({ id: person.id }).then(onClose)}
    />
  );
}
