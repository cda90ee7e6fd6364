"use client";

import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { LaneBadge } from "@/components/ui/lane";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { None, Truncate } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { CreateKeyDialog } from "./create-key-dialog";

type Key = Outputs["keys"]["list"]["items"][number];

const COLUMNS: Column<Key>[] = [
  {
    id: "key",
    header: "Key",
    cell: ({ agent, prefix }) => (
      <>
        <Truncate>{agent ?? "Any agent"}</Truncate>
        <Truncate mono className="text-muted">{`${prefix}…`}</Truncate>
      </>
    ),
  },
  {
    id: "executor",
    header: "Executor",
    width: "w-32",
    hideBelow: "sm",
    cell: ({ executor }) => (executor ? <Truncate>{executor}</Truncate> : <None />),
  },
  {
    id: "ceiling",
    header: "Ceiling",
    width: "w-20",
    cell: ({ ceiling }) => (ceiling ? <LaneBadge lane={ceiling} /> : <None />),
  },
  {
    id: "created",
    header: "Created",
    width: "w-22",
    hideBelow: "sm",
    cell: ({ createdAt }) => <RelativeTime at={createdAt} />,
  },
];

export function KeysSection({ project }: { project: string }) {
  const trpc = useTRPC();
  const list = useInfiniteQuery(
    trpc.keys.list.infiniteQueryOptions(
      { project, limit: 10 },
      { getNextPageParam: (page) => page.nextCursor },
    ),
  );
  const revoke = useMutation(trpc.keys.revoke.mutationOptions());
  const [isCreating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<Key>();
  const revokeButton = (key: Key) => (
    <Button size="sm" needs="keys:manage" onClick={() => setRevoking(key)}>
      Revoke
    </Button>
  );
  return (
    <Section
      title="Keys"
      actions={
        <Button size="sm" icon={Plus} needs="keys:manage" onClick={() => setCreating(true)}>
          New key
        </Button>
      }
    >
      <QueryState query={list} skeleton={<Skeleton className="h-24" />}>
        {({ pages }) => (
          <DataTable
            label="Keys"
            rows={pages.flatMap((page) => page.items)}
            columns={[...COLUMNS, { id: "revoke", width: "w-23", align: "right", cell: revokeButton }]}
            rowId={({ id }) => id}
            more={list}
            empty={
              <EmptyState title="No keys" className="py-5">
                Agents call the gateway with one, and never hold a provider's.
              </EmptyState>
            }
          />
        )}
      </QueryState>
      {isCreating && <CreateKeyDialog project={project} onClose={() => setCreating(false)} />}
      {revoking && (
        <FormDialog
          title={`Revoke ${revoking.prefix}…?`}
          description="Its running calls are cut and new ones are refused. This cannot be undone; to pause an agent, place a hold."
          onClose={() => setRevoking(undefined)}
          onSubmit={() => revoke.mutateAsync({ id: revoking.id }).then(() => setRevoking(undefined))}
          submitLabel="Revoke key"
          danger
        />
      )}
    </Section>
  );
}
