"use client";

import { Command } from "cmdk";
import { Check, ChevronsUpDown } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";
import { formatCount } from "./format";
import { CONTROL_CLASS } from "./input";
import { matchesSearch } from "./matches-search";
import { Truncate } from "./text";

const MAX_SHOWN = 80;
export const ITEM_CLASS =
  "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 data-[selected=true]:bg-fg/6";

type ComboboxProps = {
  value: string | null | undefined;
  onChange: (value: string) => void;
  /** `label` defaults to the value; `detail` stands at the right, such as a `LaneBadge`. */
  options: readonly { value: string; label?: string; detail?: ReactNode }[];
  placeholder: string;
  /** Adds a first row, named like the placeholder, that empties the choice. */
  onClear?: () => void;
  /** For options that the server searches. */
  onSearch?: (text: string) => void;
  "aria-label"?: string;
  disabled?: boolean;
  className?: string;
};

/** One choice out of thousands, found by typing. */
export function Combobox(props: ComboboxProps) {
  const { value, onChange, options, placeholder, onClear, onSearch, className, ...rest } = props;
  const [open, setOpen] = useState(false);
  const [search, setSearch] = useState("");
  const matches = open ? options.filter((option) => matchesSearch(search, option.label ?? option.value)) : [];
  const chosen = options.find((option) => option.value === value);

  function type(text: string) {
    setSearch(text);
    onSearch?.(text);
  }
  function toggle(next: boolean) {
    setOpen(next);
    type("");
  }
  const thenClose = (act: () => void) => () => {
    act();
    toggle(false);
  };

  return (
    <Popover.Root modal open={open} onOpenChange={toggle}>
      <Popover.Trigger
        role="combobox"
        {...useFieldControl()}
        {...rest}
        className={cn(CONTROL_CLASS, "flex items-center gap-2 pr-2", className)}
      >
        <Truncate className={cn("flex-1", !value && "text-muted")}>
          {chosen?.label ?? (value || placeholder)}
        </Truncate>
        {chosen?.detail}
        <ChevronsUpDown className="size-3.5 text-muted" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={placeholder}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="floating w-(--radix-popover-trigger-width) min-w-72"
        >
          <Command shouldFilter={false} label="Search">
            <Command.Input
              value={search}
              onValueChange={type}
              placeholder="Search…"
              className="h-9 w-full border-b px-3 outline-none placeholder:text-muted"
            />
            <Command.List className="max-h-[min(18rem,calc(var(--radix-popover-content-available-height)-5rem))] overflow-y-auto p-1">
              <Command.Empty className="p-2 text-muted">Nothing matches.</Command.Empty>
              {onClear && !search && (
                <Command.Item onSelect={thenClose(onClear)} className={cn(ITEM_CLASS, "text-muted")}>
                  {placeholder}
                </Command.Item>
              )}
              {matches.slice(0, MAX_SHOWN).map((option) => (
                <Command.Item
                  key={option.value}
                  value={option.value}
                  onSelect={thenClose(() => onChange(option.value))}
                  className={ITEM_CLASS}
                >
                  <Truncate className="flex-1">{option.label ?? option.value}</Truncate>
                  {option === chosen && <Check />}
                  {option.detail}
                </Command.Item>
              ))}
            </Command.List>
            {matches.length > MAX_SHOWN && (
              <p className="border-t px-3 py-1.5 text-muted text-xs">
                {formatCount(matches.length - MAX_SHOWN)} more. Type to narrow the list.
              </p>
            )}
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
