"use client";

import { useMutation } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "@/common/password-limits";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

export function AuthHeading({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div>
      <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
      {children && <p className="mt-1 text-muted">{children}</p>}
    </div>
  );
}

type AuthFormProps = { submitLabel: string; onSubmit: () => Promise<void>; children: ReactNode };

/** It stays pending after a success, since the browser is then on its way to the dashboard. */
export function AuthForm({ submitLabel, onSubmit, children }: AuthFormProps) {
  const { mutate, error, isPending, isSuccess } = useMutation({ mutationFn: onSubmit, onError: () => {} });
  return (
    <form
      // Submitted before its script has loaded, a GET would put the password in the address.
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        mutate();
      }}
    >
      {children}
      {error && <Callout tone="danger">{error.message}</Callout>}
      <Button type="submit" variant="primary" pending={isPending || isSuccess}>
        {submitLabel}
      </Button>
    </form>
  );
}

export function NewPasswordField({ label, ...props }: ComponentProps<"input"> & { label: string }) {
  return (
    <Field label={label} hint={`${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`}>
      <Input
        type="password"
        autoComplete="new-password"
        required
        minLength={MIN_PASSWORD_LENGTH}
        {...props}
      />
    </Field>
  );
}
