"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate } from "@/components/ui/text";
import { useViewer } from "@/components/ui/viewer";
import { NewTokenDialog, RevokeTokenDialog, type Token } from "./token-dialogs";

export function ApiTokens() {
  const tokens = useQuery(useTRPC().tokens.list.queryOptions());
  const hasAccount = Boolean(useViewer()?.email);
  const [isCreating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<Token>();
  const columns: Column<Token>[] = [
    { id: "name", header: "Name", cell: ({ name }) => <Truncate className="font-medium">{name}</Truncate> },
    { id: "person", header: "Acts as", cell: ({ user }) => <Truncate>{user.name}</Truncate> },
    {
      id: "prefix",
      header: "Token",
      width: "w-36",
      hideBelow: "lg",
      cell: ({ prefix }) => <Truncate mono>{`${prefix}…`}</Truncate>,
    },
    {
      id: "created",
      header: "Created",
      width: "w-28",
      hideBelow: "sm",
      cell: ({ createdAt }) => <RelativeTime at={createdAt} />,
    },
    {
      id: "actions",
      width: "w-24",
      align: "right",
      cell: (token) => (
        <Button
          size="sm"
          variant="ghost"
          aria-label={`Revoke ${token.name}`}
          onClick={() => setRevoking(token)}
        >
          Revoke
        </Button>
      ),
    },
  ];

  return (
    <Section
      title="API tokens"
      description="For the CLI and your scripts. Agents use a project's keys instead."
      actions={
        hasAccount && (
          <Button icon={Plus} onClick={() => setCreating(true)}>
            New token
          </Button>
        )
      }
    >
      <QueryState query={tokens}>
        {(rows) => (
          <DataTable
            label="API tokens"
            rows={rows}
            columns={columns}
            rowId={({ id }) => id}
            empty={
              <EmptyState title="No API tokens" className="py-6">
                A token acts as the person who made it, with their role.
              </EmptyState>
            }
          />
        )}
      </QueryState>
      {isCreating && <NewTokenDialog onClose={() => setCreating(false)} />}
      {revoking && <RevokeTokenDialog token={revoking} onClose={() => setRevoking(undefined)} />}
    </Section>
  );
}
