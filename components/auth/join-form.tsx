"use client";

import { useForm } from "react-hook-form";
import { useTRPCClient } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { AuthForm, AuthHeading, NewPasswordField } from "./auth-form";
import { signIn } from "./sign-in";

export function JoinForm({ token, link }: { token: string; link: Outputs["session"]["openLink"] }) {
  const { session } = useTRPCClient();
  const { register, handleSubmit } = useForm({ defaultValues: { name: "", email: "", password: "" } });
  const isSetup = link.purpose === "setup";
  const submit = handleSubmit(async (values) => {
    await session.join.mutate({ token, ...values });
    await signIn(values.email, values.password);
  });

  return (
    <AuthForm submitLabel={isSetup ? "Create owner" : "Create account"} onSubmit={submit}>
      {isSetup ? (
        <AuthHeading title="Create the owner">
          The owner decides what agents may spend, and invites everyone else.
        </AuthHeading>
      ) : (
        <AuthHeading title="Create your account">
          <UserText>{link.createdBy}</UserText> invited you, with the {link.role} role.
        </AuthHeading>
      )}
      <Field label="Name">
        <Input autoComplete="name" required autoFocus {...register("name")} />
      </Field>
      <Field label="Email" hint="You sign in with it. No mail is ever sent.">
        <Input type="email" autoComplete="username" required {...register("email")} />
      </Field>
      <NewPasswordField label="Password" {...register("password")} />
    </AuthForm>
  );
}
