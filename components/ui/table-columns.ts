import type { ReactNode } from "react";
import { cn } from "./cn";

export type Column<Row> = {
  id: string;
  /** Leave it out for a column of buttons. */
  header?: string;
  cell: (row: Row) => ReactNode;
  /** Makes the column sortable. */
  sortBy?: (row: Row) => string | number | null;
  /** A class such as `w-32`. Columns without one share the rest. */
  width?: string;
  align?: "right";
  /** `sm` hides it on a phone; `lg` and `xl` on narrow windows too. */
  hideBelow?: keyof typeof HIDDEN;
};

const HIDDEN = { sm: "max-sm:hidden", md: "max-md:hidden", lg: "max-lg:hidden", xl: "max-xl:hidden" };

export function cellClass<Row>({ align, hideBelow }: Column<Row>): string {
  return cn(
    "px-2 first:pl-4 last:pr-4",
    align === "right" ? "text-right tabular-nums max-sm:pr-4" : "text-left",
    hideBelow && HIDDEN[hideBelow],
  );
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** `sort` is a column's id, after a "-" when descending. Rows without a value come last either way. */
export function sortRows<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  sort: string | null | undefined,
) {
  const sortBy = columns.find(({ id }) => sort === id || sort === `-${id}`)?.sortBy;
  if (!sortBy) return rows;
  const direction = sort?.startsWith("-") ? -1 : 1;
  return rows.toSorted((first, second) => {
    const [a, b] = [sortBy(first), sortBy(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (
      direction * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`))
    );
  });
}
