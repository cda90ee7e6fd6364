"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Ban } from "lucide-react";
import { useState } from "react";
import type { Receipt } from "@/common/run-api";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatCount, formatDuration, plural } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { SidePanel } from "@/components/ui/side-panel";
import { UserText } from "@/components/ui/text";
import { describeCrossings, RunCalls, RunStatus } from "./run-look";
import { RunModels } from "./run-models";

function RevokeRun({ id }: Receipt) {
  const revoke = useMutation(useTRPC().runs.revoke.mutationOptions());
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button icon={Ban} needs="holds:manage" onClick={() => setAsking(true)}>
        Revoke its key
      </Button>
      {isAsking && (
        <FormDialog
          title="Revoke this run's key?"
          onClose={() => setAsking(false)}
          onSubmit={() => revoke.mutateAsync({ id }).then(() => setAsking(false))}
          submitLabel="Revoke the key"
          danger
        >
          <p>Its running calls are cut, and later ones are refused. The command itself is not stopped.</p>
        </FormDialog>
      )}
    </>
  );
}

function RunFacts(run: Receipt) {
  const { ending, endedAt, startedAt, unanswered, unsettled, unpriced } = run;
  return (
    <DescriptionList>
      <Detail label="State">
        <RunStatus {...run} />
      </Detail>
      <Detail label="Project">
        <UserText>{run.project}</UserText>
      </Detail>
      <Detail label="Ceiling">
        <LaneBadge lane={run.ceiling} />
      </Detail>
      {run.budgetUsd !== null && <Detail label="Budget">${run.budgetUsd}</Detail>}
      <Detail label="Answered calls">
        <RunCalls {...run} />
      </Detail>
      {unanswered > 0 && <Detail label="Unanswered">{formatCount(unanswered)}</Detail>}
      {unsettled > 0 && (
        <Detail label={ending ? "Not settled" : "In flight"}>{formatCount(unsettled)}</Detail>
      )}
      {run.verified && (
        <>
          <Detail label="Crossings">{describeCrossings(run) || "None"}</Detail>
          <Detail label="Spent">
            <span className="tabular-nums">${run.spentUsd}</span>
            {unpriced > 0 && <span className="text-warn"> + {plural(unpriced, "unpriced attempt")}</span>}
          </Detail>
        </>
      )}
      <Detail label="Started">
        <RelativeTime at={startedAt} /> by <UserText>{run.createdBy}</UserText>
      </Detail>
      {endedAt && (
        <Detail label="Lasted">
          {formatDuration(Math.max(0, Date.parse(endedAt) - Date.parse(startedAt)))}
        </Detail>
      )}
    </DescriptionList>
  );
}

export function RunPanel({ id, onClose }: { id: string; onClose: () => void }) {
  const query = useQuery(useTRPC().runs.get.queryOptions({ id }));
  const { data } = query;
  return (
    <SidePanel
      title={<UserText>{data ? `Receipt for ${data.program}` : "Receipt"}</UserText>}
      description={<UserText mono>{id}</UserText>}
      onClose={onClose}
      footer={data?.ending === null && <RevokeRun key={id} {...data} />}
    >
      <QueryState query={query}>
        {(run) => (
          <>
            {run.ending === "expired" && (
              <Callout tone="warn">Nothing was heard from this run for a minute, so its key expired.</Callout>
            )}
            {run.ending && !run.verified && <Callout tone="warn">{run.coverage}</Callout>}
            <RunFacts {...run} />
            {run.models.length > 0 && (
              <Section title="Models">
                <RunModels {...run} />
              </Section>
            )}
            {run.verified && <p className="text-muted text-xs">{run.coverage}</p>}
          </>
        )}
      </QueryState>
    </SidePanel>
  );
}
