"use client";

import { Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import type { Permission } from "@/common/permissions";
import { Button } from "./button";
import { cn } from "./cn";
import { useRefusal } from "./viewer";

type MenuProps = { trigger?: ReactElement; label?: string; align?: "start" | "end"; children: ReactNode };

/** A drop-down of `MenuItem`s. Without a `trigger` it is a "…" button named `label`. */
export function Menu({ trigger, label = "Actions", align = "end", children }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {trigger ?? <Button variant="ghost" size="sm" icon={Ellipsis} aria-label={label} />}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="floating min-w-48 p-1 outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

type MenuItemProps = {
  onSelect: () => void;
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  needs?: Permission;
  children: ReactNode;
};

/** One action; `needs` works as on `Button`. */
export function MenuItem({ onSelect, icon: Icon, danger, disabled, needs, children }: MenuItemProps) {
  const refusal = useRefusal(needs);
  return (
    <DropdownMenu.Item
      onSelect={() => onSelect()}
      disabled={disabled || refusal !== undefined}
      className={cn(
        "cursor-pointer rounded-md px-2 py-1.5 outline-none data-disabled:cursor-not-allowed data-highlighted:bg-fg/6 data-disabled:text-muted",
        danger && "text-danger",
      )}
    >
      <span className="flex items-center gap-2">
        {Icon && <Icon className="opacity-70" />}
        {children}
      </span>
      {refusal && <span className="text-xs">{refusal}</span>}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator() {
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />;
}
