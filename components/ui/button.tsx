"use client";

import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";
import type { Permission } from "@/common/permissions";
import { cn } from "./cn";
import { Tooltip } from "./tooltip";
import { useRefusal } from "./viewer";

const VARIANTS = {
  primary: "bg-fg text-surface shadow-card hover:bg-fg/85",
  secondary: "border border-line-strong bg-surface text-fg shadow-card hover:bg-subtle",
  ghost: "text-muted hover:bg-fg/6 hover:text-fg",
  danger: "bg-danger text-surface shadow-card hover:bg-danger/90",
};

type Look = { variant?: keyof typeof VARIANTS; size?: "sm" | "md"; icon?: LucideIcon };

function buttonClass({ variant = "secondary", size = "md" }: Look, iconOnly: boolean) {
  return cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition-colors",
    "disabled:opacity-50 aria-disabled:cursor-not-allowed aria-disabled:opacity-50",
    size === "sm" ? "h-7 px-2.5 text-xs [&_svg]:size-3.5" : "h-8 px-3 text-sm",
    iconOnly && "aspect-square px-0",
    VARIANTS[variant],
  );
}

type ButtonProps = ComponentProps<"button"> & Look & { pending?: boolean; needs?: Permission };

/** `needs` disables it for other roles and names the role; with only an `icon`, give it an `aria-label`. */
export function Button({ variant, size, icon: Icon, pending, needs, children, ...props }: ButtonProps) {
  const refusal = useRefusal(needs);
  // Not `disabled`: the button must keep the focus, and be able to show why it is off.
  const inert = pending || refusal !== undefined;
  return (
    <Tooltip content={refusal}>
      <button
        type="button"
        {...props}
        aria-disabled={inert || undefined}
        aria-description={refusal}
        onClick={inert ? (event) => event.preventDefault() : props.onClick}
        className={cn(buttonClass({ variant, size }, !children), props.className)}
      >
        {pending ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
        {children}
      </button>
    </Tooltip>
  );
}

/** A link that looks like a button. */
export function ButtonLink({ variant, size, icon: Icon, ...props }: ComponentProps<typeof Link> & Look) {
  return (
    <Link {...props} className={cn(buttonClass({ variant, size }, !props.children), props.className)}>
      {Icon && <Icon />}
      {props.children}
    </Link>
  );
}
