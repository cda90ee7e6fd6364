"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { type ComponentProps, useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Combobox } from "@/components/ui/combobox";

type PickerProps = Omit<ComponentProps<typeof Combobox>, "options">;

export function ProjectPicker(props: PickerProps) {
  const { data } = useQuery(useTRPC().projects.list.queryOptions());
  return <Combobox {...props} options={data?.projects.map(({ name }) => ({ value: name })) ?? []} />;
}

/** Disabled until there is a project. With `disabled={false}` and none, it searches the whole fleet. */
export function AgentPicker({ project, ...props }: PickerProps & { project: string | null | undefined }) {
  // Undefined until the list is first opened: most visits to a page never need the fleet's names.
  const [search, setSearch] = useState<string>();
  const inFleet = search === undefined ? skipToken : { search: search.trim() || undefined };
  const { data } = useQuery(
    useTRPC().projects.agentNames.queryOptions(project ? { project } : inFleet, {
      placeholderData: project ? undefined : keepPreviousData,
    }),
  );
  const options = data?.map((value) => ({ value })) ?? [];
  return <Combobox disabled={!project} {...props} onSearch={setSearch} options={options} />;
}
