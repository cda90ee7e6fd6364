"use client";

import { useQuery } from "@tanstack/react-query";
import { Radar } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { FirstChainDialog } from "./first-chain/first-chain-dialog";
import { Listings } from "./listings";
import { Suggestions } from "./suggestions";
import type { Registry } from "./types";

export function DiscoveryTab({ registry }: { registry: Registry }) {
  const suggestions = useQuery(useTRPC().registry.suggestions.queryOptions());
  const [connecting, setConnecting] = useState(false);
  const providers = registry.providers.filter(({ retired }) => !retired);
  const connect = (
    <Button
      variant={providers.length > 0 ? "secondary" : "primary"}
      needs="policy:manage"
      onClick={() => setConnecting(true)}
    >
      Connect providers
    </Button>
  );
  return (
    <div className="flex flex-col gap-6">
      {providers.length === 0 ? (
        <Card>
          <EmptyState icon={Radar} title="No provider to ask yet" action={connect}>
            Connect Ollama and a cloud provider, and get a chain that tries a local model before a paid one.
          </EmptyState>
        </Card>
      ) : (
        <>
          <Section
            title="Ask providers for their models"
            description="New ones arrive uncurated, vanished ones are quarantined, and a listed price suspends a free lane."
            actions={registry.chains.length === 0 && connect}
          >
            <Listings providers={providers} />
          </Section>
          <QueryState query={suggestions}>
            {(all) => <Suggestions registry={registry} suggestions={all} />}
          </QueryState>
        </>
      )}
      {connecting && <FirstChainDialog onClose={() => setConnecting(false)} />}
    </div>
  );
}
