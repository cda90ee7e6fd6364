import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** A bordered surface with no padding of its own. */
export function Card({ className, ...props }: ComponentProps<"div">) {
  return (
    <div
      {...props}
      className={cn("min-w-0 overflow-clip rounded-lg border bg-surface shadow-card", className)}
    />
  );
}

type SectionProps = {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
};

/** A heading over a part of a page or panel. It draws no box: put a `Card` or `DataTable` inside. */
export function Section({ title, description, actions, className, children }: SectionProps) {
  return (
    <section className={cn("flex min-w-0 flex-col gap-2.5", className)}>
      <div className="flex min-h-7 flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-40">
          <h2 className="font-semibold">{title}</h2>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
