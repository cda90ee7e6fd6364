"use client";

import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useForm } from "react-hook-form";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { CopyField } from "@/components/ui/copy";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { AuthForm, AuthHeading } from "./auth-form";
import { enterDashboard, signIn } from "./sign-in";

export function Login() {
  const session = useQuery(useTRPC().session.current.queryOptions()).data;
  // Default values would wipe what the browser filled in before the script loaded.
  const { register, handleSubmit } = useForm<{ email: string; password: string }>();
  const isSignedIn = Boolean(session?.viewer);
  useEffect(() => {
    if (isSignedIn) enterDashboard();
  }, [isSignedIn]);

  return (
    <div className="flex flex-col gap-4">
      <AuthForm
        submitLabel="Sign in"
        onSubmit={handleSubmit(({ email, password }) => signIn(email, password))}
      >
        <AuthHeading title="Sign in" />
        {session?.needsOwner && (
          <Callout tone="accent" title="This server has no owner yet">
            Open the one-time link that it printed when it started, in its terminal or its log. Starting it
            again prints a new one.
          </Callout>
        )}
        <Field label="Email">
          <Input type="email" autoComplete="username" required autoFocus {...register("email")} />
        </Field>
        <Field label="Password">
          <Input type="password" autoComplete="current-password" required {...register("password")} />
        </Field>
      </AuthForm>
      <details className="text-muted text-xs">
        <summary className="w-fit cursor-pointer">Forgot your password?</summary>
        <p className="my-2">Whoever runs this server can print a reset link, on its machine:</p>
        <CopyField value="lanekeeper reset-password EMAIL" label="command" className="text-fg" />
      </details>
    </div>
  );
}
