"use client";

import { ListOrdered, Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Truncate } from "@/components/ui/text";
import { ChainDialog } from "./chain-dialog";
import { ChainOrder } from "./chain-order";
import { useEditing } from "./editing";
import type { Chain, Registry } from "./types";

function RemoveDialog({ chain: { name, ...seen }, onClose }: { chain: Chain; onClose: () => void }) {
  const { save } = useEditing();
  return (
    <FormDialog
      danger
      title={`Remove ${name}?`}
      description="Calls that name this chain, or one of its aliases, will be refused. Its models stay."
      submitLabel="Remove"
      onSubmit={async () =>
        (await save({ chains: [{ id: name, set: null, seen }] }, `Removed ${name}.`)) && onClose()
      }
      onClose={onClose}
    />
  );
}

export function ChainsTab({ registry: { chains, models, backupChain } }: { registry: Registry }) {
  const { saveInline } = useEditing();
  // Empty for a new chain.
  const [editing, setEditing] = useQueryState("chain");
  const [removing, setRemoving] = useState<Chain>();
  const byId = new Map(models.map((model) => [model.id, model]));

  const setBackup = (name: string | null) =>
    saveInline(
      { fleet: [{ id: "fleet", set: { backupChain: name }, seen: { backupChain } }] },
      name ? `${name} is now tried after every other chain.` : "There is no backup chain now.",
    );

  function card(chain: Chain) {
    const { name } = chain;
    const isBackup = name === backupChain;
    return (
      <Card key={name} role="group" aria-label={name}>
        <div className="flex h-11 items-center gap-2 border-b pr-2 pl-4">
          <Truncate className="font-medium">{name}</Truncate>
          {isBackup && <Badge tone="accent">Backup</Badge>}
          {chain.delivery === "whole" && <Badge>Whole</Badge>}
          <Truncate mono className="flex-1 text-muted">
            {chain.aliases.join(", ")}
          </Truncate>
          <Button size="sm" variant="ghost" needs="policy:manage" onClick={() => setEditing(name)}>
            Edit
          </Button>
          <Menu label={`Actions for ${name}`}>
            <MenuItem needs="policy:manage" onSelect={() => setBackup(isBackup ? null : name)}>
              {isBackup ? "Stop using as the backup chain" : "Use as the backup chain"}
            </MenuItem>
            <MenuItem danger needs="policy:manage" onSelect={() => setRemoving(chain)}>
              Remove
            </MenuItem>
          </Menu>
        </div>
        <ChainOrder ids={chain.models} models={byId} />
      </Card>
    );
  }

  return (
    <Section
      title="What is tried, and in which order"
      description={`A ceiling leaves out the models above it. ${backupChain ? `Every chain goes on to ${backupChain}.` : "No backup chain is set."}`}
      actions={
        <Button icon={Plus} needs="policy:manage" onClick={() => setEditing("")}>
          Create chain
        </Button>
      }
    >
      {chains.length > 0 ? (
        <div className="grid gap-4 lg:grid-cols-2">
          {chains.toSorted((a, b) => Number(a.models.length < 2) - Number(b.models.length < 2)).map(card)}
        </div>
      ) : (
        <Card>
          <EmptyState icon={ListOrdered} title="No chains yet">
            A chain is a name that agents call. Its models are tried in order until one answers.
          </EmptyState>
        </Card>
      )}
      {editing !== null && (
        <ChainDialog
          chain={chains.find(({ name }) => name === editing)}
          models={byId}
          onClose={() => setEditing(null)}
        />
      )}
      {removing && <RemoveDialog chain={removing} onClose={() => setRemoving(undefined)} />}
    </Section>
  );
}
