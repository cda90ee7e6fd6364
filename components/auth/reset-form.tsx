"use client";

import { useForm } from "react-hook-form";
import { useTRPCClient } from "@/components/shell/trpc";
import { AuthForm, AuthHeading, NewPasswordField } from "./auth-form";
import { signIn } from "./sign-in";

export function ResetForm({ token }: { token: string }) {
  const { session } = useTRPCClient();
  const { register, handleSubmit } = useForm({ defaultValues: { password: "" } });
  const submit = handleSubmit(async ({ password }) => {
    const { email } = await session.resetPassword.mutate({ token, password });
    await signIn(email, password);
  });

  return (
    <AuthForm submitLabel="Set password" onSubmit={submit}>
      <AuthHeading title="Choose a new password">This signs you out everywhere else.</AuthHeading>
      <NewPasswordField label="New password" autoFocus {...register("password")} />
    </AuthForm>
  );
}
