"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { NewPasswordField } from "@/components/auth/auth-form";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { UserText } from "@/components/ui/text";
import { useViewer } from "@/components/ui/viewer";
import { ROLE_WORDS } from "./roles";

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const change = useMutation(useTRPC().session.changePassword.mutationOptions());
  const { register, handleSubmit } = useForm({ defaultValues: { current: "", password: "" } });
  return (
    <FormDialog
      title="Change password"
      description="This signs you out everywhere else. Your API tokens keep working."
      submitLabel="Change password"
      onClose={onClose}
      onSubmit={handleSubmit(async (values) => {
        await change.mutateAsync(values);
        toast("Password changed.");
        onClose();
      })}
    >
      <Field label="Current password">
        <Input type="password" autoComplete="current-password" required {...register("current")} />
      </Field>
      <NewPasswordField label="New password" {...register("password")} />
    </FormDialog>
  );
}

export function Account() {
  const viewer = useViewer();
  const [isChanging, setChanging] = useState(false);
  if (!viewer) return null;
  const { label, summary } = ROLE_WORDS[viewer.role];
  return (
    <Section
      title="Account"
      actions={viewer.email && <Button onClick={() => setChanging(true)}>Change password</Button>}
    >
      <Card className="p-4">
        <DescriptionList>
          <Detail label="Name">
            <UserText>{viewer.name}</UserText>
          </Detail>
          <Detail label="Email">{viewer.email}</Detail>
          <Detail label="Role">
            {label} <span className="block text-muted">{summary}</span>
          </Detail>
        </DescriptionList>
      </Card>
      {isChanging && <PasswordDialog onClose={() => setChanging(false)} />}
    </Section>
  );
}
