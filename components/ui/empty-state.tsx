import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { CopyField } from "./copy";

type EmptyStateProps = {
  icon?: LucideIcon;
  title: string;
  /** The one command that fills this page. */
  command?: string;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
};

/** Says what an empty list is for. It draws no box: give it to `DataTable` as `empty`, or put it in a `Card`. */
export function EmptyState({ icon: Icon, title, command, action, className, children }: EmptyStateProps) {
  return (
    <div className={cn("flex flex-col items-center px-4 py-12 text-center", className)}>
      {Icon && (
        <span className="mb-3 grid size-9 place-items-center rounded-lg border bg-canvas text-muted">
          <Icon />
        </span>
      )}
      <p className="font-medium">{title}</p>
      {children && <div className="mt-1 max-w-md text-pretty text-muted">{children}</div>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
      {command && <CopyField value={command} label="command" className="mt-4 max-w-full" />}
    </div>
  );
}
