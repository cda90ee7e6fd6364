"use client";

import { useQuery } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { useState } from "react";
import { CallsLink } from "@/components/calls/calls-link";
import { causePhrase } from "@/components/calls/cause";
import { useTRPC } from "@/components/shell/trpc";
import { StatusDot } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { None } from "@/components/ui/text";
import { TestModelDialog } from "./test-model-dialog";
import type { Model } from "./types";

const CIRCUITS = {
  closed: "Closed: calls are sent to it.",
  open: "Open: chains pass over it until its cooldown ends.",
  half_open: "Half open: the next call will probe it.",
};

function useHealth(id: string) {
  const options = useTRPC().calls.health.queryOptions(undefined, {
    select: (all) => all.find(({ model }) => model === id),
    // Each row that scrolls into view asks.
    staleTime: 5000,
    // A cooldown ends without an event.
    refetchInterval: ({ state }) =>
      state.data?.some(({ model, circuit }) => model === id && circuit === "open") ? 3000 : false,
  });
  return useQuery(options).data;
}

export function HealthStatus({ id }: { id: string }) {
  const health = useHealth(id);
  if (!health) return <None />;
  if (health.circuit === "open") return <StatusDot tone="warn">Cooling down</StatusDot>;
  if (health.recent.at(-1)) return <StatusDot tone="warn">Failing</StatusDot>;
  return <StatusDot tone="ok">Answering</StatusDot>;
}

export function ModelHealth({ model }: { model: Model }) {
  const health = useHealth(model.id);
  const [testing, setTesting] = useState(false);
  const test = (
    <Button size="sm" icon={FlaskConical} needs="policy:manage" onClick={() => setTesting(true)}>
      Test
    </Button>
  );
  return (
    <Section title="Health" actions={test}>
      {health ? (
        <DescriptionList>
          <Detail label="Circuit">{CIRCUITS[health.circuit]}</Detail>
          <Detail label="Recent failures">
            {health.recent.filter(Boolean).length} in its last {plural(health.recent.length, "attempt")}
            <CallsLink filter={{ model: model.id }}>See its calls</CallsLink>
          </Detail>
          <Detail label="Last failure">
            {health.lastFailure && (
              <>
                It {causePhrase(health.lastFailure)}, <RelativeTime at={health.lastFailure.at} />
              </>
            )}
          </Detail>
        </DescriptionList>
      ) : (
        <p className="text-muted">It has neither answered nor failed since this server started.</p>
      )}
      {testing && <TestModelDialog model={model} onClose={() => setTesting(false)} />}
    </Section>
  );
}
