"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Section } from "@/components/ui/card";
import { Combobox } from "@/components/ui/combobox";
import { LaneBadge } from "@/components/ui/lane";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { AgentPicker } from "./pickers";
import { RouteView } from "./route-view";

export function ExplainSection({ project }: { project: string }) {
  const trpc = useTRPC();
  const [asked, setAsked] = useQueryState("explain");
  const [agent, setAgent] = useState<string | null>(null);
  const [typed, setTyped] = useState("");
  const { chains = [], models = [] } = useQuery(trpc.registry.list.queryOptions()).data ?? {};
  const model = asked || chains[0]?.name;
  const route = useQuery(trpc.routing.explain.queryOptions(model ? { model, project, agent } : skipToken));

  const options = [
    ...chains.map(({ name }) => ({ value: name })),
    ...models.map(({ id, effectiveLane }) => ({ value: id, detail: <LaneBadge lane={effectiveLane} /> })),
  ];
  // An alias or `executor:NAME` is in no list.
  if (typed.trim() && !options.some(({ value }) => value === typed.trim()))
    options.push({ value: typed.trim() });

  return (
    <Section title="Explain this route" description="What a call would try now. Nothing is sent.">
      <div className="grid gap-2 sm:grid-cols-[2fr_1fr]">
        <Combobox
          aria-label="Chain or model"
          placeholder="Choose a chain or model"
          value={model}
          onChange={setAsked}
          onSearch={setTyped}
          options={options}
        />
        <AgentPicker
          aria-label="Calling agent"
          placeholder="Any agent"
          project={project}
          value={agent}
          onChange={setAgent}
          onClear={() => setAgent(null)}
        />
      </div>
      {model && (
        <QueryState query={route} skeleton={<Skeleton className="h-32" />}>
          {(data) => <RouteView route={data} />}
        </QueryState>
      )}
    </Section>
  );
}
