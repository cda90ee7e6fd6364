"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate } from "@/components/ui/text";
import { useRefusal } from "@/components/ui/viewer";
import type { Outputs } from "@/server/api/trpc/router";
import { ROLE_WORDS } from "./roles";

type Invite = Outputs["people"]["invites"][number];

function Withdraw({ id, label }: Invite) {
  const { mutate, isPending } = useMutation(useTRPC().people.withdrawInvite.mutationOptions());
  return (
    <Button
      size="sm"
      variant="ghost"
      aria-label={`Withdraw the invite for ${label}`}
      pending={isPending}
      onClick={() => mutate({ id })}
    >
      {isPending ? null : "Withdraw"}
    </Button>
  );
}

const COLUMNS: Column<Invite>[] = [
  { id: "label", header: "For", cell: ({ label }) => <Truncate className="font-medium">{label}</Truncate> },
  {
    id: "by",
    header: "Invited by",
    hideBelow: "lg",
    cell: ({ createdBy }) => <Truncate>{createdBy}</Truncate>,
  },
  { id: "role", header: "Role", width: "w-20 sm:w-36", cell: ({ role }) => role && ROLE_WORDS[role].label },
  {
    id: "expires",
    header: "Expires",
    width: "w-28",
    hideBelow: "sm",
    cell: ({ expiresAt }) => <RelativeTime at={expiresAt} />,
  },
  { id: "actions", width: "w-24", align: "right", cell: (invite) => <Withdraw {...invite} /> },
];

/** Shown to owners, while there are any. */
export function Invites() {
  const enabled = !useRefusal("people:manage");
  const invites = useQuery(useTRPC().people.invites.queryOptions(undefined, { enabled }));
  if (!enabled) return null;
  return (
    <QueryState query={invites} skeleton={null}>
      {(rows) =>
        rows.length > 0 && (
          <Section title="Open invites">
            <DataTable label="Open invites" rows={rows} columns={COLUMNS} rowId={({ id }) => id} />
          </Section>
        )
      }
    </QueryState>
  );
}
