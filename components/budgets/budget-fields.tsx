"use client";

import { BUDGET_PERIODS, type BudgetPeriod, PER_WORDS } from "@/common/budgets";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { Headroom } from "./headroom";
import type { BudgetDraft } from "./use-budget-draft";

const CHOICES = [
  { value: "limited", label: "Limited" },
  { value: "unlimited", label: "Unlimited" },
] as const;

/** Without `project`, the headroom is that of the fleet's chains alone. */
export function BudgetFields({ draft, project }: { draft: BudgetDraft; project?: string }) {
  const { isUnlimited, limitUsd, limitNanos, per, change } = draft;
  return (
    <>
      <Field label="Budget" hint={isUnlimited && "This budget will stop no paid call, whatever it costs."}>
        <Segmented
          className="w-full"
          options={CHOICES}
          value={isUnlimited ? "unlimited" : "limited"}
          onChange={(choice) => change({ isUnlimited: choice === "unlimited" })}
        />
      </Field>
      {!isUnlimited && (
        <>
          <div className="grid grid-cols-2 gap-3">
            <Field label="US dollars" hint="0 allows no paid call.">
              <Input
                required
                inputMode="decimal"
                autoComplete="off"
                value={limitUsd}
                onChange={(event) => change({ limitUsd: event.target.value })}
              />
            </Field>
            <Field label="Period">
              <Select value={per} onChange={(event) => change({ per: event.target.value as BudgetPeriod })}>
                {BUDGET_PERIODS.map((period) => (
                  <option key={period} value={period}>
                    {PER_WORDS[period]}
                  </option>
                ))}
              </Select>
            </Field>
          </div>
          {limitNanos !== 0n && <Headroom project={project} limitNanos={limitNanos} />}
        </>
      )}
    </>
  );
}
