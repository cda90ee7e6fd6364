"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Combobox } from "@/components/ui/combobox";

type PickerProps = Omit<ComponentProps<typeof Combobox>, "options">;

export function ProjectPicker(props: PickerProps) {
  const { data } = useQuery(useTRPC().projects.list.queryOptions());
  return <Combobox {...props} options={data?.projects.map(({ name }) => ({ value: name })) ?? []} />;
}

/** Disabled until there is a project. */
export function AgentPicker({ project, ...props }: PickerProps & { project: string | null | undefined }) {
  const { data } = useQuery(useTRPC().projects.agentNames.queryOptions(project ? { project } : skipToken));
  return <Combobox disabled={!project} {...props} options={data?.map((value) => ({ value })) ?? []} />;
}
