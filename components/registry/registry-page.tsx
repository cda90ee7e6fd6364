"use client";

import { useQuery } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState } from "react";
import { LANES } from "@/common/lanes";
import { countLanes } from "@/common/registry/changes";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatCount } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { Stat, StatRow } from "@/components/ui/stat";
import { Tabs } from "@/components/ui/tabs";
import { ChainsTab } from "./chains-tab";
import { DiscoveryTab } from "./discovery-tab";
import { EditingProvider } from "./editing";
import { ExportButton } from "./export-button";
import { someOf } from "./gains";
import { ImportDialog } from "./import-dialog";
import { ModelsTab } from "./models-tab";
import { ProvidersTab } from "./providers-tab";
import type { Model, Registry } from "./types";

const TABS = ["models", "curation", "discovery", "providers", "chains"] as const;

const CURATION_LABEL = (
  <>
    <span className="max-sm:hidden">Needs curation</span>
    <span className="sm:hidden">Curate</span>
  </>
);

/** Paid for want of a judgment, or against one. */
const needsCuration = (model: Model) => model.laneReason !== "curated" && model.status !== "deprecated";

function LaneTotals({ models }: { models: Model[] }) {
  const counts = countLanes(models.map(({ effectiveLane }) => effectiveLane));
  return (
    <StatRow>
      <Stat label="Models" value={formatCount(models.length)} />
      {LANES.map((lane) => (
        <Stat
          key={lane}
          label={<LaneBadge lane={lane} className="align-top" />}
          value={formatCount(counts[lane])}
        />
      ))}
    </StatRow>
  );
}

function RegistryTabs({ registry, onImport }: { registry: Registry; onImport: () => void }) {
  const [tab, setTab] = useQueryState("tab", parseAsStringLiteral(TABS).withDefault("models"));
  const uncurated = registry.models.filter(needsCuration);
  const skipped = registry.providers
    .filter(({ credential, retired }) => credential === "missing" && !retired)
    .map(({ name }) => name);
  const tabs = [
    { value: "models", label: "Models", count: registry.models.length },
    { value: "curation", label: CURATION_LABEL, count: uncurated.length },
    { value: "discovery", label: "Discovery" },
    { value: "providers", label: "Providers", count: registry.providers.length },
    { value: "chains", label: "Chains", count: registry.chains.length },
  ] as const;
  return (
    <Tabs value={tab} onChange={setTab} tabs={tabs}>
      {tab !== "providers" && skipped.length > 0 && (
        <Callout
          action={
            <Button size="sm" onClick={() => setTab("providers")}>
              See providers
            </Button>
          }
        >
          Calls skip {someOf(skipped)} until a credential is given.
        </Callout>
      )}
      {tab === "models" && <ModelsTab registry={registry} models={registry.models} onImport={onImport} />}
      {tab === "curation" && uncurated.some(({ lane }) => !lane) && (
        <Callout
          action={
            <Button size="sm" onClick={() => setTab("discovery")}>
              See suggestions
            </Button>
          }
        >
          Discovery suggests a lane and a price for uncurated models.
        </Callout>
      )}
      {tab === "curation" && (
        <ModelsTab registry={registry} models={uncurated} onImport={onImport} curating />
      )}
      {tab === "discovery" && <DiscoveryTab registry={registry} />}
      {tab === "providers" && <ProvidersTab registry={registry} />}
      {tab === "chains" && <ChainsTab registry={registry} />}
    </Tabs>
  );
}

export function RegistryPage() {
  const query = useQuery(useTRPC().registry.list.queryOptions());
  const [importing, setImporting] = useState(false);
  return (
    <EditingProvider>
      <PageHeader
        title="Registry"
        description="The models that agents can call, and the lane that each is in. What nobody has curated counts as paid."
        actions={
          <>
            <ExportButton />
            <Button icon={Upload} needs="policy:manage" onClick={() => setImporting(true)}>
              Import
            </Button>
          </>
        }
      />
      <QueryState query={query}>
        {(registry) => (
          <>
            {registry.models.length > 0 && <LaneTotals models={registry.models} />}
            <RegistryTabs registry={registry} onImport={() => setImporting(true)} />
          </>
        )}
      </QueryState>
      {importing && <ImportDialog onClose={() => setImporting(false)} />}
    </EditingProvider>
  );
}
