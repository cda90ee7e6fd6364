import type { ReactNode } from "react";
import { None } from "./text";

/** Labelled facts, each a `Detail`. */
export function DescriptionList({ children }: { children: ReactNode }) {
  return <dl className="grid grid-cols-[7.5rem_minmax(0,1fr)] gap-x-4 gap-y-2">{children}</dl>;
}

/** One fact; a null value shows a dash. */
export function Detail({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children ?? <None />}</dd>
    </>
  );
}
