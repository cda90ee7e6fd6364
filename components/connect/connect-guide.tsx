"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { Combobox } from "@/components/ui/combobox";
import { CopyField } from "@/components/ui/copy";
import { Field } from "@/components/ui/field";
import { LaneBadge } from "@/components/ui/lane";
import { QueryState } from "@/components/ui/query-state";
import { Tabs } from "@/components/ui/tabs";
import { UserText } from "@/components/ui/text";
import { CLIENTS } from "./snippets";

const TABS = Object.entries(CLIENTS).map(([value, { label }]) => ({ value, label }));

/** Each client's set-up for a chosen chain. Without `secret`, a placeholder stands for the key. */
export function ConnectGuide({ project, secret }: { project: string | undefined; secret?: string }) {
  const trpc = useTRPC();
  const [client, setClient] = useState("claude-code");
  const [chosen, setChosen] = useState<string>();
  const fleet = useQuery(trpc.overview.fleet.queryOptions());
  const { chains = [], models = [] } = useQuery(trpc.registry.list.queryOptions()).data ?? {};
  const model = chosen ?? chains[0]?.name ?? fleet.data?.cheapestModel;
  const route = useQuery(
    trpc.routing.explain.queryOptions(model && project ? { model, project } : skipToken),
  );
  const first = route.data?.kept[0];
  const options = [
    ...chains.map(({ name }) => ({ value: name })),
    ...models
      .filter(({ status }) => status !== "deprecated")
      .map(({ id, effectiveLane }) => ({ value: id, detail: <LaneBadge lane={effectiveLane} /> })),
  ];
  const hint = first && (
    <>
      In this project it starts at <UserText mono>{first.model}</UserText>, in the {first.lane} lane.
    </>
  );

  return (
    <>
      <Field
        label="Chain or model"
        hint={hint}
        error={
          route.data && !first ? "This project can call none of its models now. Choose another." : undefined
        }
      >
        <Combobox
          placeholder="Choose a chain or model"
          value={model}
          onChange={setChosen}
          options={options}
          className="sm:max-w-sm"
        />
      </Field>
      <QueryState query={fleet}>
        {({ publicUrl }) => (
          <Tabs value={client} onChange={setClient} tabs={TABS}>
            {CLIENTS[client]
              ?.snippets({
                url: publicUrl ?? location.origin,
                key: secret ?? "YOUR_KEY",
                model: model ?? "MODEL",
              })
              .map(({ title, text }) => (
                <div key={title} className="space-y-1.5">
                  <p className="text-muted">{title}</p>
                  <CopyField label={`snippet: ${title}`} value={text} />
                </div>
              ))}
            {CLIENTS[client]?.note && <Callout>{CLIENTS[client].note}</Callout>}
          </Tabs>
        )}
      </QueryState>
    </>
  );
}
