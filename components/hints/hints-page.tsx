"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CircleCheck, Signpost, Upload } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState } from "react";
import { EditingProvider } from "@/components/registry/editing";
import { ImportDialog } from "@/components/registry/import-dialog";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { RangePicker, usePeriod } from "@/components/ui/range";
import { Tabs } from "@/components/ui/tabs";
import { AdviceChart } from "./advice-chart";
import { ExecutorsTab } from "./executors-tab";
import { HandoffsTab } from "./handoffs-tab";
import { HintedTab } from "./hinted-tab";
import type { Advice, Hints } from "./types";

const TABS = ["tools", "unclassified", "models", "executors", "handoffs"] as const;

const EMPTY = {
  tools: (
    <EmptyState
      icon={Signpost}
      title="No tool has a hint yet"
      command="lanekeeper import surface-manifest.json --apply"
    >
      Import a server's manifest, or classify the tools that agents use.
    </EmptyState>
  ),
  unclassified: (
    <EmptyState
      icon={CircleCheck}
      title="No tool is waiting to be classified"
      command="lanekeeper mcp -- COMMAND"
    >
      A tool comes here when a wrapped MCP server lists it or a hook sees it called.
    </EmptyState>
  ),
  models: (
    <EmptyState
      title="The registry has no models yet"
      command="lanekeeper import model_registry.yaml --apply"
    />
  ),
};

function HintTabs({ hints, advice }: { hints: Hints; advice?: Advice }) {
  const [tab, setTab] = useQueryState("tab", parseAsStringLiteral(TABS).withDefault("tools"));
  const lists = {
    tools: hints.tools.filter(({ isStored }) => isStored),
    unclassified: hints.tools.filter(({ isStored }) => !isStored),
    models: hints.models,
  };
  const tabs = [
    { value: "tools", label: "Tools", count: lists.tools.length },
    { value: "unclassified", label: "Unclassified", count: lists.unclassified.length },
    { value: "models", label: "Models", count: lists.models.length },
    { value: "executors", label: "Executors", count: hints.executors.length },
    { value: "handoffs", label: "Hand-offs" },
  ] as const;
  return (
    <Tabs value={tab} onChange={setTab} tabs={tabs}>
      {tab === "executors" && <ExecutorsTab hints={hints} advice={advice} />}
      {tab === "handoffs" && <HandoffsTab />}
      {tab !== "executors" && tab !== "handoffs" && (
        <HintedTab
          key={tab}
          kind={tab === "models" ? "model" : "tool"}
          all={lists[tab]}
          executors={hints.executors}
          empty={EMPTY[tab]}
        />
      )}
    </Tabs>
  );
}

export function HintsPage() {
  const trpc = useTRPC();
  const period = usePeriod();
  const hints = useQuery(trpc.hints.list.queryOptions());
  const advice = useQuery(trpc.hints.advice.queryOptions(period, { placeholderData: keepPreviousData }));
  const [isImporting, setImporting] = useState(false);
  return (
    <EditingProvider>
      <PageHeader
        title="Hints"
        description="Which kind of agent each tool and model suits. A hint is advice, and never blocks a call."
        actions={
          <Button icon={Upload} needs="policy:manage" onClick={() => setImporting(true)}>
            Import
          </Button>
        }
      />
      <Section title="Advice to delegate" actions={<RangePicker />}>
        <QueryState query={advice} skeleton={<Skeleton className="h-58" />}>
          {(data) => <AdviceChart advice={data} range={period.range} />}
        </QueryState>
      </Section>
      <QueryState query={hints}>{(data) => <HintTabs hints={data} advice={advice.data} />}</QueryState>
      {isImporting && <ImportDialog onClose={() => setImporting(false)} />}
    </EditingProvider>
  );
}
