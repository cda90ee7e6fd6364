"use client";

import { useQuery } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Combobox } from "@/components/ui/combobox";
import { LaneBadge } from "@/components/ui/lane";

type ModelPickerProps = Omit<ComponentProps<typeof Combobox>, "options"> & { except?: readonly string[] };

/** Chooses among the models that are not retired, each shown with its effective lane. */
export function ModelPicker({ except = [], ...props }: ModelPickerProps) {
  const { data } = useQuery(useTRPC().registry.list.queryOptions());
  const options = (data?.models ?? [])
    .filter(({ id, status }) => id === props.value || (status !== "deprecated" && !except.includes(id)))
    .map(({ id, effectiveLane }) => ({ value: id, detail: <LaneBadge lane={effectiveLane} /> }));
  return <Combobox {...props} options={options} />;
}
