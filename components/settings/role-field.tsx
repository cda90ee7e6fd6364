"use client";

import type { Role } from "@/common/permissions";
import { Field } from "@/components/ui/field";
import { Segmented } from "@/components/ui/segmented";
import { ROLE_OPTIONS, ROLE_WORDS } from "./roles";

export function RoleField({ value, onChange }: { value: Role; onChange: (role: Role) => void }) {
  return (
    <Field label="Role" hint={ROLE_WORDS[value].summary}>
      <Segmented value={value} onChange={onChange} options={ROLE_OPTIONS} />
    </Field>
  );
}
