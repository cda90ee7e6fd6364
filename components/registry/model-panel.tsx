"use client";

import { useState } from "react";
import { LANE_REASONS } from "@/common/lane-reasons";
import { fieldLabel } from "@/common/registry/changes";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { formatCount } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { SidePanel } from "@/components/ui/side-panel";
import { sentenceCase } from "./draft-fields";
import { useEditing } from "./editing";
import { InlineText, Price, STATUS_LABELS } from "./model-cells";
import { ModelDialog } from "./model-dialog";
import { ModelHealth } from "./model-health";
import type { Model, Registry } from "./types";
import { VerifiedOn } from "./verified-on";

const PRICES = ["priceIn", "priceOut", "priceCacheRead", "priceCacheWrite"] as const;
const LONG_PRICES = ["priceLongIn", "priceLongOut"] as const;
const LIMITS = ["contextWindow", "maxOutputTokens", "maxConcurrent", "rpm"] as const;
const NOTES = ["evidence", "preferredExecutor", "capability"] as const;

const label = (field: string) => sentenceCase(fieldLabel(field));

type ModelPanelProps = { model: Model; registry: Registry; onClose: () => void };

export function ModelPanel({ model, registry, onClose }: ModelPanelProps) {
  const { saveInline } = useEditing();
  const [editing, setEditing] = useState(false);
  const { id, lane, suspension, status } = model;
  const chains = registry.chains.filter(({ models }) => models.includes(id)).map(({ name }) => name);
  const retired = status === "deprecated";

  const verify = () =>
    saveInline({ models: [{ id, set: { lane }, seen: { lane, suspension } }] }, `Verified ${id} as ${lane}.`);
  const toggleRetired = () =>
    saveInline(
      { models: [{ id, set: { status: retired ? "active" : "deprecated" }, seen: { status } }] },
      `${retired ? "Restored" : "Retired"} ${id}.`,
    );

  const footer = (
    <>
      <Button needs="policy:manage" className="mr-auto" onClick={toggleRetired}>
        {retired ? "Restore" : "Retire"}
      </Button>
      {lane && (
        <Button needs="policy:manage" onClick={verify}>
          {model.laneReason === suspension ? `Reconfirm as ${lane}` : "Verify today"}
        </Button>
      )}
      <Button variant="primary" needs="policy:manage" onClick={() => setEditing(true)}>
        Edit
      </Button>
    </>
  );
  return (
    <SidePanel title={id} onClose={onClose} footer={footer}>
      {model.laneReason !== "curated" && (
        <Callout tone="warn" title="This model counts as paid">
          {LANE_REASONS[model.laneReason]}
        </Callout>
      )}
      {status === "quarantined" && model.vanishedOn && (
        <Callout tone="warn" title="This model has vanished">
          Its provider has not listed it since {model.vanishedOn}. Calls skip it until it is listed again.
        </Callout>
      )}
      <DescriptionList>
        <Detail label="Effective lane">
          <LaneBadge lane={model.effectiveLane} />
        </Detail>
        <Detail label="Curated as">
          <LaneBadge lane={lane} />
        </Detail>
        <Detail label="Verified on">
          <VerifiedOn model={model} />
        </Detail>
        <Detail label="Status">{STATUS_LABELS[status]}</Detail>
        <Detail label="In chains">{chains.join(", ") || null}</Detail>
        {NOTES.map((field) => (
          <Detail key={`${id} ${field}`} label={label(field)}>
            <InlineText model={model} field={field} placeholder="Add…" />
          </Detail>
        ))}
      </DescriptionList>
      <ModelHealth key={id} model={model} />
      <Section title="Prices per million tokens">
        <DescriptionList>
          {[...PRICES, ...LONG_PRICES.filter((field) => model[field])].map((field) => (
            <Detail key={field} label={label(field)}>
              <Price usd={model[field]} />
            </Detail>
          ))}
        </DescriptionList>
      </Section>
      <Section title="Limits">
        <DescriptionList>
          {LIMITS.map((field) => (
            <Detail key={field} label={label(field)}>
              {model[field] && formatCount(model[field])}
            </Detail>
          ))}
        </DescriptionList>
      </Section>
      {editing && (
        <ModelDialog model={model} providers={registry.providers} onClose={() => setEditing(false)} />
      )}
    </SidePanel>
  );
}
