"use client";

import { LANES } from "@/common/lanes";
import { DEFAULT_LONG_CONTEXT_TOKENS } from "@/common/registry/fields";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/input";
import { LanePicker } from "@/components/ui/lane";
import { DraftField, DraftInput, FieldGroup } from "./draft-fields";
import { STATUS_LABELS } from "./model-cells";
import type { Draft } from "./use-draft";

const PRICES = {
  priceIn: "Input",
  priceOut: "Output",
  priceCacheRead: "Cache read",
  priceCacheWrite: "Cache write",
};
const LIMITS = ["contextWindow", "maxOutputTokens", "maxConcurrent", "rpm"];
const TIMEOUTS = { firstTokenTimeoutS: "First token", idleTimeoutS: "Idle stream", timeoutS: "Plain call" };

/** The fields of one model, or of many. */
export function ModelForm({ draft }: { draft: Draft }) {
  const lane = LANES.find((lane) => lane === draft.value("lane"));
  const setLane = (value: string | null) => draft.change("lane", value, ["suspension"]);
  return (
    <>
      <div className="grid gap-x-3 gap-y-4 sm:grid-cols-4">
        <DraftField
          draft={draft}
          field="lane"
          className="sm:col-span-2"
          hint={lane ? "Choosing a lane verifies it today." : "Without a lane, a model counts as paid."}
        >
          <div className="flex gap-1">
            <LanePicker value={lane} onChange={setLane} />
            {lane && (
              <Button variant="ghost" onClick={() => setLane(null)}>
                Clear
              </Button>
            )}
          </div>
        </DraftField>
        <DraftField draft={draft} field="status">
          <Select
            value={String(draft.value("status") ?? "")}
            onChange={(event) => draft.change("status", event.target.value)}
          >
            <option value="" hidden />
            {Object.entries(STATUS_LABELS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </DraftField>
        <DraftInput draft={draft} field="verifiedOn" label="Verified on" type="date" />
        <DraftInput
          draft={draft}
          field="evidence"
          className="sm:col-span-2"
          placeholder="Why this lane is right"
        />
        <DraftInput draft={draft} field="preferredExecutor" />
        <DraftInput draft={draft} field="capability" />
      </div>
      <FieldGroup title="Prices, in US dollars per million tokens">
        {Object.entries(PRICES).map(([field, label]) => (
          <DraftInput key={field} {...{ draft, field, label }} inputMode="decimal" />
        ))}
      </FieldGroup>
      <FieldGroup title="Long-context prices, if a large input costs more">
        <DraftInput draft={draft} field="priceLongIn" label="Long input" inputMode="decimal" />
        <DraftInput draft={draft} field="priceLongOut" label="Long output" inputMode="decimal" />
        <DraftInput
          draft={draft}
          field="longContextTokens"
          label="Above, in tokens"
          inputMode="numeric"
          placeholder={String(DEFAULT_LONG_CONTEXT_TOKENS)}
        />
      </FieldGroup>
      <FieldGroup title="Limits">
        {LIMITS.map((field) => (
          <DraftInput key={field} {...{ draft, field }} inputMode="numeric" />
        ))}
      </FieldGroup>
      <FieldGroup title="Timeouts, in seconds">
        {Object.entries(TIMEOUTS).map(([field, label]) => (
          <DraftInput key={field} {...{ draft, field, label }} inputMode="decimal" />
        ))}
      </FieldGroup>
    </>
  );
}
