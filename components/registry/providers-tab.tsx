"use client";

import { Plus, Server } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { groupBy } from "@/common/group-by";
import { Badge, StatusDot } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount } from "@/components/ui/format";
import { Menu, MenuItem } from "@/components/ui/menu";
import { None, Truncate } from "@/components/ui/text";
import { useEditing } from "./editing";
import { ProviderDialog } from "./provider-dialog";
import type { Provider, Registry } from "./types";

function CredentialState({ credential, apiKeyEnv, storedKeyTag }: Provider) {
  if (credential === "none") return <StatusDot>Not needed</StatusDot>;
  if (credential === "ready")
    return (
      <StatusDot tone="ok">
        <Truncate>{apiKeyEnv ?? "Stored"}</Truncate>
      </StatusDot>
    );
  const why = apiKeyEnv ? `${apiKeyEnv} is unset` : storedKeyTag ? "Enter it again" : "Missing";
  return (
    <StatusDot tone="warn">
      <Truncate>{why}</Truncate>
    </StatusDot>
  );
}

export function ProvidersTab({ registry }: { registry: Registry }) {
  const { saveInline } = useEditing();
  const [openName, setOpenName] = useQueryState("edit");
  const [adding, setAdding] = useState(false);
  const models = groupBy(registry.models, ({ provider }) => provider);
  const open = registry.providers.find(({ name }) => name === openName);

  const toggleRetired = ({ name, retired }: Provider) =>
    saveInline(
      { providers: [{ id: name, set: { retired: !retired }, seen: { retired } }] },
      `${retired ? "Restored" : "Retired"} ${name}.`,
    );

  const columns: Column<Provider>[] = [
    {
      id: "name",
      header: "Provider",
      width: "md:w-52",
      cell: ({ name, ownHardware, retired }) => (
        <span className="flex items-center gap-2">
          <Truncate className="font-medium">{name}</Truncate>
          {retired ? (
            <Badge>Retired</Badge>
          ) : (
            ownHardware && <Badge className="max-sm:hidden">Own hardware</Badge>
          )}
        </span>
      ),
    },
    {
      id: "address",
      header: "Address",
      hideBelow: "md",
      cell: ({ baseUrl }) => (baseUrl ? <Truncate mono>{baseUrl}</Truncate> : <None />),
    },
    {
      id: "wires",
      header: "Wires",
      width: "w-48",
      hideBelow: "xl",
      cell: ({ wires }) => <span className="text-muted">{wires.join(", ")}</span>,
    },
    {
      id: "credential",
      header: "Credential",
      width: "lg:w-56",
      cell: (provider) => (
        <div className="flex *:min-w-0">
          <CredentialState {...provider} />
        </div>
      ),
    },
    {
      id: "models",
      header: "Models",
      width: "w-20",
      align: "right",
      hideBelow: "sm",
      cell: ({ name }) => formatCount(models.get(name)?.length ?? 0),
    },
    {
      id: "actions",
      width: "w-14",
      cell: (provider) => (
        <Menu label={`Actions for ${provider.name}`}>
          <MenuItem needs="policy:manage" onSelect={() => setOpenName(provider.name)}>
            Edit
          </MenuItem>
          <MenuItem needs="policy:manage" onSelect={() => toggleRetired(provider)}>
            {provider.retired ? "Restore" : "Retire, with its models"}
          </MenuItem>
        </Menu>
      ),
    },
  ];

  return (
    <Section
      title="Where calls are sent"
      description="A provider that lacks its credential is skipped, and is sent nothing."
      actions={
        <Button icon={Plus} needs="policy:manage" onClick={() => setAdding(true)}>
          Add provider
        </Button>
      }
    >
      <DataTable
        label="Providers"
        rows={registry.providers}
        columns={columns}
        rowId={({ name }) => name}
        onOpen={({ name }) => setOpenName(name)}
        empty={
          <EmptyState icon={Server} title="No providers yet">
            Add a well-known one, such as Ollama or OpenRouter, or any server with an OpenAI-style API.
          </EmptyState>
        }
      />
      {open && (
        <ProviderDialog provider={open} models={models.get(open.name)} onClose={() => setOpenName(null)} />
      )}
      {adding && <ProviderDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}
