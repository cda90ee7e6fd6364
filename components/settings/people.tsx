"use client";

import { useQuery } from "@tanstack/react-query";
import { Pencil, Trash2, UserPlus } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate } from "@/components/ui/text";
import { useViewer } from "@/components/ui/viewer";
import { InviteDialog, type Person, RemoveDialog, RoleDialog } from "./people-dialogs";
import { ROLE_WORDS } from "./roles";

const ROW_BUTTON = { size: "sm", variant: "ghost", needs: "people:manage" } as const;

export function People() {
  const people = useQuery(useTRPC().people.list.queryOptions());
  const viewerId = useViewer()?.id;
  const [isInviting, setInviting] = useState(false);
  const [editing, setEditing] = useState<Person>();
  const [removing, setRemoving] = useState<Person>();
  const columns: Column<Person>[] = [
    {
      id: "name",
      header: "Name",
      cell: ({ id, name, email }) => (
        <>
          <div className="flex items-center gap-2">
            <Truncate className="font-medium">{name}</Truncate>
            {id === viewerId && <Badge>You</Badge>}
          </div>
          <Truncate className="text-muted text-xs">{email}</Truncate>
        </>
      ),
    },
    { id: "role", header: "Role", width: "w-20 sm:w-36", cell: ({ role }) => ROLE_WORDS[role].label },
    {
      id: "joined",
      header: "Joined",
      width: "w-28",
      hideBelow: "sm",
      cell: ({ createdAt }) => <RelativeTime at={createdAt} />,
    },
    {
      id: "actions",
      width: "w-24",
      align: "right",
      cell: (person) => (
        <div className="flex justify-end gap-1">
          <Button
            {...ROW_BUTTON}
            icon={Pencil}
            aria-label={`Change the role of ${person.name}`}
            onClick={() => setEditing(person)}
          />
          <Button
            {...ROW_BUTTON}
            icon={Trash2}
            aria-label={`Remove ${person.name}`}
            onClick={() => setRemoving(person)}
          />
        </div>
      ),
    },
  ];

  return (
    <Section
      title="People"
      description="Everyone who can sign in. Nobody joins without an invite."
      actions={
        <Button icon={UserPlus} needs="people:manage" onClick={() => setInviting(true)}>
          Invite
        </Button>
      }
    >
      <QueryState query={people}>
        {(rows) => (
          <DataTable
            label="People"
            rows={rows}
            columns={columns}
            rowId={({ id }) => id}
            empty={<EmptyState title="Nobody has an account yet" className="py-6" />}
          />
        )}
      </QueryState>
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
      {editing && <RoleDialog person={editing} onClose={() => setEditing(undefined)} />}
      {removing && <RemoveDialog person={removing} onClose={() => setRemoving(undefined)} />}
    </Section>
  );
}
