import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { type Column, cellClass } from "./table-columns";

type TableHeadProps<Row> = {
  columns: readonly Column<Row>[];
  sort: string | null | undefined;
  onSortChange: ((sort: string) => void) | undefined;
  selectAll: ReactNode;
};

export function TableHead<Row>({ columns, sort, onSortChange, selectAll }: TableHeadProps<Row>) {
  return (
    <thead className="top-0 z-10 bg-surface text-muted text-xs shadow-[0_1px_var(--color-line)] md:sticky">
      <tr className="h-9">
        {selectAll && <th className="w-10 pl-4">{selectAll}</th>}
        {columns.map((column) => {
          const { id, header } = column;
          const order = sort === id ? "ascending" : sort === `-${id}` ? "descending" : undefined;
          const Arrow = order === "ascending" ? ArrowUp : ArrowDown;
          return (
            <th
              key={id}
              aria-sort={order}
              className={cn(cellClass(column), "whitespace-nowrap font-medium", column.width)}
            >
              {column.sortBy && onSortChange ? (
                <button
                  type="button"
                  onClick={() => onSortChange(order === "ascending" ? `-${id}` : id)}
                  className={cn("inline-flex h-6 items-center gap-1 hover:text-fg", order && "text-fg")}
                >
                  {header}
                  {order && <Arrow className="size-3" />}
                </button>
              ) : (
                (header ?? <span className="sr-only">{id}</span>)
              )}
            </th>
          );
        })}
      </tr>
    </thead>
  );
}
