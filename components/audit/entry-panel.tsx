"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { formatTime } from "@/components/ui/format";
import { QueryState } from "@/components/ui/query-state";
import { SidePanel } from "@/components/ui/side-panel";
import { None, UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { compare, type FieldChange } from "./compare";

export type Entry = Outputs["audit"]["list"]["items"][number];

const CELL = "px-3 py-2 text-left align-top";

function Value({ text, className }: { text: string | undefined; className: string }) {
  return (
    <td className={cn(CELL, "whitespace-pre-wrap", text !== undefined && className)}>
      {text === undefined ? <None /> : <UserText mono>{text}</UserText>}
    </td>
  );
}

function Changes({ changed }: { changed: FieldChange[] }) {
  return (
    <Card>
      <table aria-label="What changed" className="w-full table-fixed">
        <thead className="text-muted text-xs *:*:font-medium">
          <tr>
            <th className={cn(CELL, "w-1/4")}>Field</th>
            <th className={CELL}>Before</th>
            <th className={CELL}>After</th>
          </tr>
        </thead>
        <tbody>
          {changed.map(({ field, before, after }) => (
            <tr key={field} className="border-t">
              <th scope="row" className={cn(CELL, "font-normal")}>
                <UserText>{field}</UserText>
              </th>
              <Value text={before} className="bg-fg/4" />
              <Value text={after} className="bg-accent/8" />
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function EntryDetails({ entry }: { entry: Entry }) {
  const { changed, unchanged } = compare(entry);
  return (
    <>
      <DescriptionList>
        <Detail label="Subject">
          <UserText>{entry.subject}</UserText>
        </Detail>
        <Detail label="By">
          <UserText>{entry.actor}</UserText>
        </Detail>
        <Detail label="When">{formatTime(entry.at)}</Detail>
      </DescriptionList>
      <Section title="What changed">
        {changed.length > 0 ? (
          <Changes changed={changed} />
        ) : (
          <p className="text-muted">No value is recorded. Secrets never are.</p>
        )}
      </Section>
      {unchanged.length > 0 && (
        <Section title="Unchanged">
          <DescriptionList>
            {unchanged.map(({ field, after }) => (
              <Detail key={field} label={<UserText>{field}</UserText>}>
                <UserText mono className="whitespace-pre-wrap">
                  {after}
                </UserText>
              </Detail>
            ))}
          </DescriptionList>
        </Section>
      )}
    </>
  );
}

type EntryPanelProps = {
  id: string;
  listed: Entry | undefined;
  onSubject: (subject: string) => void;
  onClose: () => void;
};

/** It reads the entry itself when a shared link names one that the list has not loaded. */
export function EntryPanel({ id, listed, onSubject, onClose }: EntryPanelProps) {
  const query = useQuery(useTRPC().audit.get.queryOptions({ id }, { enabled: !listed }));
  const entry = listed ?? query.data;
  return (
    <SidePanel
      title={entry?.action ?? "Audit entry"}
      onClose={onClose}
      footer={entry && <Button onClick={() => onSubject(entry.subject)}>Show this subject's history</Button>}
    >
      <QueryState query={{ ...query, data: entry }}>
        {(found) =>
          found ? <EntryDetails entry={found} /> : <p className="text-muted">There is no such entry.</p>
        }
      </QueryState>
    </SidePanel>
  );
}
