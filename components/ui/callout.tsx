import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { TONE_TEXT, TONE_WASH, type Tone } from "./tone";

const ICONS = { neutral: Info, accent: Info, ok: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

type CalloutProps = {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
};

/** A note, warning or error within a page or form. */
export function Callout({ tone = "neutral", icon, title, action, className, children }: CalloutProps) {
  const Icon = icon ?? ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={cn("flex items-start gap-2.5 rounded-lg border px-3 py-2.5", TONE_WASH[tone], className)}
    >
      <Icon className={cn("mt-0.5", TONE_TEXT[tone])} />
      <div className="wrap-anywhere min-w-0 flex-1">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
      {action && <div className="-my-1 flex shrink-0 gap-2 self-center">{action}</div>}
    </div>
  );
}

/** A callout across the top of every page, for the shell's `banners`. */
export function Banner(props: Omit<CalloutProps, "className">) {
  return <Callout {...props} className="rounded-none border-x-0 border-t-0 px-4 md:px-8" />;
}
