"use client";

import { useQuery } from "@tanstack/react-query";
import { CirclePause, CirclePlay } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { HoldHistory } from "./hold-history";
import { HoldTable } from "./hold-table";
import { PlaceHoldDialog } from "./place-hold-dialog";

export function HoldsPage() {
  const active = useQuery(useTRPC().holds.active.queryOptions());
  const [isPlacing, setPlacing] = useState(false);
  const empty = (
    <EmptyState
      icon={CirclePlay}
      title="Nothing is held"
      command='lanekeeper hold place --fleet --reason "Looking into a bill"'
    >
      A hold cuts running calls and refuses new ones, until a person releases it.
    </EmptyState>
  );
  return (
    <>
      <PageHeader
        title="Holds"
        description="Stop the fleet, a project, an agent or a task. Holds stack, and each is released on its own."
        actions={
          <Button variant="primary" icon={CirclePause} needs="holds:manage" onClick={() => setPlacing(true)}>
            Place a hold
          </Button>
        }
      />
      <Section title="Standing">
        <QueryState query={active}>
          {(rows) => <HoldTable kind="standing" rows={rows} liveKey="" empty={empty} />}
        </QueryState>
      </Section>
      <HoldHistory />
      {isPlacing && <PlaceHoldDialog onClose={() => setPlacing(false)} />}
    </>
  );
}
