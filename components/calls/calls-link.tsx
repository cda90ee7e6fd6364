import Link from "next/link";
import type { ReactNode } from "react";

/** Follows a fact in a panel, and leads to the calls behind it. */
export function CallsLink({ filter, children }: { filter: Record<string, string>; children: ReactNode }) {
  return (
    <span className="text-muted">
      {" · "}
      <Link
        href={`/calls?${new URLSearchParams({ ...filter, range: "all" })}`}
        className="underline hover:text-fg"
      >
        {children}
      </Link>
    </span>
  );
}
