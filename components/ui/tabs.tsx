"use client";

import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { formatCount } from "./format";

type TabsProps<Value extends string> = {
  value: Value;
  onChange: (value: Value) => void;
  tabs: readonly { value: Value; label: ReactNode; count?: number }[];
  /** The chosen tab's content. */
  children: ReactNode;
};

/** Views of one page; keep `value` in the query string. */
export function Tabs<Value extends string>({ value, onChange, tabs, children }: TabsProps<Value>) {
  return (
    <Radix.Root value={value} onValueChange={(next) => onChange(next as Value)} className="min-w-0">
      <Radix.List className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="flex h-9 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 font-medium text-muted -outline-offset-2 hover:text-fg aria-selected:border-fg aria-selected:text-fg"
          >
            {tab.label}
            {tab.count !== undefined && (
              <span className="rounded-full bg-fg/6 px-1.5 text-muted text-xs/4.5 tabular-nums">
                {formatCount(tab.count)}
              </span>
            )}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content value={value} tabIndex={-1} className="flex flex-col gap-4 pt-4 outline-none">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
